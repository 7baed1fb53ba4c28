// The table, for a match and a replay alike. It draws the scene that it is given.

import { icon } from "../art/icons.js";
import { fill, h, svg, titled } from "../dom.js";
import { explained, explanations, hideTip, tip, withWords } from "../tips.js";
import { card, cardTip, cost, describe, minion, slip, withCardTip } from "./cards.js";
import { panel } from "./panel.js";
import { watchPreviews } from "./previews.js";

const PREFIX = { me: "my", them: "their" };
const FOCUS_KEYS = ["source", "spot", "swap"];

function theirCard(face) {
  if (!face) return h("span.back.chalk");
  return withCardTip(h("span.known", { tabindex: 0, class: face.class }, cost(face), face.name), face);
}

const ownCard = (face, n) => h("div.place", card(face, { "data-source": `play ${n}` }));

function slot(side, n, [face, part]) {
  const bonus = part && `+${part[0]}/+${part[1]}`;
  const content = face ? describe(face) : part ? `Spare Part ${bonus}` : "empty";
  const label = `${side === "me" ? "Near" : "Far"} lane ${n + 1}: ${content}`;
  const element = h(
    "button.slot",
    { type: "button", "data-spot": `${PREFIX[side]}${n}`, "aria-label": label },
    face ? minion(face) : h("span.empty.chalk", part && h("span.part", icon("spare_part"), bonus)),
  );
  return tip(element, () => (face ? cardTip(face) : part && explanations("Spare Part")));
}

/** A minion in its lane. The server's preview of its strike also counts what the bell sets off. */
function standing(face, lit, hit) {
  if (!face) return null;
  const fromBell = hit ? hit.damage - face.strike : 0;
  return { ...face, lit, strike: face.strike + fromBell, from_bell: fromBell };
}

const lane = (n, theirs, mine) => [slot("them", n, theirs), h("span.number", n + 1), slot("me", n, mine)];

export class Table {
  #drawn = new WeakMap();

  constructor(kind) {
    this.parts = Object.fromEntries(
      ["status", "buttons", "their-hand", "lanes", "curtain", "prompt", "hand", "lesson", "dig", "extras", "action"].map(
        (name) => [name, h(`div.${name}`)],
      ),
    );
    const { parts } = this;
    this.panels = { them: h("section.panel.them.chalk"), me: h("section.panel.me.chalk") };
    this.log = h("div.log", { role: "log", tabindex: 0, "aria-label": "What has happened" });
    this.beam = h("div.beam", explained(h("span.lamp", icon("lamp")), "Light"));
    this.nextLamp = explained(h("span.lamp.next", icon("lamp")), "Light");
    this.arrows = svg("svg.arrows", { "aria-hidden": "true" });
    this.root = h(
      "div.table",
      { class: kind },
      h("header.bar", h("a.button", { href: "#/", "aria-label": "Back to the yard" }, "‹", h("span.wide", " Yard")), parts.status, parts.buttons),
      this.panels.them,
      h("div.board", parts["their-hand"], h("div.field", this.beam, this.nextLamp, parts.lanes), parts.curtain),
      parts.prompt,
      parts.hand,
      this.panels.me,
      parts.action,
      h("aside.right", parts.lesson, parts.dig, parts.extras, this.log),
      this.arrows,
    );
    watchPreviews(this);
  }

  spot(name) {
    return this.root.querySelector(`[data-spot="${name}"]`);
  }

  source(name) {
    return this.root.querySelector(`[data-source="${name}"]`);
  }

