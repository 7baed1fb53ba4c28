/** One player of a view, as the observation's records. `TENSORS.md` describes each. */

import type { Cards } from "./cards.js";
import { readMinion } from "./minion.js";
import { GIVEN_KEYWORDS, TRAIT_KEYS, keywordBits, readFilter, readTraits } from "./traits.js";
import type { Value } from "./value.js";
import { CLASSES, DIG_SOURCES, LATER_KEYWORDS, MODIFIERS } from "./view.js";

export const LANES = 5;
const HAND_SIZE = 8;
const PILE_SIZE = 64;
const SHOWN_MEMORY = 32;
const WAITING_DIGS = 8;
const TRAP_SLOTS = 3;
const PLANK_SIZE = 3;
const DIG_OPTIONS = 3;
const HAND_TYPES = 3;
const TURN_MEMORY = 12;

// prettier-ignore
export const PLAYER_KEYS = [
  "class", "lives", "purr", "max_purr", "power_used", "wake", "fatigue", "hand", "deck", "lanes",
  "parts", "traps", "items", "fallen", "dig", "dig_source", "waiting_digs", "last_spell",
  "light_held", "held", "traps_gathered", "shown", "aura_cost", "armour", "modifiers",
  "spells_cast", "cards_drawn", "damage_taken", "played", "played_before", "died",
  "waiting_dig_filters", ...TRAIT_KEYS,
] as const;
// prettier-ignore
const HAND_KEYS = [
  "card", "charge", "twin", "known", "cost_change", "buff_attack", "buff_health", "buff_keywords",
] as const;

export type PlayerFields = Record<(typeof PLAYER_KEYS)[number], Value>;

const padded = (numbers: number[], length: number) =>
  numbers.concat(Array(length - numbers.length).fill(0));

function readPart(entry: Value): number[] {
  return entry.slots(2).map((number) => number.number(entry.absent ? 0 : undefined));
}

function readHand(player: PlayerFields, cards: Cards, isEnemy: boolean) {
  const size = player.hand.list(cards.settings.hand_size).length;
  const held = player.held.slots(HAND_SIZE).map((bells) => bells.number(0));
  return player.hand.slots(HAND_SIZE).map((entry, index) => {
    const given = entry.fields(HAND_KEYS);
    const isBlank = entry.absent && (isEnemy || index >= size);
    return {
      card: isBlank ? 0 : cards.card(entry.absent ? entry : given.card),
      charge: given.charge.number(0),
      twin: given.twin.flag(),
      known: isEnemy && !isBlank ? 1 : given.known.flag(),
      held: index < size ? held[index]! : 0,
      cost_change: given.cost_change.signed(),
      buff: {
        attack: given.buff_attack.signed(),
        health: given.buff_health.signed(),
        keywords: keywordBits(given.buff_keywords, GIVEN_KEYWORDS),
      },
    };
  });
}

function readDigSource(player: PlayerFields, cards: Cards, isItemOffer: boolean) {
  const options = player.dig.list(DIG_OPTIONS);
  if (!options.length) return undefined;
  if (!player.dig_source.absent) return DIG_SOURCES[player.dig_source.word(DIG_SOURCES)];
  return options.every((name) => (name.absent ? isItemOffer : cards.isItem(name)))
    ? "items"
    : "dump";
}

/** The extras, less what the minions and the hand hold. Null in a list of cards is a trap. */
function readExtras(player: PlayerFields, cards: Cards) {
  const list = (key: "played" | "played_before" | "died") => {
    const rows = player[key].list(TURN_MEMORY).map((name) => {
      return name.absent && key !== "died" ? 0 : cards.card(name);
    });
    return { [key]: padded(rows, TURN_MEMORY), [`${key}_count`]: rows.length };
  };
  const modifiers = player.modifiers.fields(MODIFIERS);
  return {
    armour: player.armour.number(0),
    spells_cast: player.spells_cast.number(0),
    cards_drawn: player.cards_drawn.number(0),
    damage_taken: player.damage_taken.number(0),
    modifiers: MODIFIERS.map((modifier) => modifiers[modifier].signed()),
    ...list("played"),
    ...list("played_before"),
    ...list("died"),
    dig_filters: player.waiting_dig_filters.slots(WAITING_DIGS).map((f) => readFilter(f, cards)),
  };
}

