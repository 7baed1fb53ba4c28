/**
 * A view from any engine, restated so that our rules reach the caller's numbers from it.
 *
 * Whatever plays moves ahead works the auras and costs out anew, by our card data. For a view that
 * our engine wrote, nothing here changes a number. The mover is seat 0 throughout.
 */

import { quote } from "../errors.js";
import { MINION_KEYS } from "../minion.js";
import { heedPowerCost, observe, type ViewFields } from "../observation.js";
import { PLAYER_KEYS, type PlayerFields } from "../side.js";
import type { Value } from "../value.js";
import type { Core, Observation } from "./core.js";
import * as engine from "./generated.js";
import { winnerOf } from "./view_writer.js";

const { BELL, FROM_AURA, LASTING, MAX_NUMBER, OWNER, SEAT_SPOTS } = engine;
const AURA_KEYS = ["aura_attack", "aura_health", "aura_keywords"] as const;
const KEYS_WITH_AURAS = ["attack", "health", "full_health", "keywords"] as const;

/** The parts of the core's game that auras change. */
function boardOf({ game }: Core) {
  return { sides: game.get("sides"), marks: game.get("marks"), extras: game.get("extras") };
}

type Board = ReturnType<typeof boardOf>;

const workOutAuras = (core: Core) => core.call("finish_loading", core.game, core.table);

function raise({ game }: Core, bit: number) {
  game.set({ standing: game.get("standing") | (1 << bit) });
}

/** The rules would run whatever ability lies at that place in their table. */
function checkGrants({ pool }: Core, extras: Observation["my_extras"], player: PlayerFields) {
  const { cards = [], abilities = [] } = pool.compiled.pool;
  function check(held: { card: number; ability: number }[], given: () => Value) {
    held.forEach(({ card, ability }, slot) => {
      if (!card || abilities[(cards[card]!.first_granted ?? 0) + ability]?.card === card) return;
      const reason = `${quote(pool.cards.names[card])} grants no ability with the number ${ability}`;
      given().list()[slot]!.fail(reason);
    });
  }
  const holderAt = (place: number) =>
    place === OWNER ? player : player.lanes.list()[place]!.fields(MINION_KEYS);
  extras.traits.forEach(({ grants }, place) => check(grants, () => holderAt(place).grants));
  check(extras.dig_filters, () => player.waiting_dig_filters);
}

/** With blanks for what is hidden. */
function layOut({ game }: Core, seen: Observation) {
  game.clear().set({
    phase: seen.phase.indexOf(1),
    first: 1 - seen.first,
    turn: seen.turn,
    moves: seen.moves,
    light: seen.lit.indexOf(1),
    yard_rules: seen.yard_rules,
    sides: [seen.mine, seen.theirs],
    secrets: [seen.own, { hand: seen.their_hand }],
    decks: [{ cards: seen.own.deck_list }],
    marks: [seen.my_marks, seen.their_marks],
    extras: [seen.my_extras, seen.their_extras],
  });
}

/** Undoes what our auras did to the numbers that the view gives. */
function restoreStated(core: Core, stated: Board, players: PlayerFields[]) {
  const board = boardOf(core);
  const minions = players.map(({ lanes }) => lanes.list().map((one) => one.fields(MINION_KEYS)));
  const tracksAuras = minions.flat().some((one) => AURA_KEYS.some((key) => !one[key].absent));
  players.forEach((player, seat) => {
    const [marks, extras] = [board.marks[seat]!, board.extras[seat]!];
    const [givenMarks, givenExtras] = [stated.marks[seat]!, stated.extras[seat]!];
    minions[seat]!.forEach((minion, lane) => {
      if (!tracksAuras && KEYS_WITH_AURAS.every((key) => minion[key].absent)) return;
      board.sides[seat]!.lanes[lane] = stated.sides[seat]!.lanes[lane]!;
      marks.lanes[lane] = givenMarks.lanes[lane]!;
      extras.traits[lane] = givenExtras.traits[lane]!;
    });
    if (tracksAuras || !player.aura_cost.absent) marks.aura_cost = givenMarks.aura_cost;
    if (!player.keywords.absent) extras.traits[OWNER] = givenExtras.traits[OWNER]!;
    if (!player.modifiers.absent) extras.modifiers = givenExtras.modifiers;
  });
  core.game.set(board);
}

