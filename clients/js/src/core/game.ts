/** A whole game, played by the compiled rules. */

import { IllegalMove, quote } from "../errors.js";
import { ORIGIN_KEYS, originRow } from "../traits.js";
import { Value, nameKey } from "../value.js";
import type { Origin, Seat, View } from "../view.js";
import { Core } from "./core.js";
import { GROUP_OF, MOVES, REASONS, RECIPE, RESULTS, SETUP } from "./generated.js";
import type { Records } from "./memory.js";
import { readOptions } from "./options.js";
import { loadPool, type CardTable } from "./pool.js";
import { gameStream } from "./seeds.js";
import { setupOf, type GameOptions } from "./setup.js";
import { winnerOf, writeView } from "./view_writer.js";

const ACTIONS = new Map(MOVES.map((move, action) => [move, action]));

export const actionOf = (move: string) => ACTIONS.get(move) ?? ACTIONS.get(nameKey(move));

/** It makes no move by itself, even a forced one. */
export class Game {
  /** `state` is the game's record, which is lent to the core for each call. */
  constructor(
    private readonly core: Core,
    private readonly state: Uint8Array,
  ) {}

  private get loaded(): Core {
    this.core.game.bytes.set(this.state);
    return this.core;
  }

  get toMove(): Seat {
    return this.loaded.game.get("active") as Seat;
  }

  /** Counted over both players; 0 in the opening. */
  get turn(): number {
    return this.loaded.game.get("turn");
  }

  get over(): boolean {
    return this.loaded.game.get("result") !== 0;
  }

  /** Whether it was cut off with no winner. */
  get truncated(): boolean {
    return RESULTS[this.loaded.game.get("result")] === "cut_off";
  }

  get winner(): Seat | null {
    return winnerOf(this.loaded);
  }

  legalMoves(): string[] {
    return this.loaded.look(this.toMove).map((action) => MOVES[action]!);
  }

  /** Throws an `IllegalMove`, and changes nothing, if the rules do not allow it. */
  play(move: string): void {
    const action = typeof move === "string" ? actionOf(move) : undefined;
    if (action === undefined) throw new IllegalMove(`unknown move ${quote(move)}`);
    const refusal = this.loaded.advance(action);
    if (!refusal) return this.state.set(this.core.game.bytes);
    const alike = this.legalMoves().filter((one) => GROUP_OF[actionOf(one)!] === GROUP_OF[action]);
    const reason = (REASONS as Record<number, string>)[refusal] ?? `try ${alike.join(", ")}`;
    throw new IllegalMove(`${quote(MOVES[action])} is illegal: ${reason}`);
  }

  /** What the seat may know. */
  view(seat: Seat): View {
    if (seat !== 0 && seat !== 1) throw new RangeError(`seat: expected 0 or 1, not ${quote(seat)}`);
    return writeView(this.loaded, seat);
  }

  /** It has this game's random state too, so it knows the coming draws. */
  copy(): Game {
    return new Game(this.core, this.state.slice());
  }
}

/** The rules, with one pool of cards. */
export class Rules {
  private readonly setup: Records<typeof SETUP>;
  private readonly recipes: Records<typeof RECIPE>;

  constructor(private readonly core: Core) {
    const choices = Object.values(core.pool.compiled.decks).map((recipes) => recipes.length);
    this.setup = core.records(SETUP);
    this.recipes = core.records(RECIPE, 2 * Math.max(1, ...choices));
  }

  /** The names that `decks` may hold. */
  get deckNames(): string[] {
    return Object.keys(this.core.pool.compiled.decks);
  }

  /** The rules text of a card, an item or a class's power, named as in a view's `choice`. */
  text(origin: Origin): string {
    const { cards, compiled } = this.core.pool;
    const given = new Value(origin, "origin");
    return compiled.texts[originRow(given, given.fields(ORIGIN_KEYS), cards)]!;
  }

  /** Throws a `RangeError` for a bad option. */
  newGame(options: GameOptions = {}): Game {
    const { core } = this;
    const { setup, recipes } = readOptions(options, (given) =>
      setupOf(given, options.yardRules === null, core.pool),
    );
    this.setup.set(setup);
    this.recipes.clear().fill(recipes);
    core.game.clear().set({ random: [gameStream(options.seed)] });
    core.call("start", core.game, core.table, this.setup, this.recipes);
    return new Game(core, core.game.bytes.slice());
  }
}

/** Throws a `BotFolderError` if `cards` is no card table, damaged or too new. */
export async function loadRules(options: { cards?: CardTable } = {}): Promise<Rules> {
  readOptions(options, (given) => given.fields(["cards"]));
  return new Rules(await Core.load(await loadPool(options.cards)));
}
