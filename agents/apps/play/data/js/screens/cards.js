// Every card in play, with the player's own first.

import { get } from "../api.js";
import { fill, h, titled } from "../dom.js";
import { slip } from "../table/cards.js";
import { page } from "./forms.js";

function groupOf(face) {
  if (face.origin !== "built-in") return face.origin;
  if (face.token) return "tokens";
  return { item: "key items", power: "class powers" }[face.type] ?? face.class;
}

export async function cardsScreen({ menu, show }) {
  const { cards, settings } = await get("cards");
  const groups = ["new", "changed", "neutral", ...Object.keys(menu.classes), "class powers", "key items", "tokens"];
  const list = h("div.sheet");

  function showList(query) {
    const found = cards.filter((face) => [face.name, face.text, face.class, face.type].join(" ").toLowerCase().includes(query));
    const section = (group) => {
      const faces = found.filter((face) => groupOf(face) === group);
      return faces.length > 0 && [h("h2", `${titled(group)} (${faces.length})`), h("div.catalogue", faces.map((face) => slip(face)))];
    };
    fill(list, found.length ? groups.map(section) : h("p.dim", "No card has those words."));
  }

  const changed = Object.entries(settings).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  const search = h("input", { oninput: ({ target }) => showList(target.value.trim().toLowerCase()) });
  showList("");
  show(page("The cards", h("label.inline", "Find ", search), changed.length > 0 && h("p.note", `Changed settings: ${changed.join(", ")}.`), list));
}
