// Cards, minions and their tooltips. Every number and word comes from the server.

import { icon } from "../art/icons.js";
import { portrait } from "../art/portraits.js";
import { h, titled } from "../dom.js";
import { explanations, tip, withWords } from "../tips.js";

const signed = (number) => (number < 0 ? `${number}` : `+${number}`);
const against = (now, printed) => (now > printed ? "raised" : now < printed ? "lowered" : null);

export function art(face) {
  if (face.type !== "minion") return icon(["item", "power"].includes(face.type) && face.name, face.type, face.verb);
  return portrait(face.name, face.class, { asleep: face.asleep, wall: face.printed[0] === 0 });
}

export const grantNotes = ({ grants = [] }) => grants.map(({ from, text, note }) => `From ${from}: ${text} ${note}`.trim());

/** What is left of a strike without what Neighbours, the light and the bell's effects add. */
const ownAttack = (face) => face.strike - face.from_neighbours - face.from_light - (face.from_bell ?? 0);

function notes(face) {
  const fromAuras = [
    (face.aura_attack || face.aura_health) && `${signed(face.aura_attack)}/${signed(face.aura_health)}`,
    ...(face.aura_keywords ?? []),
  ].filter(Boolean);
  const strikeParts = [
    `${ownAttack(face)} of its own`,
    face.from_neighbours && `${face.from_neighbours} from Neighbours`,
    face.from_light && `${face.from_light} from the light${face.lit ? "" : ", which will be here by then"}`,
    face.from_bell && `${signed(face.from_bell)} from effects before it strikes`,
  ].filter(Boolean);
  return [
    face.cost !== face.printed_cost && `Costs ${face.cost} now, in place of ${face.printed_cost}.`,
    face.charge > 0 && `It has gained ${face.charge} Charge.`,
    face.buff && `It has gained ${face.buff} in hand.`,
    face.twin && "An Echo twin: it will not come back.",
    face.known && "Both players know this card.",
    strikeParts.length > 1 && `Next strikes for ${face.strike}: ${strikeParts.join(", ")}.`,
    face.lit && !face.from_light && face.strike > 0 && "The light will have moved on before it strikes.",
    face.passing_attack && `${signed(face.passing_attack)} attack until end of turn.`,
    face.health < face.full_health && `Health ${face.health} of ${face.full_health}.`,
    face.gained?.length && `Has gained ${face.gained.join(", ")}.`,
    face.lost?.length && `No longer has ${face.lost.join(", ")}.`,
    fromAuras.length && `From an aura: ${fromAuras.join(", ")}.`,
    ...grantNotes(face),
    face.spent?.length && "Its once-a-turn ability has been used.",
    face.silenced && "Under silence.",
    face.asleep && (face.deep_sleep ? "Asleep, and through its owner's next turn too." : "Asleep."),
  ].filter(Boolean);
}

export function cardTip(face) {
  const kind = face.class === "neutral" ? face.type : `${face.class} ${face.type}`;
  const facts = [titled(kind), `cost ${face.printed_cost}`, face.printed?.join("/")];
  const lines = notes(face);
  return [
    h("h3", { class: face.class }, face.name),
    h("p.dim", facts.filter(Boolean).join(" · ")),
    face.text && h("p", { class: face.silenced && "struck" }, withWords(face.text)),
    lines.map((line) => h("p.note", line)),
    explanations([face.text, ...lines].join(" ")),
  ];
}

export const withCardTip = (element, face) => tip(element, () => cardTip(face));

export function describe(face) {
  const stats = face.printed && `${face.strike ?? face.attack} attack, ${face.health} health`;
  const facts = [face.name, `cost ${face.cost}`, stats].filter(Boolean).join(", ");
  return [`${facts}.`, face.text, ...notes(face)].join(" ");
}

export const cost = (face) =>
  face.type !== "item" && h("span.cost.ring", { class: against(face.printed_cost, face.cost) }, face.cost);

export function card(face, attributes = {}) {
  const gains = [face.charge > 0 && `Charge +${face.charge}`, face.buff].filter(Boolean);
  const element = h(
    "button.card.chalk",
    { type: "button", "aria-label": describe(face), ...attributes, class: [face.class, face.text.length > 70 && "wordy"] },
    cost(face),
    gains.length > 0 && h("span.charge", gains.join(", ")),
    art(face),
    h("span.name", face.name),
    h("span.text", withWords(face.text)),
    face.printed && h("span.attack.ring", { class: against(face.attack, face.printed[0]) }, face.attack),
    face.printed && h("span.health.ring", { class: against(face.health, face.printed[1]) }, face.health),
  );
  return withCardTip(element, face);
}

/** A card in one line, for digs and lists. */
export function slip(face, attributes = {}) {
  const element = h(
    "button.slip.chalk",
    { type: "button", "aria-label": describe(face), ...attributes, class: face.class },
    cost(face),
    h("span.name", face.name),
    face.printed && h("span.stats", `${face.attack}/${face.health}`),
    h("span.text", withWords(face.text)),
  );
  return withCardTip(element, face);
}

export function minion(face) {
  const standing = face.silenced ? ["Silenced"] : (face.text.match(/Aura|Farewell Gift|Spell Damage \+\d+/g) ?? []);
  const granted = face.grants.filter((grant) => !grant.is_boon).map((grant) => `+${grant.from}`);
  const attackTone = face.from_neighbours ? "neighboured" : face.from_light ? "lit" : against(face.strike, face.printed[0]);
  const healthTone = face.health < face.full_health ? "lowered" : against(face.health, face.printed[1]);
  return h(
    "span.minion.chalk",
    { class: [face.class, face.asleep && "asleep"] },
    face.asleep && h("span.snore", face.deep_sleep ? "zzZZ" : "zZ"),
    art(face),
    h("span.name", face.name),
    h("span.words", [...face.keywords, ...standing, ...granted].join(" · ")),
    h("span.attack.ring", { class: attackTone }, face.strike),
    h("span.health.ring", { class: healthTone }, face.health),
  );
}