/** Keeps each total, and gives our auras the share of it that they will claim. */
function adoptOurAuras(core: Core) {
  const [before, board] = [core.game.bytes.slice(), boardOf(core)];
  workOutAuras(core);
  const [ours, boosts] = [boardOf(core), core.game.get("boosts").spots];
  for (const seat of [0, 1]) {
    board.sides[seat]!.lanes.forEach((minion, lane) => {
      const [our, boost] = [ours.sides[seat]!.lanes[lane]!, boosts[seat * SEAT_SPOTS + lane]!];
      const shares = board.marks[seat]!.lanes[lane]!;
      if (our.attack !== minion.attack) shares.aura_attack = boost.attack;
      if (our.full_health !== minion.full_health) shares.aura_health = boost.health;
      minion.keywords = minion.keywords.map((held, keyword) =>
        held === FROM_AURA && !our.keywords[keyword] ? LASTING : held,
      );
    });
    board.extras[seat]!.traits.forEach((traits, place) => {
      traits.keywords |= traits.aura_keywords & ~ours.extras[seat]!.traits[place]!.aura_keywords;
    });
  }
  core.game.bytes.set(before);
  core.game.set(board);
  workOutAuras(core);
}

function setCosts(core: Core, costs: number[]) {
  const ours = core.handCosts(0, costs.length);
  if (ours.every((cost, index) => cost === costs[index])) return;
  const changes = core.game.get("marks")[0]!.cost_change;
  raise(core, engine.MARKED);
  // So that the floor of 0 hides no part of a discount.
  core.game.set({ marks: [{ cost_change: costs.map(() => MAX_NUMBER) }] });
  core.handCosts(0, costs.length).forEach((raised, index) => {
    const change = Math.min(Math.max(costs[index]! - raised + MAX_NUMBER, -MAX_NUMBER), MAX_NUMBER);
    if (ours[index] !== costs[index]) changes[index] = change;
  });
  core.game.set({ marks: [{ cost_change: changes }] });
}

function setPowerCost(core: Core, stated: Value, hero: number) {
  if (stated.absent) return;
  const { modifiers } = core.game.get("extras")[0]!;
  heedPowerCost(stated, core.pool.cards.printed(hero, "cost"), modifiers);
  core.game.set({ extras: [{ modifiers }] });
  raise(core, engine.EXTENDED);
}

const setEnemyLives = (core: Core, lives?: number) => core.game.set({ sides: [{}, { lives }] });

function bellWins(core: Core, enemyLives?: number): boolean {
  const before = core.game.bytes.slice();
  setEnemyLives(core, enemyLives);
  core.advance(engine.PREVIEW_VOLLEY);
  const wins = winnerOf(core) === 0;
  core.game.bytes.set(before);
  return wins;
}

/**
 * Where our rules deny the caller's win, only the bell is left. Where they see one that the caller
 * denies, the enemy gets just enough lives to survive the volley.
 */
function heedWinningBlow(core: Core, stated: Value, legal: number[]): number[] {
  if (stated.absent || !legal.includes(BELL) || !!stated.flag() === bellWins(core)) return legal;
  if (stated.flag()) return [BELL];
  let [least, most] = [1, MAX_NUMBER];
  while (least < most) {
    const lives = (least + most) >> 1;
    if (bellWins(core, lives)) least = lives + 1;
    else most = lives;
  }
  setEnemyLives(core, least);
  return legal;
}

/** Fills the core's `seen`, and gives those of the `legal` actions that a bot should weigh. */
export function rehearse(core: Core, view: ViewFields, legal: number[]): number[] {
  const seen = observe(view, core.pool.cards) as unknown as Observation;
  const { game } = core;
  const handSize = seen.mine.hand_size;
  let costs = view.hand_costs.list(seen.own.hand.length).map((cost) => cost.signed());
  const players = view.players.list().map((player) => player.fields(PLAYER_KEYS));
  if (view.seat.number()) players.reverse();
  checkGrants(core, seen.my_extras, players[0]!);
  checkGrants(core, seen.their_extras, players[1]!);
  layOut(core, seen);
  const unworked = game.bytes.slice();
  workOutAuras(core);
  if (game.get("standing")) {
    const worked = game.bytes.slice();
    game.bytes.set(unworked);
    const stated = boardOf(core);
    game.bytes.set(worked);
    restoreStated(core, stated, players);
    costs = core.handCosts(0, handSize).map((cost, index) => costs[index] ?? cost);
    adoptOurAuras(core);
  }
  setCosts(core, costs.slice(0, handSize));
  setPowerCost(core, view.power_cost, seen.mine.hero);
  if (seen.choosing) {
    const { choosing, choosing_lane, asked } = seen;
    game.set({ choosing, choosing_lane: choosing_lane.indexOf(1), asked });
    if (!core.call("pending_choices", game, core.table)) view.choice.fail("has nothing to choose");
  }
  const weighed = heedWinningBlow(core, view.winning_blow, legal);
  core.look(0);
  return weighed;
}
