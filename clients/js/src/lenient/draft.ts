/** A copy of the caller's view, mended one fault at a time. Entries keep the caller's places. */

import type { Cards } from "../cards.js";
import { ViewError } from "../errors.js";
import { pathOf } from "../observation.js";
import { LEFT_OUT, Value, nameKey, wordKey, type Fault } from "../value.js";
import type { View } from "../view.js";
import { inlineMinions, isCount, type Numbers } from "./inline_cards.js";
import type { Note, Notes } from "./notes.js";
import { USUAL_NUMBER, inHand, inLane, plainMinion, type Entry } from "./stand_ins.js";

const MAX_VALUES = 20_000;
const MAX_DEPTH = 16;
const COUNTED_PILES = ["deck", "fallen", "died", "played", "played_before"];
const CARD_LISTS = [...COUNTED_PILES, "hand", "lanes", "traps", "items", "dig", "shown"];
const SECRET_LISTS = ["deck", "traps", "dig"];
// prettier-ignore
const BY_PLACE = [
  "lanes", "parts", "held", "hand_costs", "aura_cost", "traps_gathered", "waiting_dig_filters",
];
const LIST_OF_VERB: Record<string, string> = { play: "hand", item: "items", dig: "dig" };
const CLASS_STAND_IN = { class: "robo", power_used: true }; // Robo has no passive

const isAbsent = (value: unknown) => value === undefined || value === null;
const isHolder = (value: unknown): value is Entry => typeof value === "object" && value !== null;

function leaveOut(list: unknown, place: number) {
  if (Array.isArray(list) && place < list.length) list[place] = LEFT_OUT;
}

/** With its keys in our spelling. */
function copyOf(view: object): Entry {
  let values = 0;
  function copy(data: unknown, depth: number): unknown {
    if (++values > MAX_VALUES) throw new ViewError("view", `has over ${MAX_VALUES} values`);
    if (!isHolder(data)) return data;
    if (depth === MAX_DEPTH) return null;
    if (Array.isArray(data)) return Array.from(data, (entry) => copy(entry, depth + 1));
    const entries = Object.entries(data).map(([key, one]) => [wordKey(key), copy(one, depth + 1)]);
    return Object.fromEntries(entries);
  }
  return copy(view, 0) as Entry;
}

export class Draft {
  private readonly data: Entry;
  private readonly defined: Map<string, Numbers>;

  /** `moves` are those offered that we know, in our spelling. */
  constructor(
    given: object,
    private readonly moves: string[],
    private readonly cards: Cards,
    private readonly notes: Notes,
  ) {
    const { cards: inline, game: _, ...data } = copyOf(given);
    this.data = { ...data, seat: data.seat ?? data.active, active: data.active ?? data.seat };
    this.defined = inlineMinions(inline, cards, notes);
  }

  get view(): View {
    const legal_moves = this.moves.flatMap((move) => this.renumbered(move) ?? []);
    // With no move, the reader would stop before it had found every fault.
    return { ...this.data, legal_moves: legal_moves.length ? legal_moves : ["bell"] } as View;
  }

  private get mover(): Entry {
    return this.data.players?.[this.data.seat] ?? {};
  }

  /** Nothing, if its card is left out. */
  renumbered(move: string): string | undefined {
    const [verb, place, ...aim] = move.split(" ");
    const list = this.mover[LIST_OF_VERB[verb!]!];
    if (!Array.isArray(list) || (verb === "dig" && this.data.choice)) return move;
    if (list[Number(place)] === LEFT_OUT) return undefined;
    const gone = list.slice(0, Number(place)).filter((entry) => entry === LEFT_OUT).length;
    return [verb, Number(place) - gone, ...aim].join(" ");
  }

  private at(path: string[]): any {
    return path.reduce((holder, key) => (isHolder(holder) ? holder[key] : undefined), this.data);
  }

