// What the screens that start something share.

import { portrait } from "../art/portraits.js";
import { fill, h, titled } from "../dom.js";
import { remember, settings } from "../settings.js";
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

/** A form whose refusals appear above its button. `submit` is given the FormData.
 * What is typed in its one-line fields is kept, across reloads too, until it has been accepted. */
export function form(label, submit, ...content) {
  const fault = h("p.fault", { role: "alert" });
  const button = h("button.button.main", label);
  const screen = location.hash;
  const keep = (draft) => remember({ drafts: { ...settings.drafts, [screen]: draft } });
  const onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      await submit(new FormData(element));
      keep(undefined);
    } catch (error) {
      fault.textContent = error.message;
      fault.scrollIntoView({ block: "nearest" });
    }
    button.disabled = false;
  };
  const element = h("form", { onsubmit, oninput: () => fill(fault) }, content, fault, button);
  const typed = [...element.querySelectorAll("input:not([type])")];
  for (const input of typed) {
    input.value = settings.drafts?.[screen]?.[input.name] ?? input.value;
    input.addEventListener("input", () => keep(Object.fromEntries(typed.map(({ name, value }) => [name, value]))));
  }
  return element;
}

/** The bots on offer, and a line about the chosen one. */
export function botPicker(menu, chosen) {
  const about = h("p.about.dim", { "aria-live": "polite" });
  const showAbout = () => (about.textContent = menu.about_bots[choices.querySelector(":checked").value]);
  const choices = h("div", { onchange: showAbout }, radios("bot", menu.bots, chosen, String), about);
  for (const label of choices.querySelectorAll("label")) label.title = menu.about_bots[label.firstChild.value];
  showAbout();
  return choices;
}

/** What a card file has done to the pool, or "" if nothing. */
export function ownCards({ cards }) {
  const counts = ["new", "changed"].filter((origin) => cards[origin]).map((origin) => `${cards[origin]} ${origin}`);
  return counts.length ? `Your own: ${counts.join(", ")}` : "";
}

export const rememberChoices = (changes) => remember({ lastMatch: { ...settings.lastMatch, ...changes } });

/** The class, then one of its decks or a pasted one. It remembers them, and `deckIn` reads them. */
export function deckPicker(menu) {
  const last = settings.lastMatch ?? {};
  const [decks, contents] = [h("div"), h("div.contents")];
  const paste = h("textarea", { name: "pasted", rows: 6, spellcheck: "false", "aria-label": "A deck, pasted", placeholder: "2 Gutter Scout\n2 Big Sister\n…" }, last.pasted);
  const chosen = (name) => picker.querySelector(`[name=${name}]:checked`)?.value;

  function showContents() {
    const cards = menu.decks.find(({ name }) => name === chosen("deck"))?.cards;
    // The style sheet writes the cost, so that a copied list does not pass it off as a count.
    const entry = (face) => withCardTip(h("div", { tabindex: 0, class: face.class, "data-cost": face.cost }, face.name, face.copies > 1 && h("span.dim", ` ×${face.copies}`)), face);
    fill(contents, !cards ? paste : cards.length ? cards.map(entry) : h("span.dim", "A new legal deck, dealt at random."));
  }

  /** A pasted or random deck stays chosen when the class changes. */
  function showDecks(choice) {
    const hero = chosen("class");
    const names = menu.decks.filter((deck) => deck.class === hero).map(({ name }) => name);
    const label = (name) => (name === PASTED ? "Paste one" : name === hero ? "Random" : titled(name.replace(`${hero}_`, "")));
    fill(decks, radios("deck", [...names, PASTED], choice in menu.classes ? hero : choice, label));
    showContents();
  }

  function oninput({ target }) {
    if (target.name === "class") showDecks(chosen("deck"));
    if (target.name === "deck") showContents();
    rememberChoices({ hero: chosen("class"), choice: chosen("deck"), pasted: paste.value });
  }

  const heroLabel = (hero) =>
    withCardTip(h("span.hero", { class: hero }, portrait("You", hero), titled(hero), h("small.dim", menu.classes[hero].name)), menu.classes[hero]);
  const picker = h(
    "div.picker",
    { oninput },
    field("Your class", radios("class", Object.keys(menu.classes), last.hero, heroLabel)),
    field("Your deck", decks, contents, h("a.note", { href: "#/cards" }, "See all the cards. ", ownCards(menu))),
  );
  showDecks(last.choice);
  return picker;
}

export function deckIn(data) {
  const isPasted = data.get("deck") === PASTED;
  return { deck: data.get(isPasted ? "class" : "deck"), pasted: isPasted ? data.get("pasted") : null };
}
