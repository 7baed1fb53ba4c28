// Small drawings, 48 units square: for spells by their first verb, for items and for the table.

import { box, drawing, oval, randomFrom, star, stroke } from "./chalk.js";

const PAW = `M24 24C14 26 10 40 18 40C22 38 26 38 30 40C38 40 34 26 24 24${oval(10, 23, 3, 4)}${oval(19, 13, 3, 5)}${oval(29, 13, 3, 5)}${oval(38, 23, 3, 4)}`;
const HEART = "M24 42C0 26 4 6 16 8Q22 9 24 15Q26 9 32 8C44 6 48 26 24 42Z";
const MOON = "M27 5C4 8 4 42 28 43Q37 43 42 35C22 37 15 17 27 5Z";
const BELL = "M7 36C16 30 9 10 24 9C39 10 32 30 41 36ZM19 38Q24 47 29 38M24 9V4";
const YARN = `${oval(22, 23, 16)}M9 14Q25 16 35 32M7 24Q20 25 28 38M19 8Q32 12 38 23M32 36Q40 46 46 38`;
const ARROWS = "M6 17H40L32 9M42 31H8L16 39";
const CANDLE = `${box(18, 22, 12, 21)}M10 43H38M24 19C16 15 22 9 24 3C27 9 32 15 24 19`;

const PATHS = new Map(Object.entries({
  damage: "M16 6Q14 24 5 38M29 4Q27 26 15 44M41 8Q40 27 29 42",
  heal: HEART,
  buff: "M24 4L40 22H30V43H18V22H8Z",
  give: `M6 14Q24 28 42 14L42 21Q24 35 6 21Z${oval(24, 36, 6)}`,
  destroy: "M11 28C2 2 46 2 37 28L32 32V41H16V32ZM15 17L21 24M21 17L15 24M27 17L33 24M33 17L27 24M22 35V41M27 35V41",
  return_to_hand: "M8 43C12 20 26 6 42 5C42 22 32 34 14 35M8 43L33 14",
  spare_part: `M15 8H33L43 24L33 40H15L5 24Z${oval(24, 24, 7)}`,
  move_light: MOON + star(37, 14, 5),
  hold_light: "M4 22H20L27 16V36L20 30H4ZM33 18L43 10M34 26H46M33 34L43 42",
  summon: PAW,
  draw: "M7 13L24 8L32 37L15 42ZM29 10L42 14L36 36",
  gain_purr: YARN,
  add_wake: CANDLE,
  dig: "M8 20H40V42H8ZM8 20L2 11H19L24 20L29 11H46L40 20M19 29H29",
  cancel: `${oval(24, 24, 18)}M11 11L37 37`,
  recall_spell: `${oval(24, 17, 12, 14)}M21 32V45H27V32M19 17L26 9M23 22L29 15`,
  move_self: "M8 6V26C8 48 40 48 40 26V6H30V26C30 35 18 35 18 26V6ZM8 14H18M30 14H40",
  change_cost: `M5 24L19 9H42V39H19Z${oval(17, 24, 2)}M27 24H37`,
  silence: "M6 18H14L25 8V40L14 30H6ZM31 17L43 31M43 17L31 31",
  sleep: "M6 22H24L6 42H25M28 7H42L28 21H43",
  move: ARROWS,
  swap: ARROWS,
  swap_stats: ARROWS,
  copy: box(7, 7, 23, 26) + box(18, 16, 23, 26),
  trap: "M4 36H44M6 36L10 22L15 34L20 20L25 34L30 20L35 34L39 22L43 36M12 42H36M24 4V11",
  bell: BELL,
  heart: HEART,
  lamp: "M24 0V10M10 24Q12 10 24 10Q36 10 38 24ZM18 25Q24 36 30 25M8 33L3 39M24 38V46M40 33L45 39",
  "Fish Skeleton": "M12 24H38L46 16V32L38 24M14 14C0 18 0 30 14 34ZM20 14Q24 24 20 34M27 16Q30 24 27 32M33 19Q35 24 33 29",
  Moonbeam: MOON,
  "Little Bell": BELL,
  Valerian: "M24 45V16M24 34C10 36 6 26 6 22C16 20 24 26 24 34M24 27C36 28 42 20 42 14C32 13 25 19 24 27M24 16C16 10 21 4 24 2C28 6 31 11 24 16",
  "Wind-up Mouse": `M4 36C10 18 38 16 38 36ZM38 34Q47 34 45 24M26 22V14${oval(21, 10, 4)}${oval(31, 10, 4)}${oval(12, 24, 3)}`,
}));
const SPARKLE = "M24 4Q26 22 44 24Q26 26 24 44Q22 26 4 24Q22 22 24 4Z";

/** The first of those names that has a drawing. */
export function icon(...names) {
  const path = PATHS.get(names.find((name) => PATHS.has(name))) ?? SPARKLE;
  return drawing(".icon", "0 0 48 48", stroke(path, randomFrom(path), 1.3, "rubbed"));
}
