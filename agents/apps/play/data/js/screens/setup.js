// Choosing a match.

import { post } from "../api.js";
import { h, titled } from "../dom.js";
import { remember, settings } from "../settings.js";
import { explained } from "../tips.js";
import { botPicker, deckIn, deckPicker, field, form, option, page, radios, rememberChoices, seedField, seedIn } from "./forms.js";

const FIRST = { toss: "Toss", me: "You", them: "The bot" };

const termsIn = (data) => ({
  bot: data.get("bot"),
  style: data.get("style") ?? "plain",
  their_deck: data.get("their_deck"),
  yard_rules: data.getAll("yard_rules"),
  first: data.get("first"),
});

export function setupScreen({ menu, show }) {
  const last = settings.lastMatch ?? {};

  async function start(data) {
    const { id } = await post("matches", { ...termsIn(data), ...deckIn(data), timer: data.has("timer"), seed: seedIn(data) });
    location.hash = `#/match/${id}`;
  }

  function onchange({ target }) {
    showStyle();
    const data = new FormData(target.form);
    rememberChoices(termsIn(data));
    remember({ timer: data.has("timer") });
  }

  /** A disabled field is not sent, so a bot with no styles plays plain. */
  function showStyle() {
    styles.disabled = !menu.styled_bots.includes(opponent.querySelector("[name=bot]:checked").value);
    aboutStyle.textContent = styles.disabled ? "This bot has one style only." : menu.styles[styles.querySelector(":checked").value];
  }

  const theirDecks = [
    menu.decks.some(({ cards }) => cards.length) && ["starter", "Any starter deck"],
    ["random", "A random deck of any class"],
    ...menu.decks.map(({ name, cards }) => [name, titled(cards.length ? name : `${name}, random`)]),
  ].filter(Boolean);
  const rule = (name) => explained(option("checkbox", "yard_rules", name, last.yard_rules?.includes(name), titled(name)), titled(name));
  const aboutStyle = h("p.about.dim");
  const styles = field("Its style", radios("style", Object.keys(menu.styles), last.style), aboutStyle);
  const opponent = h(
    "div",
    { onchange },
    field("Against", botPicker(menu, last.bot)),
    styles,
    h("label.inline", "Its deck ", h("select", { name: "their_deck" }, theirDecks.map(([value, label]) => h("option", { value, selected: value === last.their_deck }, label)))),
    field("Yard rules", h("div.row", menu.yard_rules.map(rule))),
    field("Who starts", radios("first", Object.keys(FIRST), last.first, (who) => FIRST[who])),
    h("div.row", option("checkbox", "timer", "on", settings.timer, "Turn timer"), seedField("any")),
  );
  showStyle();
  show(page("A new match", form("Into the yard", start, h("div.columns.sheet.chalk", deckPicker(menu), opponent))));
}
