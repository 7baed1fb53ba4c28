/** A bot for which nothing that we do not know costs the game its move. */

import type { Cards } from "../cards.js";
import { ViewError, quote } from "../errors.js";
import { Fault, Value, nameKey } from "../value.js";
import type { View } from "../view.js";
import { Draft } from "./draft.js";
import { Notes, type Note } from "./notes.js";

const MAX_MOVES = 1000;
const MAX_REPAIRS = 1000;

export interface Answer {
  move: string;
  alternatives: { move: string; probability?: number | null; chance_of_winning?: number | null }[];
  chance_of_winning: number | null;
}

export interface LenientAdvice extends Answer {
  not_understood: Note[];
}

interface StrictBot {
  advise(view: View): Promise<Answer>;
  release(): Promise<void>;
}

/** How a bot reads views. */
export interface Reader {
  cards: Cards;
  moves: readonly string[];
  /** The moves that may be legal. Throws a `ViewError` for a bad view. */
  allowed(view: View): readonly string[];
}

export function bareAnswer(move: string): Answer {
  const alternatives = [{ move, probability: null, chance_of_winning: null }];
  return { move, alternatives, chance_of_winning: null };
}

function offeredIn(view: unknown): string[] {
  if (view?.constructor !== Object) new Value(view, "view").expected("an object");
  const listed = new Value((view as View).legal_moves, "view.legal_moves");
  const moves = listed.list(MAX_MOVES).map((move) => move.text());
  return moves.length ? moves : listed.fail("is missing or empty, so there is no move to make");
}

export class LenientBot {
  constructor(
    private readonly bot: StrictBot,
    private readonly reader: Reader,
  ) {}

  /** A view that the bot takes, and the caller's own words for each of its moves. */
  private read(given: object, offered: string[], notes: Notes) {
    const known = new Map<number, string>();
    offered.forEach((move, index) => {
      if (this.reader.moves.includes(nameKey(move))) known.set(index, nameKey(move));
      else notes.add("move", `legal_moves[${index}]`, `unknown move ${quote(move)}`, move);
    });
    const draft = new Draft(given, [...known.values()], this.reader.cards, notes);
    const allowed = this.repair(draft);
    const callers = new Map<string, string>();
    for (const [index, move] of known) {
      const [ours, theirs] = [draft.renumbered(move), offered[index]!];
      if (!ours || callers.has(ours)) continue;
      const reason = `our rules do not allow ${quote(theirs)} here`;
      if (allowed.includes(ours)) callers.set(ours, theirs);
      else notes.add("move", `legal_moves[${index}]`, reason, theirs);
    }
    if (!callers.size) throw new ViewError("view.legal_moves", "none is one that our rules allow");
    return { view: { ...draft.view, legal_moves: [...callers.keys()] }, callers };
  }

  /** Mends whatever the strict reader refuses, so that its rules need no copy here. */
  private repair(draft: Draft): readonly string[] {
    for (let repairs = 0; repairs < MAX_REPAIRS; repairs++) {
      try {
        return this.reader.allowed(draft.view);
      } catch (error) {
        if (!(error instanceof Fault && draft.mend(error))) throw error;
      }
    }
    throw new ViewError("view", `has more than ${MAX_REPAIRS} faults`);
  }

  /** Throws a `ViewError` only if the view offers no move to answer with. */
  async advise(given: object): Promise<LenientAdvice> {
    const [offered, notes] = [offeredIn(given), new Notes()];
    try {
      const { view, callers } = this.read(given, offered, notes);
      const advice = await this.bot.advise(view);
      const theirs = <Rated extends { move: string }>(one: Rated) => {
        return { ...one, move: callers.get(one.move)! };
      };
      const alternatives = advice.alternatives.map(theirs);
      return { ...theirs(advice), alternatives, not_understood: notes.all };
    } catch (error) {
      if (!(error instanceof ViewError)) throw error;
      notes.giveUp(error.message);
    }
    const move = offered.find((one) => nameKey(one) === "bell") ?? offered[0]!;
    return { ...bareAnswer(move), not_understood: notes.all };
  }

  /** One of `view.legal_moves`, as it is spelled there. */
  async move(view: object): Promise<string> {
    return (await this.advise(view)).move;
  }

  release(): Promise<void> {
    return this.bot.release();
  }
}
