// A campaign's trail, and the start of a run.

import { get, post } from "../api.js";
import { icon } from "../art/icons.js";
import { portrait } from "../art/portraits.js";
import { closeButton, dialog, h, titled, toast } from "../dom.js";
import { settings } from "../settings.js";
import { explained } from "../tips.js";
import { deckIn, deckPicker, form, page, seedField, seedIn } from "./forms.js";

function stop(encounter, run, meet) {
  const { number, title, opponent, story, says, ending } = encounter;
  const stage = number <= run.cleared ? "cleared" : number === run.cleared + 1 && !run.lost ? "next" : "ahead";
  const rules = encounter.yard_rules.map(titled).map((rule) => explained(h("span.chip", { tabindex: 0 }, rule), rule));
  const label = stage === "cleared" ? "Play again" : run.match ? "Carry on" : `Face ${opponent}`;
  const hero = encounter.class ?? "neutral";
  return h(
    "li.stop.chalk",
    { class: stage },
    h("span.face", { class: hero }, portrait(opponent, hero, { asleep: stage === "cleared" })),
    h(
      "div",
      h("h3", `${number}. ${title}`, stage === "cleared" && h("span.chip.done", "cleared")),
      h("p.dim", `${opponent} · ${encounter.bot} `, rules),
      stage === "next" && [story && h("p", story), says && h("p.says", `“${says}”`), encounter.conditions.map((line) => h("p.note", line))],
      ending && h("p", ending),
    ),
    stage !== "ahead" && !run.lost && h("button.button", { type: "button", class: stage === "next" && "main", onclick: () => meet(number) }, label),
  );
}

function standing({ run, losses, length, seeded }) {
  const hearts = Array.from({ length: losses ?? 0 }, (_, n) => h("span.heart", { class: n >= losses - run.losses && "spent" }, icon("heart")));
  const facts = [`${run.cleared} of ${length} cleared`, seeded && `seed ${run.seed}`, run.best > run.cleared && `best ${run.best}`];
  return h("p.standing", losses && h("span", { role: "img", "aria-label": `${losses - run.losses} tries left` }, hearts), facts.filter(Boolean).join(" · "));
}

export async function campaignScreen({ menu, id, show }) {
  const path = `campaigns/${id}`;

  async function meet(encounter) {
    try {
      location.hash = `#/match/${(await post(`${path}/meet`, { encounter, timer: settings.timer })).id}`;
    } catch (error) {
      toast(error.message);
    }
  }

  function showStart(campaign) {
    const begin = async (data) => showTrail(await post(`${path}/begin`, { ...(campaign.needs_deck && deckIn(data)), seed: seedIn(data) }));
    const terms = [
      campaign.losses && h("p.note", `The run ends after ${campaign.losses} ${campaign.losses > 1 ? "losses" : "loss"}.`),
      campaign.needs_deck && deckPicker(menu),
      campaign.seeded && seedField("any"),
    ];
    const back = campaign.run && h("button.button", { type: "button", onclick: () => showTrail(campaign) }, "Back to the run");
    show(page(campaign.title, back, form("Set out", begin, h("div.sheet.chalk", h("p.story", campaign.story), terms))));
  }

  function showTrail(campaign) {
    const { run, chapters, encounters, ending } = campaign;
    const isOver = run.lost || run.cleared >= campaign.length;
    const restart = h("button.button.main", { type: "button", value: "yes", onclick: () => showStart(campaign) }, "Begin again");
    const ask = () => dialog("Leave this run behind?", run.match && h("p", "Its open match is given up when you set out again."), h("div.row", closeButton("Stay"), restart));
    const trail = chapters.map(({ title, story }, n) => [
      h("h2.chapter", title),
      story && h("p.story", story),
      h("ol.trail", encounters.filter(({ chapter }) => chapter === n + 1).map((encounter) => stop(encounter, run, meet))),
    ]);
    show(
      page(
        campaign.title,
        h("div.row.apart", standing(campaign), isOver ? restart : h("button.button", { type: "button", onclick: ask }, "Begin again")),
        isOver && h("p.story.finale.sheet.chalk", run.lost ? "That was your last try. The run is over." : ending || "You have cleared them all."),
        h("div.sheet", trail),
      ),
    );
    document.querySelector(".stop.next")?.scrollIntoView({ block: "center" });
  }

  const campaign = await get(path);
  (campaign.run ? showTrail : showStart)(campaign);
}
