/** The minions that a view defines itself. With no card compiler, they count by their numbers. */

import type { Cards } from "../cards.js";
import { quote } from "../errors.js";
import { MINION_KEYWORDS } from "../traits.js";
import { MAX_NUMBER, nameKey, wordKey } from "../value.js";
import type { Notes } from "./notes.js";

const MAX_INLINE_CARDS = 32;
const NUMBERS = ["cost", "attack", "health"] as const;
const HARMLESS: readonly string[] = ["name", "type", "class", "token", "keywords", ...NUMBERS];

export type Numbers = Partial<Record<(typeof NUMBERS)[number], number>> & { keywords?: string[] };

export const isCount = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= MAX_NUMBER;

/** Its numbers, and the names of all that is not read. */
function readMinion(card: Record<string, unknown>): [Numbers, string[]] {
  const words = [card.keywords ?? []].flat().map((word) => wordKey(String(word)));
  const isKnown = (word: string) => (MINION_KEYWORDS as string[]).includes(word);
  const numbers: Numbers = { keywords: words.filter(isKnown) };
  const unread = Object.keys(card).filter((key) => !HARMLESS.includes(key));
  for (const key of NUMBERS) {
    if (isCount(card[key])) numbers[key] = card[key];
    else unread.push(key);
  }
  return [numbers, [...unread, ...words.filter((word) => !isKnown(word))]];
}

/** By the key of each name. */
export function inlineMinions(given: unknown, cards: Cards, notes: Notes): Map<string, Numbers> {
  const minions = new Map<string, Numbers>();
  if (given === undefined || given === null) return minions;
  const listed = Array.isArray(given) ? given : [];
  if (listed !== given || listed.length > MAX_INLINE_CARDS) {
    notes.add("value", "cards", `expected a list of up to ${MAX_INLINE_CARDS} cards`);
  }
  listed.slice(0, MAX_INLINE_CARDS).forEach((card, index) => {
    const note = (detail: string) => notes.add("card", `cards[${index}]`, detail, card?.name);
    if (typeof card?.name !== "string" || wordKey(String(card.type)) !== "minion") {
      return note("this client reads only a minion with a name");
    }
    if (cards.rowOf(card.name)) return note("a card of that name is in the table, and stays");
    const [numbers, unread] = readMinion(card);
    minions.set(nameKey(card.name), numbers);
    if (unread.length) note(`this client does not read its ${quote(unread.join(", "))}`);
  });
  return minions;
}
