// A face for any name, so that a designer's new card has one too.

import { box, drawing, oval, randomFrom, star, stroke } from "./chalk.js";

/** The path and its mirror image. It may hold only commands that take x, y pairs. */
function mirrored(path) {
  let count = 0;
  return path + path.replace(/-?\d*\.?\d+/g, (n) => (count++ % 2 ? n : 100 - n));
}

function head(kind, random) {
  const [cheek, ear] = [random.between(10, 22), random.between(3, 13)];
  if (kind === "rodent") return `M50 74L27 44Q28 22 50 23Q72 22 73 44Z${oval(23, 19, 12)}${oval(77, 19, 12)}`;
  if (kind === "ghost") return "M23 76L25 30L25 8L40 19Q50 16 60 19L75 8L75 30L77 76L68 68L59 76L50 68L41 76L32 68Z";
  if (kind === "robo") return `M22 26L25 ${ear}L40 24L60 24L75 ${ear}L78 26L79 68L21 68Z`;
  const right = random() < 0.25 ? `L70 ${ear + 6}L72 ${ear + 13}L78 ${ear + 4}` : `L77 ${ear}`;
  return `M25 33L23 ${ear}L41 21Q50 18 59 21${right}L75 33C${100 - cheek} 56 72 71 50 71C28 71 ${cheek} 56 25 33Z`;
}

const EYES = [
  mirrored("M31 43Q37 35 44 43Q37 49 31 43M38 40L38 45"),
  oval(37, 42, 5.5) + oval(63, 42, 5.5) + mirrored("M38 41L38 44"),
  mirrored("M30 37L44 42M33 40Q36 49 43 43M38 41L38 44"),
  mirrored("M37 39L37 46"),
  `${oval(37, 42, 5)}M37 41L37 44M57 43Q63 37 69 43`,
  mirrored("M31 41L44 41M32 41Q37 49 43 41M39 41L39 44"),
];
const SHUT_EYES = mirrored("M31 42Q37 48 44 42");
const MOUTHS = [
  mirrored("M50 55Q46 63 40 58"),
  mirrored("M50 55L50 58L43 62"),
  mirrored("M50 55Q46 61 39 57M43 60L45 65L47 59"),
  `${mirrored("M50 55Q46 61 41 57")}M46 60Q50 70 54 60`,
];
const COATS = ["M43 23L45 31M50 22L50 32M57 23L55 31", mirrored("M28 16L30 26L36 22"), "M60 28L68 36M68 28L60 36", ""];
const EXTRAS = {
  neutral: ["M50 73L37 67L37 79ZM50 73L63 67L63 79Z", `M34 70Q50 77 66 70${oval(50, 77, 3)}`, ""],
  yard: ["M29 67Q50 76 71 67L50 82Z", "M34 22Q50 2 66 22ZM64 22L86 25", "M56 62L84 70M78 64L88 62M80 69L86 78"],
  robo: [`M50 24L50 11${oval(50, 7, 3.5)}`, `${box(14, 38, 7, 12)}${box(79, 38, 7, 12)}M45 22L52 14L48 12L55 3`],
  basement: [`${box(46, 10, 8, 10)}M50 8Q45 4 50 -2Q55 4 50 8`, oval(50, 6, 15, 4), "M90 0L90 20M84 21L96 27M96 21L84 27"],
  moon: [`M52 23Q42 29 53 35Q48 29 52 23${star(90, 18, 5)}${star(9, 28, 3)}`, `M12 4Q-2 16 16 24Q7 15 12 4${star(90, 26, 4)}`],
};
const WALL = `${box(14, 60, 72, 20)}M14 70H86M38 60V70M62 60V70M26 70V80M50 70V80M74 70V80`;

function kindOf(name, cardClass) {
  if (/\b(rats?|mouse)$/i.test(name) || /\brat king/i.test(name)) return "rodent";
  return /ghost|spectre|wisp|hush/i.test(name) ? "ghost" : cardClass;
}

export function portrait(name, cardClass, { asleep = false, wall = false } = {}) {
  const random = randomFrom(name);
  const kind = kindOf(name, cardClass);
  const droop = random.between(-4, 4);
  const eyes = random.pick(EYES);
  const parts = [
    [head(kind, random), "rubbed"],
    [random.pick(COATS), "faint"],
    [random.pick(EXTRAS[kind] ?? [""]), "white"],
    [kind === "rodent" ? oval(50, 70, 3) : `M47 51L53 51L50 55Z${random.pick(MOUTHS)}`, "white"],
    [mirrored(`M30 53L7 ${49 + droop}M30 58L9 ${62 + droop}`), "white faint"],
    [asleep ? SHUT_EYES : eyes, "white"],
    [wall ? WALL : "", "solid"],
  ];
  const strokes = parts.map(([path, classes]) => path && stroke(path, random, 1.8, classes));
  return drawing(".portrait", "0 -3 100 86", strokes);
}