  /** `prospects` is null in the middle of a move. */
  show(scene, prospects = null) {
    const focused = document.activeElement?.dataset ?? {};
    const key = FOCUS_KEYS.find((name) => name in focused);
    const threat = scene.phase === "play" ? (prospects?.threat ?? this.threat) : null;
    Object.assign(this, { scene, prospects, threat });
    hideTip();
    fill(this.arrows);
    this.root.dataset.active = scene.active;
    this.root.classList.toggle("resolving", !prospects);
    this.beam.style.setProperty("--lane", scene.light);
    this.nextLamp.style.setProperty("--lane", scene.next_light);
    this.nextLamp.hidden = scene.next_light === scene.light;
    this.root.style.setProperty("--lanes", scene.me.lanes.length);
    for (const element of this.root.querySelectorAll(".hinted, .aimed, .striking")) {
      element.classList.remove("hinted", "aimed", "striking");
    }
    for (const side of ["them", "me"]) {
      const { lanes, hand, ...owner } = scene[side];
      this.#draw(this.panels[side], panel, side, owner, this.names[side], side === "me" ? threat : null);
    }
    if (!this.parts.lanes.firstChild) fill(this.parts.lanes, scene.me.lanes.map(() => h("div.lane")));
    const hits = { them: prospects?.threat_strikes, me: prospects?.volley };
    for (const [n, element] of [...this.parts.lanes.children].entries()) {
      const face = (side) => standing(scene[side].lanes[n], n === scene.light, hits[side]?.find((hit) => hit.lane === n));
      element.classList.toggle("lit", n === scene.light);
      this.#draw(element, lane, n, ...["them", "me"].map((side) => [face(side), scene[side].parts[n]]));
    }
    this.#draw(this.parts["their-hand"], (faces) => faces.map(theirCard), scene.them.hand);
    this.#draw(this.parts.hand, (faces) => faces.map(ownCard), scene.me.hand);
    this.#showStatus();
    this.#showDig();
    if (key) this.root.querySelector(`[data-${key}="${focused[key]}"]`)?.focus({ preventScroll: true });
  }

  /** Most of the table stays as it is from one step to the next. */
  #draw(element, build, ...data) {
    const text = JSON.stringify(data);
    if (this.#drawn.get(element) !== text) fill(element, build(...data));
    this.#drawn.set(element, text);
  }

  #showStatus() {
    const { turn, yard_rules: rules, me, them } = this.scene;
    const chips = rules.map(titled).map((rule) => explained(h("span.chip", { tabindex: 0 }, rule), rule));
    const held = (me.light_held || them.light_held) && h("span.chip", "Light held");
    fill(this.parts.status, h("b.turn", turn ? `Turn ${turn}` : "Opening"), chips, held, h("span.dim.wide", this.title));
  }

  /** While a choose-one waits, the `dig` moves answer it, and any open dig waits too. */
  #showOptions({ name, options }, isMine) {
    const option = (text, n) =>
      explained(h("button.slip.choice.chalk", { type: "button", "data-source": isMine && `dig ${n}` }, withWords(text)), text);
    fill(this.parts.dig, explained(h("h3", `${name}: choose one`), "Choose one"), h("div.options", options.map(option)));
  }

  #showDig() {
    const { choosing, active } = this.scene;
    if (choosing?.options.length) return this.#showOptions(choosing, active === "me");
    const digs = ["me", "them"].map((side) => {
      const { dig, waiting_digs: waiting } = this.scene[side];
      if (!dig[0] || (this.hasCurtain && !this.scene.turn)) return null;
      const more = waiting.length ? `, and ${waiting.length} more to come` : "";
      const heading = side === "me" ? `Dig: take one${more}` : `${this.names.them} is offered`;
      const options = dig.map((face, n) => slip(face, { "data-source": side === "me" && `dig ${n}` }));
      return [explained(h("h3", heading), "Dig"), h("div.options", options)];
    });
    fill(this.parts.dig, digs);
  }

  say(...content) {
    fill(this.parts.prompt, h("span", content));
  }

  write(lines, { afresh = false } = {}) {
    if (afresh) fill(this.log);
    for (const { text, side, kind, name } of lines) {
      const heading = kind === "turn" && ` · ${name ?? this.names[side]}`;
      this.log.append(h("p", { class: [`of-${side}`, `is-${kind}`] }, text, heading));
    }
    this.log.scrollTop = this.log.scrollHeight;
  }
}