function inLanes(list: Value, lanes: number): Value[] {
  const entries = list.slots(LANES);
  entries
    .find((entry, lane) => lane >= lanes && !entry.absent)
    ?.fail(`the pool's \`lanes\` is ${lanes}`);
  return entries;
}

/** `side` is what both seats see. In the enemy's `secrets`, 0 stands for a hidden card. */
export function readPlayer(player: PlayerFields, cards: Cards, isEnemy: boolean, phase: string) {
  const { settings } = cards;
  const card = (name: Value) => cards.card(name);
  const item = (name: Value) => cards.item(name);
  const secret = (row: (name: Value) => number) => (name: Value) => {
    if (!isEnemy) return row(name);
    return name.absent ? 0 : name.fail("the enemy's is hidden, so a view has null here");
  };
  const source = readDigSource(player, cards, phase === "items");
  const dig = player.dig.list(DIG_OPTIONS).map(secret(source === "items" ? item : card));
  const deck = player.deck.list(PILE_SIZE).map(secret(card));
  const traps = player.traps.list(TRAP_SLOTS).map(secret((name) => cards.card(name, "trap")));
  const plank = player.items.list(PLANK_SIZE).map(item);
  const items = isEnemy && phase !== "play" ? [] : plank; // the opening's choices are secret
  const fallen = player.fallen.list(PILE_SIZE).map(card);
  const shown = player.shown.list(SHOWN_MEMORY).map(card);
  const waiting = player.waiting_digs.list(WAITING_DIGS).map((dig) => dig.word(DIG_SOURCES) + 1);
  const gathered = player.traps_gathered.list(TRAP_SLOTS).map((trap) => trap.flag());
  const parts = inLanes(player.parts, settings.lanes).map(readPart);
  const spell = player.last_spell.fields(["card", "twin"]);
  const minions = inLanes(player.lanes, settings.lanes).map((entry) => readMinion(entry, cards));
  const hand = readHand(player, cards, isEnemy);
  const purr = player.purr.number(0);
  const side = {
    hero: player.class.word(CLASSES) + 1,
    lives: player.lives.number(settings.lives, 1),
    purr,
    max_purr: player.max_purr.number(Math.min(purr, settings.max_purr)),
    power_used: player.power_used.flag(),
    wake: player.wake.number(0),
    fatigue: player.fatigue.number(0),
    light_held: player.light_held.flag(),
    hand_size: player.hand.list(HAND_SIZE).length,
    deck_size: deck.length,
    trap_count: traps.length,
    item_count: items.length,
    fallen_count: fallen.length,
    shown_count: shown.length,
    dig_size: dig.length,
    dig_source: source ? DIG_SOURCES.indexOf(source) + 1 : 0,
    waiting_count: waiting.length,
    last_spell: player.last_spell.absent ? 0 : cards.card(spell.card, "spell"),
    last_twin: spell.twin.flag(),
    items: padded(items, PLANK_SIZE),
    trap_gathered: padded(gathered.slice(0, traps.length), TRAP_SLOTS),
    part_attack: parts.map((part) => part[0]!),
    part_health: parts.map((part) => part[1]!),
    lanes: minions,
    waiting_digs: padded(waiting, WAITING_DIGS),
    shown: padded(shown, SHOWN_MEMORY),
    fallen: padded(fallen, PILE_SIZE),
  };
  deck.sort((one, other) => one - other);
  const secrets = {
    hand,
    traps: padded(traps, TRAP_SLOTS),
    dig: padded(dig, DIG_OPTIONS),
    deck_list: padded(deck, PILE_SIZE),
  };
  const marks = {
    lanes: minions,
    cost_change: hand.map((entry) => entry.cost_change),
    aura_cost: player.aura_cost.slots(HAND_TYPES).map((change) => change.signed()),
  };
  const owner = { ...readTraits(player, LATER_KEYWORDS, [], cards), spent: 0 };
  const extras = {
    ...readExtras(player, cards),
    traits: [...minions.map((minion) => minion.traits), owner],
    hand_buffs: hand.map((entry) => entry.buff),
  };
  return { side, secrets, marks, extras };
}
