// An owner's panel: lives, Threat, purr, piles, traps, the power and the plank.

import { icon } from "../art/icons.js";
import { portrait } from "../art/portraits.js";
import { h, titled } from "../dom.js";
import { explained, explanations, tip } from "../tips.js";
import { art, cost, describe, grantNotes, withCardTip } from "./cards.js";

function pile(title, names) {
  const copies = new Map();
  for (const name of names) copies.set(name, (copies.get(name) ?? 0) + 1);
  const entries = [...copies].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  return [h("h3", title), h("p", entries.join(", ") || "Nothing to see.")];
}

function purr(player) {
  const pips = Array.from({ length: Math.min(Math.max(player.purr, player.max_purr), 10) }, (_, n) =>
    h("i.pip", { class: n < player.purr && "full" }),
  );
  return explained(h("div.purr", h("span", `Purr ${player.purr}/${player.max_purr}`), pips), "Purr");
}

function counts(player) {
  const count = (label, number) => h("span", { tabindex: 0, class: label.toLowerCase() }, `${label} `, h("b", number));
  return h(
    "div.counts",
    tip(count("Deck", player.deck_size), () => [pile("Left in the deck", player.deck), explanations("Fatigue")]),
    tip(count("Wake", player.wake), () => [pile("The fallen", player.fallen), explanations("Wake")]),
    player.fatigue > 0 && explained(count("Fatigue", player.fatigue), "Fatigue"),
  );
}

function traps(player) {
  const hidden = player.traps.filter((trap) => !trap).length;
  const chip = (label) => h("span.trap", { tabindex: 0 }, icon("trap"), label);
  return h(
    "div.traps",
    hidden > 0 && explained(chip(`${hidden} ${hidden > 1 ? "traps" : "trap"}`), "Trap"),
    player.traps.map((trap) => trap && withCardTip(chip(trap.name), trap)),
  );
}

/** What the owner has beyond lives: armour, keywords, what auras add, and granted abilities. */
function traits(player) {
  const chip = (text) => h("span.trait", { tabindex: 0 }, text);
  const words = [player.armour > 0 && `Armour ${player.armour}`, ...player.keywords, ...player.modifiers].filter(Boolean);
  const granted = grantNotes(player).map((note, n) =>
    tip(chip(`+${player.grants[n].from}`), () => [h("p", note), explanations(note)]),
  );
  return h("div.traits", words.map((word) => explained(chip(word), word)), granted);
}

function tool(face, source, classes) {
  const attributes = { type: "button", "data-source": source, "aria-label": describe(face), class: classes };
  return withCardTip(h("button.tool", attributes, cost(face), art(face), h("span.name", face.name)), face);
}

export function panel(side, player, name, threat) {
  const source = (text) => (side === "me" ? text : null);
  const armour = player.armour ? `, ${player.armour} armour` : "";
  const owner = h(
    "button.owner",
    { type: "button", "data-spot": side, class: player.class, "aria-label": `${name}, ${player.lives} lives${armour}` },
    portrait(name, player.class),
    h("span.who", h("span.name", name), h("span.dim", titled(player.class))),
    h("span.lives", icon("heart"), h("b", player.lives)),
  );
  const items = player.items.map((item, n) => tool(item, source(`item ${n}`)));
  const tone = threat >= player.lives ? "deadly" : threat > 0 && "some";
  return [
    owner,
    threat != null && explained(h("div.threat", { tabindex: 0, class: tone }, "Threat ", h("b", threat)), "Threat"),
    purr(player),
    counts(player),
    traits(player),
    traps(player),
    h(
      "div.tools",
      tool(player.power, source("power"), ["power", player.class, player.power_used && "spent"]),
      explained(h("div.plank", items.length ? items : h("span.dim", "empty plank")), "Plank"),
    ),
  ];
}
