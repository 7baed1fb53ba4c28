/** A plain minion of the table in the place of an unknown card. */

import type { Cards } from "../cards.js";
import { GIVEN_KEYWORDS } from "../traits.js";
import { isCount, type Numbers } from "./inline_cards.js";

export const USUAL_NUMBER = 2; // for an attack, health or cost that the view does not give

export type Entry = Record<string, any>;

/** The one that differs least in the numbers that are given. */
export function plainMinion(cards: Cards, { keywords: _, ...numbers }: Numbers) {
  const distance = (row: number) =>
    Object.entries(numbers).reduce(
      (sum, [key, n]) => sum + Math.abs(cards.printed(row, key) - n),
      0,
    );
  const row = cards.plainMinions.reduce((best, one) =>
    distance(one) < distance(best) ? one : best,
  );
  const printed = (column: string) => cards.printed(row, column);
  return { name: cards.names[row]!, printed };
}

/** The view's numbers come first, and then those of a card that is defined inline. */
export function inLane(given: Entry, defined: Numbers, cards: Cards): Entry {
  const number = (key: "attack" | "health") =>
    [given[key], defined[key], USUAL_NUMBER].find(isCount)!;
  const [attack, health] = [number("attack"), number("health")];
  const usual = { attack, health, full_health: defined.health ?? health };
  const card = plainMinion(cards, { attack, health }).name;
  return { ...usual, keywords: defined.keywords ?? [], ...given, card, spent: [] };
}

export function inHand(given: Entry, defined: Numbers, cost: number, cards: Cards): Entry {
  const { name, printed } = plainMinion(cards, { ...defined, cost });
  const buff = (key: "attack" | "health") => (defined[key] ?? printed(key)) - printed(key);
  const buffs = {
    buff_attack: buff("attack"),
    buff_health: buff("health"),
    buff_keywords: GIVEN_KEYWORDS.filter((keyword) => defined.keywords?.includes(keyword)),
  };
  return { ...buffs, ...given, card: name, cost_change: cost - printed("cost") };
}
