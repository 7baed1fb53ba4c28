/** `lookahead` and `master`: the compiled search that Python runs, on the same weights. */

import { quote } from "../errors.js";
import { Folder, type Source } from "../folder.js";
import { LenientBot, bareAnswer, type Answer } from "../lenient/bot.js";
import { viewFields, type ViewFields } from "../observation.js";
import type { View } from "../view.js";
import { Core } from "./core.js";
import { actionOf } from "./game.js";
import { DEEP, EFFORT, MOVES, NETWORK, OUTLOOK, QUICK, TASTES, WORK } from "./generated.js";
import type { Records } from "./memory.js";
import { compiledNetwork, readManifest, readWeights } from "./network.js";
import { readOptions } from "./options.js";
import { loadPool, type CardTable } from "./pool.js";
import { Ratings, type Settings, type Style } from "./ratings.js";
import { rehearse } from "./rehearsal.js";
import { botStreams, type Seed } from "./seeds.js";

const ONE_NUMBER = { size: 8, fields: { value: { at: 0, count: 0, of: "uint64" } } } as const;

export interface BotOptions {
  /** With `master`'s search. Default: it plays as `lookahead`. */
  master?: boolean;
  /** Elo, or a tier's name, to play at. It then sets how much the bot searches. */
  rating?: number | string;
  /** Default: "plain". */
  style?: Style;
  /** The cards in play. Default: the built-in ones. */
  cards?: CardTable;
  /** With one seed and the same views, it plays as in Python. Default: a random one. */
  seed?: Seed;
  /** With false, what we do not know in a view never costs the game its move. Default: true. */
  strict?: boolean;
}

function offeredIn({ legal_moves }: ViewFields): number[] {
  const offered = legal_moves.list().map((move) => {
    return actionOf(move.text()) ?? move.fail(`unknown move ${quote(move.text())}`);
  });
  if (!offered.length) legal_moves.fail("is missing or empty, so there is no move to make");
  return offered;
}

/** Fills the core's `seen`, and gives the actions to weigh. */
function takeView(core: Core, view: View): number[] {
  const fields = viewFields(view);
  return rehearse(core, fields, offeredIn(fields));
}

export class Bot {
  private readonly choose: (legal: number[]) => number;

  constructor(
    private readonly core: Core,
    network: Records<typeof NETWORK>,
    settings: Settings,
    nextStream: () => bigint,
  ) {
    const [work, outlook, efforts] = [
      core.records(WORK),
      core.records(OUTLOOK),
      core.records(EFFORT),
    ];
    const mask = core.block(1, 1, MOVES.length);
    const [stream, action] = [core.records(ONE_NUMBER), core.records(ONE_NUMBER)];
    work.set({ engine: BigInt(core.call("engine_address")) });
    efforts.set(settings);
    const hasTaste = Object.keys(TASTES.plain).some((name) => settings[name]);
    network.set({ taste: settings, has_taste: Number(hasTaste) });
    this.choose = (legal) => {
      const flags = mask.bytes.fill(0);
      for (const one of legal) flags[one] = 1;
      stream.set({ value: nextStream() });
      const { table, seen } = core;
      core.call("choose", work, outlook, network, table, efforts, seen, mask, stream, action);
      return Number(action.get("value"));
    };
  }

  /** The tensors that a view becomes, of version 2. Throws a `ViewError` for a bad view. */
  inputs(view: View): { observation: Int16Array; action_mask: Int8Array } {
    const legal = takeView(this.core, view);
    return {
      observation: new Int16Array(this.core.seen.bytes.slice().buffer),
      action_mask: Int8Array.from(MOVES, (_, action) => Number(legal.includes(action))),
    };
  }

  /** One of `view.legal_moves`. The search holds up its thread, so give `master` a worker. */
  async move(view: View): Promise<string> {
    return MOVES[this.choose(takeView(this.core, view))]!;
  }

  /** The same shape as the answer of `ninelives serve`, with the move alone. */
  async advise(view: View): Promise<Answer> {
    return bareAnswer(await this.move(view));
  }

  /** Does nothing, as the memory goes with the bot. */
  async release(): Promise<void> {}
}

/**
 * Throws a `BotFolderError` if the folder or the cards are missing, damaged or too new, and a
 * `RangeError` for a bad option.
 */
export function loadBot(
  source: Source,
  options: BotOptions & { strict: false },
): Promise<LenientBot>;
export function loadBot(source: Source, options?: BotOptions): Promise<Bot>;
export async function loadBot(source: Source, options: BotOptions = {}): Promise<Bot | LenientBot> {
  const styles = Object.keys(TASTES) as Style[];
  const [effort, style] = readOptions(options, (given) => {
    const fields = given.fields(["master", "rating", "style", "cards", "seed", "strict"]);
    fields.strict.flag();
    const style = styles[fields.style.absent ? 0 : fields.style.word(styles)]!;
    return [fields.master.flag() ? DEEP : QUICK, style] as const;
  });
  const [folder, streams] = [new Folder(source), botStreams(options.seed)];
  const manifest = await readManifest(folder);
  const [weights, core] = await Promise.all([
    readWeights(folder, manifest),
    loadPool(options.cards).then(Core.load),
  ]);
  const { rating } = options;
  const settings =
    rating == null
      ? { ...effort, ...TASTES[style] }
      : { ...QUICK, ...(await Ratings.read(folder, manifest)).settingsAt(rating, style) };
  const bot = new Bot(core, compiledNetwork(core, weights), settings, streams);
  if (options.strict !== false) return bot;
  function allowed(view: View) {
    takeView(core, view);
    return core.look(0).map((action) => MOVES[action]!);
  }
  return new LenientBot(bot, { cards: core.pool.cards, moves: MOVES, allowed });
}
