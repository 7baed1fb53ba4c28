// The standings, and the way into a ranked match.

import { post } from "../api.js";
import { closeButton, dialog, h, titled } from "../dom.js";
import { remember, settings } from "../settings.js";
import { deckIn, deckPicker, form, option, page } from "./forms.js";

export const signed = (gain) => `${gain < 0 ? "−" : "+"}${Math.abs(gain).toFixed(1)}`;

function grid(name, headings, rows) {
  return h("table.grid", { class: name }, h("thead", h("tr", headings.map((text) => h("th", { scope: "col" }, text)))), h("tbody", rows));
}

const row = (classes, ...cells) => h("tr", { class: classes }, cells.map((cell) => h("td", cell)));

function standings(entrants) {
  if (!entrants.length) return h("p.story", "Nobody is on the ladder yet. Before your first match the bots play a few rounds to find their places.");
  const line = ({ name, kind, rating, margin, wins, draws, losses }, place) =>
    row(kind, place + 1, [name, kind === "bot" && h("small.dim", " bot")], [rating.toFixed(1), h("span.dim", ` ± ${margin.toFixed(1)}`)], `${wins}–${draws}–${losses}`);
  return [
    grid("standings", ["", "Entrant", "Rating", "W–D–L"], entrants.map(line)),
    h("p.dim", "Ratings compare these entrants only."),
  ];
}

function history(games) {
  const line = ({ opponent, outcome, rating, gain }) => row(null, outcome, opponent, rating.toFixed(1), signed(gain));
  return games.length > 0 && [h("h3", `The latest games of ${games[0].name}`), grid("history", ["Result", "Against", "Rating", "Change"], games.map(line))];
}

const openMatch = (open) => [
  h("p.note", `${open.name} has a ranked match open, as ${titled(open.class)} against ${open.opponent}, ${open.turn ? `in turn ${open.turn}` : "in the opening"}.`),
  h("a.button.main", { href: `#/match/${open.id}` }, "Carry on"),
];

/** Whether the person gives their open match up, for a new one with the deck just picked. */
function askToConcede(open, hero) {
  return new Promise((answer) => {
    const [notice, carryOn] = openMatch(open);
    const concede = h("button.button", { type: "button", value: "yes", onclick: () => answer(true) }, `Concede, and play ${titled(hero)}`);
    dialog("One ranked match at a time", notice, h("div.row", carryOn, concede, closeButton("Cancel"))).addEventListener("close", () => answer(false));
  });
}

export async function ladderScreen({ menu, show }) {
  const { entrants, games, open } = await post("ladder", { name: settings.name ?? "" });

  async function start(data) {
    const [name, timer] = [data.get("name"), data.has("timer")];
    const { open: unfinished } = await post("ladder", { name });
    if (unfinished) remember({ name });
    if (unfinished && !(await askToConcede(unfinished, data.get("class")))) return;
    const { id } = await post("ladder/matches", { name, timer, ...deckIn(data), concede_open: Boolean(unfinished) });
    remember({ name, timer });
    location.hash = `#/match/${id}`;
  }

  const entry = h(
    "div",
    deckPicker(menu),
    h(
      "div.row",
      h("label.inline", "Your name ", h("input", { name: "name", required: true, maxlength: 80, value: settings.name })),
      option("checkbox", "timer", "on", settings.timer, "Turn timer"),
    ),
    h("p.dim", "You meet the bot nearest to you in rating. There are no hints, and a match counts as a loss until you finish it."),
  );
  show(page("The ladder", open && h("div.row", openMatch(open)), form("Play a ranked match", start, h("div.columns.sheet.chalk", entry, h("div", standings(entrants), history(games))))));
}