  /** False if the view cannot do without what is wrong. */
  mend(fault: Fault): boolean {
    // The fault of a name is that of what it names.
    const field = fault.field.replace(/^view\.?|\.(card|item|power)$/g, "");
    const [path, { unknownKey, instead }] = [pathOf(field), fault.remedy];
    const [given, holder, last] = [this.at(path), this.at(path.slice(0, -1)), path.at(-1)!];
    const note = (kind: Note["kind"], name = given?.card ?? given) => {
      this.notes.add(kind, field, fault.reason, name);
    };
    if (unknownKey !== undefined) {
      const place = [field, unknownKey.slice(0, 80)].filter(Boolean).join(".");
      this.notes.add("field", place, fault.reason, unknownKey);
      return delete given[unknownKey];
    }
    if (!isHolder(holder)) return false;
    if (path.length === 4 && CARD_LISTS.includes(path[2]!)) {
      const kind = this.mendCard(this.data.players[path[1]!], path[2]!, Number(last));
      if (kind) note(kind);
    } else if (last === "class") {
      Object.assign(holder, CLASS_STAND_IN);
      note("class");
    } else if (instead !== undefined) {
      holder[last] = instead;
      note("value");
    } else if (this.drop(path[2] === "parts" ? path.slice(0, 4) : path)) {
      note(/keywords\[\d+]$/.test(field) ? "keyword" : last === "last_spell" ? "card" : "value");
    } else {
      return false;
    }
    return true;
  }

  private drop(path: string[]): boolean {
    const [holder, last] = [this.at(path.slice(0, -1)), path.at(-1)!];
    const closesUp = Array.isArray(holder) && !BY_PLACE.includes(path.at(-2)!);
    if (closesUp ? !(last in holder) : isAbsent(holder[last])) return false;
    holder[last] = closesUp ? LEFT_OUT : null;
    return true;
  }

  /** Gives the kind of note that is due, if any is. */
  private mendCard(player: Entry, key: string, place: number): Note["kind"] | undefined {
    const [list, isMover] = [player[key], player === this.mover];
    const entry: Entry = isHolder(list[place]) ? list[place] : { card: list[place] };
    const name = typeof entry.card === "string" ? entry.card : "";
    const defined = this.defined.get(nameKey(name));
    const isMinion = this.cards.printed(this.cards.rowOf(name) ?? 0, "is_minion");
    if ((!isMover && SECRET_LISTS.includes(key)) || (key === "lanes" && isMinion)) {
      list[place] = null;
      return "value";
    }
    if (key === "dig" && !player.dig_source) {
      player.dig_source = this.digsItems(list) ? "items" : "dump";
      return undefined;
    }
    if (key === "lanes") {
      list[place] = inLane(entry, defined ?? {}, this.cards);
    } else if (key === "hand") {
      list[place] = isMover ? this.heldCard(entry, place, defined) : null;
    } else if (COUNTED_PILES.includes(key) || (defined && key === "dig")) {
      list[place] = plainMinion(this.cards, defined ?? { cost: USUAL_NUMBER }).name;
    } else {
      list[place] = LEFT_OUT;
      if (key === "traps") leaveOut(player.traps_gathered, place);
    }
    if (key === "items" || (key === "dig" && player.dig_source === "items")) return "item";
    return defined ? undefined : "card";
  }

  private digsItems(options: unknown[]): boolean {
    const names = options.filter((name) => typeof name === "string");
    const items = names.filter((name) => this.cards.isItem(new Value(name, "")));
    const cards = names.filter((name) => this.cards.rowOf(name));
    return this.data.turn === 0 || items.length > cards.length;
  }

  /** A card that is aimed at empty lanes alone is taken for a minion. Any other is left out. */
  private heldCard(entry: Entry, place: number, defined: Numbers | undefined) {
    const { lanes, held, purr } = this.mover;
    const plays = this.moves.filter((move) => `${move} `.startsWith(`play ${place} `));
    if (!plays.every((move) => / my\d$/.test(move) && !lanes?.[move.at(-1)!])) {
      for (const list of [held, this.data.hand_costs]) leaveOut(list, place);
      return LEFT_OUT;
    }
    const left = isCount(purr) ? purr : 0;
    const guess = plays.length ? Math.min(left, defined?.cost ?? USUAL_NUMBER) : left + 1;
    const cost = [this.data.hand_costs?.[place], guess, left].find(isCount)!;
    return inHand(entry, defined ?? {}, cost, this.cards);
  }
}
