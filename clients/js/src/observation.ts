/** From a view to the observation's numbers, by field name. */

import type { Cards } from "./cards.js";
import { UPGRADE } from "./folder.js";
import { LANES, PLAYER_KEYS, readPlayer, type PlayerFields } from "./side.js";
import { ORIGIN_KEYS, originRow } from "./traits.js";
import { MAX_WORDS, Value, nameKey } from "./value.js";
import { MODIFIERS, PHASES, QUESTIONS, YARD_RULES } from "./view.js";

const VIEW_FORMAT = 2;
const MAX_OPTIONS = 3;
const CHOICE_KEYS = [
  ...ORIGIN_KEYS,
  "lane",
  "question",
  "option",
  "aim",
  "charge",
  "twin",
] as const;
const lanesOf = (side: string) => Array.from({ length: LANES }, (_, lane) => `${side}${lane}`);
const AIMS = [...lanesOf("my"), ...lanesOf("their"), "me", "them"];
// prettier-ignore
const VIEW_KEYS = [
  "version", "turn", "active", "light", "yard_rules", "players", "phase", "result", "first",
  "moves", "choice", "seat", "legal_moves", "threat", "threat_strikes", "winning_blow", "volley",
  "turn_seconds", "hand_costs", "power_cost", "options",
] as const;

export type ViewFields = Record<(typeof VIEW_KEYS)[number], Value>;
type Tree = number | Tree[] | { [field: string]: Tree };

const oneHot = (index: number, length: number) =>
  Array.from({ length }, (_, place) => Number(place === index));

/** The keys that lead to a field such as `mine.lanes[2].card`. */
export const pathOf = (field: string) => field.split(/[.[\]]+/).filter(Boolean);

export function numberAt(observation: Tree, path: string[]): number | undefined {
  let branch: unknown = observation;
  for (const key of path) branch = (branch as Record<string, unknown> | undefined)?.[key];
  return typeof branch === "number" ? branch : undefined;
}

export function viewFields(view: unknown): ViewFields {
  const whole = new Value(view, "view");
  return whole.absent ? whole.fail("is missing") : whole.fields(VIEW_KEYS);
}

function readPhase(view: ViewFields, turn: number, mover: PlayerFields) {
  const implied = turn ? "play" : mover.dig.list().length ? "items" : "mulligan";
  const phase = view.phase.absent ? implied : PHASES[view.phase.word(PHASES)]!;
  if (phase === "over") view.phase.fail("the game is over");
  if (!view.result.absent) view.result.fail("the game is over");
  if ((phase === "play") === (turn === 0)) {
    view.turn.fail("is 0 when, and only when, the phase is items or mulligan");
  }
  return phase;
}

function readChoice(view: ViewFields, lanes: { card: number }[], cards: Cards) {
  const { choice } = view;
  const given = choice.fields(CHOICE_KEYS);
  const lane = given.lane.absent ? -1 : given.lane.number(undefined, 0, LANES - 1);
  if (lanes[lane]?.card === 0) choice.fail(`the mover has no minion in lane ${lane}`);
  const choosing = originRow(choice, given, cards) || (lanes[lane]?.card ?? 0);
  if (!choosing && !choice.absent) choice.fail("needs a lane, or one of card, item and power");
  // The table does not say which cards have options, but only an option is answered with `dig`.
  const digs = view.legal_moves.list().some((move) => nameKey(move.text()).startsWith("dig"));
  const implied = !given.aim.absent ? "second" : choosing && digs ? "option" : "choice";
  const asked = {
    question:
      (given.question.absent ? QUESTIONS.indexOf(implied) : given.question.word(QUESTIONS)) - 1,
    option: given.option.number(0, 0, MAX_OPTIONS - 1),
    aim: given.aim.absent ? 0 : given.aim.word(AIMS) + 1,
    charge: given.charge.number(0),
    twin: given.twin.flag(),
  };
  return { choosing, choosing_lane: oneHot(lane, LANES), asked };
}

/** A stated `power_cost` stands, whatever the modifiers say. */
export function heedPowerCost(stated: Value, printed: number, modifiers: number[]) {
  const place = MODIFIERS.indexOf("power_cost");
  const ours = Math.max(0, printed + modifiers[place]!);
  const cost = stated.number(ours);
  if (cost !== ours) modifiers[place] = cost - printed;
}

/** Nested as the names in the manifest's `observation_fields` are. */
export function observe(view: ViewFields, cards: Cards): Tree {
  if (view.version.number(VIEW_FORMAT, 1) > VIEW_FORMAT) {
    view.version.fail(`this client reads version ${VIEW_FORMAT}; ${UPGRADE}`);
  }
  const [seat, active] = [view.seat.number(undefined, 0, 1), view.active.number(0, 0, 1)];
  if (seat !== active) view.seat.fail(`it is not seat ${seat}'s move, as \`active\` is ${active}`);
  const players = view.players.list().map((player) => player.fields(PLAYER_KEYS));
  if (players.length !== 2) view.players.fail("expected a list of two players");
  const turn = view.turn.number(1);
  const phase = readPhase(view, turn, players[seat]!);
  const mine = readPlayer(players[seat]!, cards, false, phase);
  const theirs = readPlayer(players[1 - seat]!, cards, true, phase);
  const started = turn ? turn % 2 === 1 : mine.side.hand_size <= theirs.side.hand_size;
  const rules = view.yard_rules.list(MAX_WORDS).map((rule) => rule.word(YARD_RULES));
  const { start_light, lanes } = cards.settings;
  heedPowerCost(view.power_cost, cards.printed(mine.side.hero, "cost"), mine.extras.modifiers);
  return {
    phase: oneHot(PHASES.indexOf(phase), PHASES.length),
    result: 0,
    first: Number(view.first.absent ? started : view.first.number(undefined, 0, 1) === seat),
    active: 1,
    turn,
    moves: view.moves.number(0),
    lit: oneHot(view.light.number(start_light, 0, lanes - 1), LANES),
    yard_rules: YARD_RULES.map((_, rule) => Number(rules.includes(rule))),
    ...readChoice(view, mine.side.lanes, cards),
    mine: mine.side,
    theirs: theirs.side,
    own: mine.secrets,
    their_hand: theirs.secrets.hand,
    my_marks: mine.marks,
    their_marks: theirs.marks,
    my_extras: mine.extras,
    their_extras: theirs.extras,
  };
}
