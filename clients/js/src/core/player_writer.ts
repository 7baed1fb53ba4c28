/** One player of a view, from the observation's records. Row 0 in a list is a hidden card. */

import { CLASSES, DIG_SOURCES, MODIFIERS } from "../view.js";
import * as engine from "./generated.js";
import type { Data } from "./memory.js";

const { ALL_KEYWORDS, FIRST_CARD, FIRST_ITEM, FROM_AURA, OWNER, PASSING } = engine;

export type Json = Record<string, any>;

export interface SeatRecords {
  side: Data<typeof engine.SIDE>;
  secrets: Data<typeof engine.SECRETS>;
  marks: Data<typeof engine.MARKS>;
  extras: Data<typeof engine.EXTRAS>;
}

export function writeOrigin(row: number, names: string[]): Json {
  if (row < FIRST_ITEM) return { power: CLASSES[row - 1] };
  return { [row < FIRST_CARD ? "item" : "card"]: names[row] };
}

function writeMinion({ side, marks }: SeatRecords, lane: number, names: string[]) {
  const [minion, shares] = [side.lanes[lane]!, marks.lanes[lane]!];
  if (!minion.card) return null;
  const held = (how: number) => ALL_KEYWORDS.filter((_, index) => minion.keywords[index] === how);
  return {
    ...minion,
    ...shares,
    card: names[minion.card],
    asleep: minion.asleep > 0,
    deep_sleep: minion.asleep > 1,
    gathered: Boolean(minion.gathered),
    silenced: Boolean(shares.silenced),
    keywords: ALL_KEYWORDS.filter((_, index) => minion.keywords[index]),
    passing_keywords: held(PASSING),
    aura_keywords: held(FROM_AURA),
  };
}

/** With the keys of format 1. */
export function writePlayer(records: SeatRecords, names: string[]): Json {
  const { side, secrets, marks } = records;
  const hand = secrets.hand.slice(0, side.hand_size);
  const named = (rows: number[], count: number) =>
    rows.slice(0, count).map((row) => names[row] || null);
  const last_spell = { card: names[side.last_spell], twin: Boolean(side.last_twin) };
  return {
    class: CLASSES[side.hero - 1],
    lives: side.lives,
    purr: side.purr,
    max_purr: side.max_purr,
    power_used: Boolean(side.power_used),
    wake: side.wake,
    fatigue: side.fatigue,
    hand: hand.map(({ card, charge, twin, known }, index) => {
      const numbers = { charge, twin: Boolean(twin), known: Boolean(known) };
      return card ? { card: names[card], ...numbers, cost_change: marks.cost_change[index] } : null;
    }),
    deck: named(secrets.deck_list, side.deck_size),
    lanes: side.lanes.map((_, lane) => writeMinion(records, lane, names)),
    parts: side.part_attack.map((attack, lane) =>
      attack || side.part_health[lane] ? [attack, side.part_health[lane]] : null,
    ),
    traps: named(secrets.traps, side.trap_count),
    items: named(side.items, side.item_count),
    fallen: named(side.fallen, side.fallen_count),
    dig: named(secrets.dig, side.dig_size),
    dig_source: DIG_SOURCES[side.dig_source - 1] ?? null,
    waiting_digs: side.waiting_digs.filter(Boolean).map((source) => DIG_SOURCES[source - 1]),
    last_spell: side.last_spell ? last_spell : null,
    light_held: Boolean(side.light_held),
    held: hand.map((entry) => entry.held),
    traps_gathered: side.trap_gathered.slice(0, side.trap_count).map(Boolean),
    shown: named(side.shown, side.shown_count),
    aura_cost: marks.aura_cost,
  };
}

const keywordsIn = (bits: number) => ALL_KEYWORDS.filter((_, keyword) => (bits >> keyword) & 1);

/** Adds the keys that say something. A list goes on from what the key holds already. */
export function addKeys(target: Json, keys: Json) {
  for (const [key, value] of Object.entries(keys)) {
    if (!value || (typeof value === "object" && !Object.keys(value).length)) continue;
    target[key] = key in target ? [...target[key], ...value] : value;
  }
}

function addTraits(holder: Json, traits: Data<typeof engine.TRAITS>, names: string[]) {
  const { keywords: own, aura_keywords: fromAuras, spent } = traits;
  const grants = traits.grants.filter((grant) => grant.card);
  addKeys(holder, {
    keywords: keywordsIn(own | fromAuras),
    aura_keywords: keywordsIn(fromAuras & ~own),
    own_and_aura_keywords: keywordsIn(fromAuras & own),
    spent: [...Array(32 - Math.clz32(spent)).keys()].filter((ability) => (spent >> ability) & 1),
    grants: grants.map(({ card, bells, spent, ...numbers }) => {
      return { ...writeOrigin(card, names), ...numbers, turns: bells, spent: Boolean(spent) };
    }),
  });
}

/** Adds the keys of format 2. */
export function addExtras(player: Json, extras: SeatRecords["extras"], names: string[]) {
  extras.traits.forEach((traits, place) => {
    const holder = place === OWNER ? player : player.lanes[place];
    if (holder) addTraits(holder, traits, names);
  });
  extras.hand_buffs.forEach(({ attack, health, keywords }, index) => {
    const buff = { buff_attack: attack, buff_health: health, buff_keywords: keywordsIn(keywords) };
    if (player.hand[index]) addKeys(player.hand[index], buff);
  });
  const { armour, spells_cast, cards_drawn, damage_taken } = extras;
  const modifiers = MODIFIERS.map((name, index) => [name, extras.modifiers[index]]);
  addKeys(player, { armour, spells_cast, cards_drawn, damage_taken });
  addKeys(player, { modifiers: Object.fromEntries(modifiers.filter(([, amount]) => amount)) });
  for (const key of ["played", "played_before", "died"] as const) {
    const rows = extras[key].slice(0, extras[`${key}_count`]);
    addKeys(player, { [key]: rows.map((row) => names[row] || null) });
  }
  const filters = extras.dig_filters
    .slice(0, player.waiting_digs.length)
    .map(({ card, ability }) => (card ? { ...writeOrigin(card, names), ability } : null));
  if (filters.some(Boolean)) player.waiting_dig_filters = filters;
}
