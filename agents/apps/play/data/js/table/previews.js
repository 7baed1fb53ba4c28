// Arrows for the strikes that the server foresees: the enemy's next volley, and the bell's.

import { centre, fill, svg } from "../dom.js";

function arrow(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = { x: from.x + dx / 2 - dy * 0.18, y: from.y + dy / 2 + dx * 0.18 };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const along = (length, turn) => `${to.x - length * Math.cos(angle + turn)} ${to.y - length * Math.sin(angle + turn)}`;
  const [start, tip] = [`${from.x} ${from.y + Math.sign(dy) * 50}`, along(24, 0)];
  return [
    svg("path", { d: `M${start}Q${bend.x} ${bend.y} ${tip}` }),
    svg("path.head", { d: `M${along(38, 0.25)}L${tip}L${along(38, -0.25)}` }),
  ];
}

function draw(table, strikes, prefix, felled = []) {
  const totals = new Map();
  const aimAt = (target) => centre(table.spot(target).querySelector(".portrait") ?? table.spot(target));
  const arrows = strikes.map(({ lane, target, damage }) => {
    totals.set(target, (totals.get(target) ?? 0) + damage);
    return arrow(centre(table.spot(prefix + lane)), aimAt(target));
  });
  const labels = [...totals].map(([target, damage]) => {
    const { x, y } = aimAt(target);
    return svg("text", { x, y: y + 9, "data-hit": target }, `-${damage}${felled.includes(target) ? " ×" : ""}`);
  });
  fill(table.arrows, svg("g", { class: prefix }, arrows, labels));
}

export function watchPreviews(table) {
  const preview = ({ target }) => {
    const { prospects } = table;
    const spot = target.closest("[data-spot]")?.dataset.spot ?? "";
    if (!prospects || table.root.classList.contains("aiming")) return fill(table.arrows);
    if (target.closest(".bell")) return draw(table, prospects.volley, "my", prospects.felled);
    const strikes = prospects.threat_strikes.filter(({ lane }) => target.closest(".threat") || spot === `their${lane}`);
    draw(table, strikes, "their");
  };
  table.root.addEventListener("pointerover", preview);
  table.root.addEventListener("focusin", preview);
}
