/** From a new game's options to the tables that the rules deal it from. */

import { MAX_WORDS, type Value } from "../value.js";
import { CLASSES, YARD_RULES } from "../view.js";
import type { Pool, Recipe } from "./pool.js";
import type { Seed } from "./seeds.js";

/** A built-in name, such as a starter deck's or a class's, or a class with a name for each card. */
export type Deck = string | null | { class: (typeof CLASSES)[number]; cards: string[] };

export interface GameOptions {
  /** Default: a random one. */
  seed?: Seed;
  /** Default: a random deck of any class for each seat. */
  decks?: [Deck, Deck];
  /** Null draws them at random. Default: none. */
  yardRules?: (typeof YARD_RULES)[number][] | null;
  /** Default: a toss. */
  first?: 0 | 1;
}

function listedDeck(deck: Value, pool: Pool): Recipe {
  const { deck_size, max_copies = 0, class_start = [] } = pool.compiled.pool;
  const given = deck.fields(["class", "cards"]);
  const hero = given.class.word(CLASSES) + 1;
  const names = given.cards.list();
  if (names.length !== deck_size) {
    given.cards.fail(`${names.length} cards, and a deck has ${deck_size}`);
  }
  const isOf = (row: number, group: number) =>
    class_start[group]! <= row && row < class_start[group + 1]!;
  const rows = names.map((name) => pool.cards.card(name));
  rows.forEach((row, index) => {
    const fail = (fault: string) => names[index]!.fail(`"${pool.cards.names[row]}" ${fault}`);
    if (!isOf(row, 0) && !isOf(row, hero)) fail(`is not for a ${CLASSES[hero - 1]} deck`);
    if (rows.filter((other) => other === row).length > max_copies) {
      fail(`has more than ${max_copies} copies`);
    }
  });
  return { hero, cards: rows.sort((one, other) => one - other) };
}

function recipesOf(deck: Value, pool: Pool): Recipe[] {
  if (!deck.absent && !deck.isText) return [listedDeck(deck, pool)];
  const { decks } = pool.compiled;
  if (deck.absent) return decks.random ?? deck.fail("the pool has too few cards for a deck");
  return Object.values(decks)[deck.word(Object.keys(decks))]!;
}

export function setupOf(options: Value, drawsYardRules: boolean, pool: Pool) {
  const given = options.fields(["seed", "decks", "yardRules", "first"]);
  if (!given.decks.absent && given.decks.list().length !== 2) {
    given.decks.fail("expected one for each of two seats");
  }
  const [near, far] = given.decks.slots(2).map((deck) => recipesOf(deck, pool));
  const rules = given.yardRules.list(MAX_WORDS).map((rule) => rule.word(YARD_RULES));
  const setup = {
    first: given.first.absent ? -1 : given.first.number(undefined, 0, 1),
    random_yard_rules: Number(drawsYardRules),
    yard_rules: YARD_RULES.map((_, rule) => Number(rules.includes(rule))),
    recipe_start: [0, near!.length, near!.length + far!.length],
  };
  return { setup, recipes: [...near!, ...far!] };
}
