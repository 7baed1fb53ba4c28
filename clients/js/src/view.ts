/** A view's shape. `docs/position.schema.json` gives each key's meaning and default. */

export const CLASSES = ["yard", "robo", "basement", "moon"] as const;
export const PHASES = ["items", "mulligan", "play", "over"] as const;
export const YARD_RULES = ["lantern", "downpour", "dumpster", "draught"] as const;
export const KEYWORDS = ["rush", "claws", "nine_lives", "neighbours", "charge"] as const;
// prettier-ignore
export const LATER_KEYWORDS = [
  "double_strike", "poison", "immune", "shield", "lifesteal", "pierce", "stealth", "elusive",
  "docile",
] as const;
// prettier-ignore
export const MODIFIERS = [
  "spell_damage", "power_damage", "power_cost", "double_spells", "healing_harms", "extra_purrcry",
  "extra_farewell",
] as const;
export const QUESTIONS = ["option", "choice", "second"] as const;
export const DIG_SOURCES = ["dump", "deck", "enemy_deck", "fallen", "items"] as const;

type LaterKeyword = (typeof LATER_KEYWORDS)[number];
type Keyword = (typeof KEYWORDS)[number] | LaterKeyword;
type Class = (typeof CLASSES)[number];
type DigSource = (typeof DIG_SOURCES)[number];
export type Seat = 0 | 1;
type Strike = { lane: number; target: string; damage: number };

export interface HandCard {
  card: string;
  charge?: number;
  twin?: boolean;
  known?: boolean;
  cost_change?: number;
  buff_attack?: number;
  buff_health?: number;
  buff_keywords?: Keyword[];
}

/** One of a card, an item and a class's power. */
export interface Origin {
  card?: string | null;
  item?: string | null;
  power?: Class | null;
}

export interface Grant extends Origin {
  ability?: number;
  turns?: number;
  attack?: number;
  health?: number;
  spent?: boolean;
}

export interface Choice extends Origin {
  lane?: number | null;
  question?: (typeof QUESTIONS)[number];
  option?: number;
  aim?: string | null;
  charge?: number;
  twin?: boolean;
}

export interface Minion {
  card: string;
  attack?: number;
  health?: number;
  asleep?: boolean;
  keywords?: Keyword[];
  full_health?: number;
  passing_attack?: number;
  passing_keywords?: Keyword[];
  gathered?: boolean;
  silenced?: boolean;
  deep_sleep?: boolean;
  aura_attack?: number;
  aura_health?: number;
  aura_keywords?: Keyword[];
  own_and_aura_keywords?: LaterKeyword[];
  grants?: Grant[];
  spent?: number[];
}

/** `null` is a hidden card of the enemy's, or an empty lane. */
export interface Player {
  class: Class;
  lives?: number;
  purr?: number;
  max_purr?: number;
  power_used?: boolean;
  wake?: number;
  fatigue?: number;
  hand?: (HandCard | string | null)[];
  deck?: (string | null)[];
  lanes?: (Minion | string | null)[];
  parts?: ([attack: number, health: number] | null)[];
  traps?: (string | null)[];
  items?: string[];
  fallen?: string[];
  dig?: (string | null)[];
  dig_source?: DigSource | null;
  waiting_digs?: DigSource[];
  last_spell?: { card: string; twin?: boolean } | string | null;
  light_held?: boolean;
  held?: number[];
  traps_gathered?: boolean[];
  shown?: string[];
  aura_cost?: [minions: number, spells: number, traps: number];
  armour?: number;
  keywords?: LaterKeyword[];
  aura_keywords?: LaterKeyword[];
  own_and_aura_keywords?: LaterKeyword[];
  grants?: Grant[];
  modifiers?: Partial<Record<(typeof MODIFIERS)[number], number>>;
  spells_cast?: number;
  cards_drawn?: number;
  damage_taken?: number;
  played?: (string | null)[];
  played_before?: (string | null)[];
  died?: string[];
  waiting_dig_filters?: ((Origin & { ability?: number }) | null)[];
}

export interface View {
  seat: Seat;
  players: [Player, Player];
  /** A bot takes these on trust. */
  legal_moves: string[];
  version?: 1 | 2;
  turn?: number;
  active?: Seat;
  light?: number;
  yard_rules?: (typeof YARD_RULES)[number][];
  phase?: (typeof PHASES)[number];
  result?: string | null;
  first?: Seat;
  moves?: number;
  choice?: Choice | null;
  winning_blow?: boolean;
  threat?: number;
  threat_strikes?: Strike[];
  volley?: Strike[];
  turn_seconds?: number;
  hand_costs?: number[];
  power_cost?: number;
  options?: string[];
}
