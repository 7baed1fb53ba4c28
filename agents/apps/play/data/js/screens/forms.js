// What the screens that start something share.

import { portrait } from "../art/portraits.js";
import { fill, h, titled } from "../dom.js";
import { withCardTip } from "../table/cards.js";

const PASTED = "pasted";

export const page = (title, ...content) =>
  h("div.page", h("header.heading", h("a.button", { href: "#/" }, "‹ Yard"), h("h1", title)), content);

export const field = (legend, ...content) => h("fieldset", h("legend", legend), content);

export function option(type, name, value, checked, ...label) {
  return h("label.option.chalk", h("input", { type, name, value, checked }), label);
}

/** `chosen` is checked if it is among the values, and else the first. */
export function radios(name, values, chosen, label = titled) {
  const checked = values.includes(chosen) ? chosen : values[0];
  return h("div.row", values.map((value) => option("radio", name, value, value === checked, label(value))));
}

export const seedField = (hint) =>
  h("label.inline", "Seed ", h("input", { name: "seed", inputmode: "numeric", pattern: "\\s*\\d{1,15}\\s*", placeholder: hint, title: "A whole number" }));

export const seedIn = (data) => (data.get("seed")?.trim() ? Number(data.get("seed")) : null);

/** A form whose refusals appear above its button. `submit` is given the FormData. */
export function form(label, submit, ...content) {
  const fault = h("p.fault", { role: "alert" });
  const button = h("button.button.main", label);
  const onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      await submit(new FormData(event.target));
    } catch (error) {
      fault.textContent = error.message;
    }
    button.disabled = false;
  };
  return h("form", { onsubmit }, content, fault, button);
}

/** The class, then one of its decks or a pasted one. `deckIn` reads the choice. */
export function deckPicker(menu, last = {}) {
  const [decks, contents] = [h("div"), h("div.contents")];
  const paste = h("textarea", { name: "pasted", rows: 6, spellcheck: "false", "aria-label": "A deck, pasted", placeholder: "2 Gutter Scout\n2 Big Sister\n…" }, last.pasted);
  const chosen = (name) => picker.querySelector(`[name=${name}]:checked`).value;

  function showContents() {
    const cards = menu.decks.find(({ name }) => name === chosen("deck"))?.cards;
    const entry = (face) => withCardTip(h("span", { tabindex: 0, class: face.class }, h("b", face.cost), ` ${face.name}`, face.copies > 1 && h("span.dim", ` ×${face.copies}`)), face);
    fill(contents, !cards ? paste : cards.length ? cards.map(entry) : h("span.dim", "A new legal deck, dealt at random."));
  }

  function showDecks() {
    const hero = chosen("class");
    const names = menu.decks.filter((deck) => deck.class === hero).map(({ name }) => name);
    const label = (name) => (name === PASTED ? "Paste one" : name === hero ? "Random" : titled(name.replace(`${hero}_`, "")));
    fill(decks, radios("deck", [...names, PASTED], last.choice, label));
    showContents();
  }

  const heroLabel = (hero) =>
    withCardTip(h("span.hero", { class: hero }, portrait("You", hero), titled(hero), h("small.dim", menu.classes[hero].name)), menu.classes[hero]);
  const picker = h(
    "div.picker",
    { onchange: ({ target }) => ({ class: showDecks, deck: showContents })[target.name]?.() },
    field("Your class", radios("class", Object.keys(menu.classes), last.hero, heroLabel)),
    field("Your deck", decks, contents),
  );
  showDecks();
  return picker;
}

export function deckIn(data) {
  const isPasted = data.get("deck") === PASTED;
  return { deck: data.get(isPasted ? "class" : "deck"), pasted: isPasted ? data.get("pasted") : null };
}

export const pickedIn = (data) => ({ hero: data.get("class"), choice: data.get("deck"), pasted: data.get("pasted") });
