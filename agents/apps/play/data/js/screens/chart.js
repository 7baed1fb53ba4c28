// The chance of winning over a replay. A click goes to that point.

import { svg } from "../dom.js";

const [WIDTH, HEIGHT, MARGIN, LEFT] = [280, 100, 7, 30];
const SPAN = WIDTH - LEFT - MARGIN;

/** `chances` are from 0 to 1, one for each point. */
export function chart(chances, mistakes, ply, goTo) {
  const last = Math.max(chances.length - 1, 1);
  const x = (at) => LEFT + (at / last) * SPAN;
  const y = (chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  const line = chances.map((chance, at) => `${x(at)},${y(chance)}`).join(" ");

  function onclick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    goTo(Math.round(((((clientX - left) / width) * WIDTH - LEFT) / SPAN) * last));
  }

  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The chance of winning, move by move", onclick },
    svg("path.axis", { d: [0, 0.5, 1].map((chance) => `M${x(0)} ${y(chance)}H${x(last)}`).join("") }),
    [1, 0.5, 0].map((chance) => svg("text", { x: LEFT - 4, y: y(chance) + 3 }, `${chance * 100}%`)),
    svg("polygon.area", { points: `${x(0)},${y(0.5)} ${line} ${x(last)},${y(0.5)}` }),
    svg("polyline.line", { points: line }),
    svg("path.cursor", { d: `M${x(ply)} 0V${HEIGHT}` }),
    mistakes.map((mistake) => svg("circle.mistake", { cx: x(mistake.ply), cy: y(chances[mistake.ply]), r: 4 })),
  );
}
