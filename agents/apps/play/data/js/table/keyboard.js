// The whole game by keyboard. Keys go by their place, so any layout has them.

import { isGameKey } from "../dom.js";

const numbered = (prefix, keys) => [...keys].map((key, n) => [`${prefix}${n}`, key]);
const SOURCE_KEYS = new Map([
  ...numbered("play ", "12345678"),
  ...numbered("item ", "ZXC"),
  ...numbered("dig ", "ASD"),
  ["power", "P"],
  ["bell", "B"],
  ["mulligan", "B"],
]);
const TARGET_KEYS = new Map([...numbered("my", "12345"), ...numbered("their", "QWERT"), ["me", "M"], ["them", "O"]]);
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
export const KEY_HELP = [
  ["1 to 8", "pick up a card; in the mulligan, mark it"],
  ["Z X C, P", "pick up an item, the power"],
  ["1 to 5, Q to T", "put it on your lanes, on theirs"],
  ["M, O", "aim at me, at the opponent"],
  ["A S D", "take from a dig or the item offer; choose an option"],
  ["B", "ring the bell; end the mulligan"],
  ["Arrows, Enter", "walk through what is lit, and take it"],
  ["Tab", "visit everything, with its tip and preview"],
  ["Esc", "put it back"],
  ["H", "hint"],
];

/** Writes each live key on its element, where the style sheet shows it. */
function labelKeys(root) {
  for (const element of root.querySelectorAll("[data-key]")) delete element.dataset.key;
  const taken = new Set();
  const label = (element, key) => {
    if (!taken.has(key)) element.dataset.key = key;
    taken.add(key);
  };
  for (const element of root.querySelectorAll(".target")) label(element, TARGET_KEYS.get(element.dataset.spot));
  for (const element of root.querySelectorAll("[data-swap]")) label(element, `${Number(element.dataset.swap) + 1}`);
  for (const element of root.querySelectorAll(".playable")) label(element, SOURCE_KEYS.get(element.dataset.source));
}

export function watchKeyboard(picker, { onHint, onHelp }, signal) {
  const { root } = picker.table;
  picker.onRefresh = () => labelKeys(root);
  root.addEventListener("pointerdown", () => root.classList.remove("by-keys"));
  // A card picked up by keyboard hands the focus to its first target.
  root.addEventListener("click", ({ detail }) => detail === 0 && root.querySelector(".target")?.focus());

  addEventListener("keydown", (event) => {
    if (!isGameKey(event) || (event.repeat && !(event.key in ARROWS))) return;
    root.classList.add("by-keys");
    const key = /^(?:Key|Digit|Numpad)(.)$/.exec(event.code)?.[1];
    const element = key && root.querySelector(`[data-key="${key}"]`);
    if (element) {
      element.focus();
      element.click();
    } else if (event.key in ARROWS && event.target !== picker.table.log) {
      const lit = [...root.querySelectorAll(root.querySelector(".target") ? ".target" : ".playable, [data-swap]")];
      lit.at((lit.indexOf(document.activeElement) + ARROWS[event.key]) % lit.length)?.focus();
    } else if (event.key === "Escape") picker.select(null);
    else if (key === "H") onHint();
    else if (event.key === "?") onHelp();
    else return;
    event.preventDefault();
  }, { signal });
}
