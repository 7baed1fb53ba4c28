import { InferenceSession, Tensor, env } from "onnxruntime-web";

import { Cards, type CardFile } from "./cards.js";
import { quote, reasonOf } from "./errors.js";
import { Folder, MANIFEST_FILE, UPGRADE, type Manifest, type Source } from "./folder.js";
import { LenientBot } from "./lenient/bot.js";
import { numberAt, observe, pathOf, viewFields } from "./observation.js";
import { nameKey } from "./value.js";
import type { View } from "./view.js";

const MODEL_FILE = "policy.onnx";
const CARDS_FILE = "cards.json";
const BLANK_VIEW: View = {
  seat: 0,
  players: [{ class: "yard" }, { class: "yard" }],
  legal_moves: ["bell"],
};

export interface BotOptions {
  /** The cards in play, if they are not those in the bot's folder. */
  cards?: CardFile;
  /** Gives numbers from 0 up to 1, for a bot that draws its moves. Default: `Math.random`. */
  random?: () => number;
  /** With false, what we do not know in a view never costs the game its move. Default: true. */
  strict?: boolean;
}

export interface Inputs {
  observation: Int32Array;
  action_mask: Int32Array;
}

/** The same shape as the answer of `ninelives serve`. */
export interface Advice {
  /** What the bot plays. A weak tier may not play its likeliest move. */
  move: string;
  /** Every move that it may play, likeliest first. */
  alternatives: { move: string; probability: number }[];
  /** The bot's own estimate for this seat, from 0 to 1. */
  chance_of_winning: number;
}

export class Bot {
  private readonly actions: Map<string, number>;
  private readonly paths: string[][];

  constructor(
    readonly manifest: Manifest,
    private readonly cards: Cards,
    private readonly session: InferenceSession,
    private readonly random: () => number,
  ) {
    this.actions = new Map(manifest.moves.map((move, action) => [move, action]));
    this.paths = manifest.observation_fields.map(pathOf);
  }

  /** The tensors that a view becomes. Throws a `ViewError` for a bad view. */
  inputs(view: View): Inputs {
    const fields = viewFields(view);
    const numbers = observe(fields, this.cards);
    const observation = Int32Array.from(this.paths, (path) => numberAt(numbers, path)!);
    const legal = fields.legal_moves.list().map((move) => {
      const action = this.actions.get(nameKey(move.text()));
      return action ?? move.fail(`unknown move ${quote(move.text())}`);
    });
    if (!legal.length) fields.legal_moves.fail("is missing or empty, so there is no move to make");
    const bell = this.actions.get("bell")!;
    const wins = fields.winning_blow.flag() && legal.includes(bell);
    const action_mask = new Int32Array(this.manifest.moves.length);
    for (const action of wins && this.manifest.takes_winning_blow ? [bell] : legal) {
      action_mask[action] = 1;
    }
    return { observation, action_mask };
  }

  async advise(view: View): Promise<Advice> {
    const { observation, action_mask } = this.inputs(view);
    const outputs = await this.session.run({
      observation: new Tensor("int32", observation, [1, observation.length]),
      action_mask: new Tensor("int32", action_mask, [1, action_mask.length]),
      card_table: new Tensor("int32", this.cards.table, this.cards.shape),
    });
    const probabilities = outputs.probabilities!.data as Float32Array;
    const alternatives = this.manifest.moves
      .map((move, action) => ({ move, probability: probabilities[action]! }))
      .filter((_, action) => action_mask[action])
      .sort((one, other) => other.probability - one.probability);
    let left = this.manifest.play === "sample" ? this.random() : 0;
    // Rounding can leave the sum just short of the draw.
    const drawn = alternatives.find((one) => (left -= one.probability) < 0) ?? alternatives[0]!;
    const value = outputs.value!.data[0] as number;
    const chance_of_winning = Math.min(Math.max((value + 1) / 2, 0), 1);
    return { move: drawn.move, alternatives, chance_of_winning };
  }

  /** One of `view.legal_moves`. */
  async move(view: View): Promise<string> {
    return (await this.advise(view)).move;
  }

  /** Frees the model's memory. The bot makes no move after this. */
  release(): Promise<void> {
    return this.session.release();
  }
}

/** Throws a `BotFolderError` if the folder is missing, damaged or too new. */
export function loadBot(
  source: Source,
  options: BotOptions & { strict: false },
): Promise<LenientBot>;
export function loadBot(source: Source, options?: BotOptions): Promise<Bot>;
export async function loadBot(source: Source, options: BotOptions = {}): Promise<Bot | LenientBot> {
  const folder: Folder = new Folder(source);
  const manifest = await folder.manifest();
  const [model, cardFile] = await Promise.all([
    folder.bytes(MODEL_FILE, manifest),
    options.cards ?? folder.json<CardFile>(CARDS_FILE, manifest),
  ]);
  const place = options.cards ? "options.cards" : folder.place(CARDS_FILE);
  const cards = new Cards(cardFile, manifest.card_columns, place);
  const known = observe(viewFields(BLANK_VIEW), cards);
  const strange = manifest.observation_fields.find(
    (field) => numberAt(known, pathOf(field)) === undefined,
  );
  if (strange !== undefined) {
    const reason = `${quote(strange)} is new to this client; ${UPGRADE}`;
    folder.fail(MANIFEST_FILE, `observation_fields: ${reason}`);
  }
  env.wasm.numThreads ??= 1; // the model is too small to gain from more
  try {
    const session = await InferenceSession.create(model, { executionProviders: ["wasm"] });
    const bot = new Bot(manifest, cards, session, options.random ?? Math.random);
    await bot.advise(BLANK_VIEW); // warms it up, and shows that it fits its manifest
    const { moves } = manifest;
    const allowed = (view: View) => bot.inputs(view) && moves; // it has no rules to ask
    return options.strict === false ? new LenientBot(bot, { cards, moves, allowed }) : bot;
  } catch (error) {
    folder.fail(MODEL_FILE, `onnxruntime-web cannot run it: ${reasonOf(error)}`);
  }
}
