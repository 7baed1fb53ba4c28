// Tooltips, and the game's words explaining themselves.

import { fill, h } from "./dom.js";

const LONG_PRESS_MS = 400;
const contents = new WeakMap();
let glossary = {};
let wordPattern = /$^/;
let pressTimer;
let heldOpen = false;

export function learnWords(words) {
  glossary = words;
  wordPattern = new RegExp(`\\b(${Object.keys(words).join("|")})\\b`, "gi");
}

const wordFor = (text) => Object.keys(glossary).find((word) => word.toLowerCase() === text.toLowerCase());

/** Rules text, with the game's words picked out. */
export const withWords = (text) => text.split(wordPattern).map((part, n) => (n % 2 ? h("b", part) : part));

export function explanations(text) {
  const words = new Set((text.match(wordPattern) ?? []).map(wordFor));
  return [...words].map((word) => h("p.explained", h("b", `${word}:`), " ", glossary[word]));
}

/** `content` is called when the tip is due. */
export function tip(element, content) {
  contents.set(element, content);
  element.dataset.tip = "";
  return element;
}

export const explained = (element, word) => tip(element, () => explanations(word));

export function hideTip() {
  document.getElementById("tip").hidden = true;
}

function showTip(target) {
  const anchor = target.closest?.("[data-tip]");
  const content = anchor && contents.get(anchor)?.();
  if (!content || content.length === 0 || document.querySelector(".dragged")) return hideTip();
  const box = fill(document.getElementById("tip"), content);
  box.hidden = false;
  const { left, right, top, bottom } = anchor.getBoundingClientRect();
  const [width, height, gap] = [box.offsetWidth, box.offsetHeight, 8];
  // On the board it goes to the far side, to leave the lanes and their arrows in sight.
  const beside = anchor.closest(".lanes")?.getBoundingClientRect();
  let x = (left + right - width) / 2;
  let y = top - height - gap > 0 ? top - height - gap : bottom + gap;
  if (beside && beside.right + width < innerWidth + 40) [x, y] = [beside.right + gap, top];
  else if (beside) y = beside.bottom + gap;
  box.style.left = `${Math.max(gap, Math.min(x, innerWidth - width - gap))}px`;
  box.style.top = `${Math.max(gap, Math.min(y, innerHeight - height - gap))}px`;
}

/** A mouse hovers and a keyboard focuses. A finger holds, or taps what has no other use. */
export function watchForTips() {
  addEventListener("pointerover", (event) => event.pointerType !== "touch" && showTip(event.target));
  addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && showTip(target));
  addEventListener("pointerdown", ({ pointerType, target }) => {
    hideTip();
    heldOpen = false;
    if (pointerType !== "touch") return;
    const hold = () => {
      heldOpen = true;
      showTip(target);
    };
    if (target.closest(".playable, .target, [data-swap]")) pressTimer = setTimeout(hold, LONG_PRESS_MS);
    else showTip(target);
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(pressTimer));
  // Lifting the finger after reading a tip is no move.
  addEventListener("click", (event) => heldOpen && event.detail && event.stopPropagation(), true);
  addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());
  addEventListener("keydown", hideTip, true);
}
