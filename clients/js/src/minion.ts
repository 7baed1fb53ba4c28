import type { Cards } from "./cards.js";
import { MINION_KEYWORDS, TRAIT_KEYS, bitsOf, readTraits } from "./traits.js";
import { MAX_NUMBER, MAX_WORDS, type Value } from "./value.js";
import { KEYWORDS, LATER_KEYWORDS } from "./view.js";

const LASTING = 1;
const PASSING = 2;
const FROM_AURA = 4;
const DEEP_SLEEP = 2;

// prettier-ignore
export const MINION_KEYS = [
  "card", "attack", "health", "asleep", "full_health", "passing_attack",
  "passing_keywords", "gathered", "silenced", "deep_sleep", "aura_attack", "aura_health",
  "spent", ...TRAIT_KEYS,
] as const;

const bounded = (number: number) => Math.min(Math.max(number, 0), MAX_NUMBER);
const keywordsIn = (list: Value) => list.list(MAX_WORDS).map((word) => word.word(MINION_KEYWORDS));

/** A lane's fields, and those of its marks. All are 0 for an empty lane. */
export function readMinion(entry: Value, cards: Cards) {
  const given = entry.fields(MINION_KEYS);
  const card = entry.absent ? 0 : cards.card(given.card, "minion");
  const printed = (column: string) => (card ? cards.printed(card, column) : 0);
  const silenced = given.silenced.flag();
  const [aura_attack, aura_health] = [given.aura_attack.signed(), given.aura_health.number(0)];
  const usualHealth = bounded(printed("health") + aura_health);
  const health = given.health.number(usualHealth, card ? 1 : 0);
  const listed = keywordsIn(given.keywords);
  const passing = keywordsIn(given.passing_keywords);
  const fromAura = keywordsIn(given.aura_keywords);
  if (passing.some((keyword) => keyword >= KEYWORDS.length)) {
    given.passing_keywords.fail("the keywords after Charge pass only by `grants`");
  }
  const usual = LATER_KEYWORDS.filter((keyword) => !silenced && printed(keyword));
  const spent = given.spent.list(MAX_WORDS).map((ability) => ability.number(undefined, 0, 14));
  return {
    traits: { ...readTraits(given, MINION_KEYWORDS, usual, cards), spent: bitsOf(spent) },
    card,
    attack: given.attack.number(bounded(printed("attack") + aura_attack)),
    health,
    full_health: Math.max(health, given.full_health.number(usualHealth)),
    passing_attack: given.passing_attack.signed(),
    asleep: Math.max(given.deep_sleep.flag() * DEEP_SLEEP, given.asleep.flag()),
    gathered: given.gathered.flag(),
    keywords: KEYWORDS.map((keyword, index) => {
      const holds = given.keywords.absent ? !silenced && printed(keyword) : listed.includes(index);
      if (!holds) return 0;
      return fromAura.includes(index) ? FROM_AURA : passing.includes(index) ? PASSING : LASTING;
    }),
    silenced,
    aura_attack,
    aura_health,
  };
}
