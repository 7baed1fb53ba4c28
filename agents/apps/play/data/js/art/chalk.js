// Lines as a hand would draw them. The same seed always gives the same wobble.

import { svg } from "../dom.js";

export function randomFrom(seed) {
  let state = 2166136261;
  for (const letter of seed) state = Math.imul(state ^ letter.codePointAt(0), 16777619);
  const random = () => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 1013904223;
    return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
  };
  random.pick = (options) => options[Math.floor(random() * options.length)];
  random.between = (low, high) => low + random() * (high - low);
  return random;
}

/** Draws an SVG path twice over, a little off each time. It may hold no arcs. */
export function stroke(path, random, wobble, classes = "") {
  const shaken = () => path.replace(/-?\d*\.?\d+/g, (n) => ` ${(+n + (random() - 0.5) * wobble).toFixed(1)}`);
  return svg(
    "g",
    { class: classes.split(" ") },
    svg("path", { d: shaken() }),
    svg("path.again", { d: shaken() }),
  );
}

export function oval(x, y, across, down = across) {
  const [a, d] = [across * 1.33, down];
  return `M${x} ${y - d}C${x + a} ${y - d} ${x + a} ${y + d} ${x} ${y + d}C${x - a} ${y + d} ${x - a} ${y - d} ${x} ${y - d}`;
}

export const box = (x, y, width, height) => `M${x} ${y}H${x + width}V${y + height}H${x}Z`;
export const star = (x, y, r) => `M${x - r} ${y}H${x + r}M${x} ${y - r}V${y + r}`;

export const drawing = (spec, viewBox, ...strokes) =>
  svg(`svg.drawing${spec}`, { viewBox, "aria-hidden": "true" }, strokes);
