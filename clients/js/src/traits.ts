/** What a minion or an owner holds beyond its numbers: the later keywords, and grants. */

import type { Cards } from "./cards.js";
import { MAX_WORDS, type Value } from "./value.js";
import { CLASSES, KEYWORDS, LATER_KEYWORDS } from "./view.js";

const GRANT_SLOTS = 4;
const MAX_GRANTED = 16;
const BIT_ORDER: readonly string[] = [...KEYWORDS, "echo", ...LATER_KEYWORDS];

export const MINION_KEYWORDS = [...KEYWORDS, ...LATER_KEYWORDS];
export const GIVEN_KEYWORDS = MINION_KEYWORDS.filter((keyword) => keyword !== "charge");
export const ORIGIN_KEYS = ["card", "item", "power"] as const;
export const TRAIT_KEYS = ["keywords", "aura_keywords", "own_and_aura_keywords", "grants"] as const;
const FILTER_KEYS = [...ORIGIN_KEYS, "ability"] as const;
const GRANT_KEYS = [...FILTER_KEYS, "turns", "attack", "health", "spent"] as const;

// Nearly every slot is empty, and reading them all would take most of a view's time.
const NO_GRANT = { card: 0, ability: 0, bells: 0, attack: 0, health: 0, spent: 0 };

type Fields<Keys extends readonly string[]> = Record<Keys[number], Value>;
type Words = readonly string[];

export const bitsOf = (places: number[]) => places.reduce((bits, place) => bits | (1 << place), 0);
const bitsNamed = (names: Words) => bitsOf(names.map((name) => BIT_ORDER.indexOf(name)));

export const keywordBits = (list: Value, allowed: Words) =>
  bitsNamed(list.list(MAX_WORDS).map((word) => allowed[word.word(allowed)]!));

/** The row of a card, an item or a power, or 0 if none is given. */
export function originRow(whole: Value, given: Fields<typeof ORIGIN_KEYS>, cards: Cards): number {
  if (ORIGIN_KEYS.filter((key) => !given[key].absent).length > 1) {
    whole.fail("give only one of card, item and power");
  }
  if (!given.card.absent) return cards.card(given.card);
  if (!given.item.absent) return cards.item(given.item);
  return given.power.absent ? 0 : given.power.word(CLASSES) + 1;
}

function grantedAbility(entry: Value, given: Fields<typeof FILTER_KEYS>, cards: Cards) {
  const card = originRow(entry, given, cards);
  if (!card) entry.fail("needs one of card, item and power");
  return { card, ability: given.ability.number(0, 0, MAX_GRANTED - 1) };
}

export const readFilter = (entry: Value, cards: Cards) =>
  entry.absent ? NO_GRANT : grantedAbility(entry, entry.fields(FILTER_KEYS), cards);

function readGrant(entry: Value, cards: Cards) {
  if (entry.absent) return NO_GRANT;
  const given = entry.fields(GRANT_KEYS);
  return {
    ...grantedAbility(entry, given, cards),
    bells: given.turns.number(0),
    attack: given.attack.signed(),
    health: given.health.signed(),
    spent: given.spent.flag(),
  };
}

/** `usual` is what it holds if `keywords` is left out. */
export function readTraits(
  given: Fields<typeof TRAIT_KEYS>,
  allowed: Words,
  usual: Words,
  cards: Cards,
) {
  const listed = keywordBits(given.keywords, allowed) & bitsNamed(LATER_KEYWORDS);
  const held = given.keywords.absent ? bitsNamed(usual) : listed;
  const fromAuras = listed & keywordBits(given.aura_keywords, allowed);
  return {
    keywords: held & ~fromAuras,
    aura_keywords: fromAuras | (held & keywordBits(given.own_and_aura_keywords, LATER_KEYWORDS)),
    grants: given.grants.slots(GRANT_SLOTS).map((entry) => readGrant(entry, cards)),
  };
}
