/** The view of the game that the core holds. It is written from the observation, as in Python. */

import { LANES } from "../side.js";
import { MODIFIERS, PHASES, QUESTIONS, YARD_RULES, type Seat, type View } from "../view.js";
import type { Core, Observation } from "./core.js";
import * as engine from "./generated.js";
import { addExtras, addKeys, writeOrigin, writePlayer } from "./player_writer.js";
import type { Json, SeatRecords } from "./player_writer.js";
import type { Pool } from "./pool.js";

const { MOVES, RESULTS, TURN_SECONDS } = engine;

export function winnerOf(core: Core): Seat | null {
  const result = RESULTS[core.game.get("result")];
  return result === "seat_0_won" ? 0 : result === "seat_1_won" ? 1 : null;
}

const holdsAny = (data: unknown): boolean =>
  typeof data === "object" ? Object.values(data!).some(holdsAny) : data !== 0;

/** As Python sorts. JavaScript's own order is by UTF-16 unit. */
function byCodePoint(one: string, other: string): number {
  let index = 0;
  while (index < one.length && one[index] === other[index]) index++;
  return (one.codePointAt(index) ?? -1) - (other.codePointAt(index) ?? -1);
}

function seatsIn(seen: Observation): [mine: SeatRecords, theirs: SeatRecords] {
  const { own } = seen;
  const hidden = (rows: number[]) => rows.map(() => 0);
  const piles = {
    traps: hidden(own.traps),
    dig: hidden(own.dig),
    deck_list: hidden(own.deck_list),
  };
  const guessable = { hand: seen.their_hand, ...piles };
  return [
    { side: seen.mine, secrets: own, marks: seen.my_marks, extras: seen.my_extras },
    { side: seen.theirs, secrets: guessable, marks: seen.their_marks, extras: seen.their_extras },
  ];
}

function writeChoice({ choosing, choosing_lane, asked }: Observation, pool: Pool): Json | null {
  if (!choosing) return null;
  const [lane, origin] = [choosing_lane.indexOf(1), writeOrigin(choosing, pool.cards.names)];
  const choice: Json = { lane: lane < 0 ? null : lane, item: null };
  if (lane < 0 || !origin.card) Object.assign(choice, origin);
  if (lane < 0 || holdsAny(asked) || pool.compiled.pool.cards![choosing]!.options) {
    choice.question = QUESTIONS[asked.question + 1];
  }
  const { option, aim, charge, twin } = asked;
  addKeys(choice, { option, aim: engine.AIM_NAMES[aim - 1], charge, twin: Boolean(twin) });
  return choice;
}

/** The hits of the latest volley, in order, on the victim's `side` of the table. */
function writeStrikes(core: Core, side: "my" | "their") {
  const [volley, hits] = [core.game.get("volley"), [] as Json[]];
  for (let lane = 0; lane < LANES; lane++) {
    for (const { damage, minion_lanes, owner_lanes } of [volley[lane]!, volley[lane + LANES]!]) {
      for (let hit = 0; hit < LANES; hit++) {
        if (!(((minion_lanes | owner_lanes) >> hit) & 1)) continue;
        const owner = side === "my" ? "me" : "them";
        hits.push({ lane, target: (owner_lanes >> hit) & 1 ? owner : `${side}${hit}`, damage });
      }
    }
  }
  return hits;
}

function writePreviews(core: Core, seat: Seat, inPlay: boolean, canRing: boolean): Json {
  const keys: Json = { threat: 0, threat_strikes: [], winning_blow: false, volley: [] };
  const before = core.game.bytes.slice();
  if (inPlay) {
    core.advance(engine.PREVIEW_THREAT, seat);
    keys.threat = core.game.get("threat");
    keys.threat_strikes = writeStrikes(core, "my");
  }
  if (canRing) {
    core.game.bytes.set(before);
    core.advance(engine.PREVIEW_VOLLEY, seat);
    keys.winning_blow = winnerOf(core) === seat;
    keys.volley = writeStrikes(core, "their");
  }
  return keys;
}

function turnSeconds(turn: number, pool: Pool): number {
  const timed = pool.settings.timer_counts === "all_turns" ? turn : Math.ceil(turn / 2);
  return TURN_SECONDS[Math.min(Math.max(timed, 1), TURN_SECONDS.length) - 1]!;
}

/** Leaves a preview in place of the core's game. */
export function writeView(core: Core, seat: Seat): View {
  const { pool, game } = core;
  const [legal, seen] = [core.look(seat), core.seen.read()];
  const choice = writeChoice(seen, pool);
  let isBasic = !choice?.question;
  const players = seatsIn(seen).map((records) => {
    const player = writePlayer(records, pool.cards.names);
    if (holdsAny(records.extras)) {
      addExtras(player, records.extras, pool.cards.names);
      isBasic = false;
    }
    return player;
  });
  players[0]!.deck.sort(byCodePoint);
  const phase = PHASES[seen.phase.indexOf(1)];
  const view: Json = {
    version: isBasic ? engine.BASIC_FORMAT : engine.POSITION_FORMAT,
    turn: seen.turn,
    active: game.get("active"),
    light: seen.lit.indexOf(1),
    yard_rules: YARD_RULES.filter((_, rule) => seen.yard_rules[rule]),
    players: seat ? players.reverse() : players,
    phase,
    result: seen.result ? RESULTS[game.get("result")] : null,
    first: game.get("first"),
    moves: seen.moves,
    choice,
    seat,
    legal_moves: legal.map((action) => MOVES[action]),
    hand_costs: core.handCosts(seat, seen.mine.hand_size),
    turn_seconds: turnSeconds(seen.turn, pool),
  };
  const change = seen.my_extras.modifiers[MODIFIERS.indexOf("power_cost")];
  if (change) view.power_cost = Math.max(0, pool.cards.printed(seen.mine.hero, "cost") + change);
  if (choice?.question === "option") view.options = [...pool.compiled.options[seen.choosing]!];
  const previews = writePreviews(core, seat, phase === "play", legal.includes(engine.BELL));
  return { ...view, ...previews } as View;
}
