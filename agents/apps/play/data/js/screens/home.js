// The first screen.

import { post } from "../api.js";
import { icon } from "../art/icons.js";
import { portrait } from "../art/portraits.js";
import { closeButton, dialog, h, titled, toast } from "../dom.js";
import { startGuidedMatch } from "../table/guide.js";
import { ownCards } from "./forms.js";

const COLOURS = ["moon", "basement", "yard", "robo"];

const door = (href, colour, picture, title, line) =>
  h("a.door.chalk", { href, class: colour }, picture, h("h2", title), h("p", line));

function progress({ run, length }) {
  if (!run) return `${length} encounters`;
  if (run.lost) return `The last run cleared ${run.cleared} of ${length}`;
  return `${run.cleared} of ${length} cleared`;
}

/** A ranked match or a campaign's would be a loss avoided, so it can only be given up. */
function unfinishedEntry({ id, opponent, turn, title, sides, played_at: playedAt, counts }) {
  const name = title || `Against ${opponent}`;
  const verb = counts ? "Give up" : "Discard";
  const when = new Date(playedAt * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const facts = [title && !title.includes(opponent) && `against ${opponent}`, sides.map((side) => `${titled(side.hero)} ${side.lives}`).join(" v "), turn ? `turn ${turn}` : "opening", when];
  const discard = () => post(`matches/${id}/discard`).then(() => dispatchEvent(new Event("hashchange")), (error) => toast(error.message));
  const yes = h("button.button.main", { type: "button", value: "yes", onclick: discard }, verb);
  const ask = () => dialog(`${verb} this match?`, h("p", `${name}. `, counts ? "It ends as a loss." : "No replay of it is kept."), h("div.row", closeButton("Keep it"), yes));
  return h(
    "li",
    h("a.entry.chalk", { href: `#/match/${id}` }, h("b", name), h("span.dim", facts.filter(Boolean).join(" · "))),
    h("button.button", { type: "button", onclick: ask }, verb),
  );
}

export function homeScreen({ menu, show }) {
  const campaigns = menu.campaigns.map((campaign, n) => {
    const colour = COLOURS[n % COLOURS.length];
    return door(`#/campaign/${encodeURIComponent(campaign.name)}`, colour, portrait(campaign.title, colour), campaign.title, progress(campaign));
  });
  show(
    h(
      "div.page.home",
      h("h1.logo", "Nine Lives"),
      h("p.motto", "Five lanes, one lamp, and the whole night ahead"),
      h("p", h("button.button.main", { type: "button", onclick: startGuidedMatch }, "New here? Play a guided match")),
      h(
        "nav.doors",
        door("#/new", "yard", portrait("Barsik", "yard"), "Play", "One match against any bot"),
        door("#/ladder", "moon", icon("bell"), "Ladder", "Ranked matches and standings"),
        campaigns,
        door("#/replays", "robo", icon("recall_spell"), "Replays", "Watch, review and take over"),
        door("#/cards", "basement", icon("copy"), "Cards", ownCards(menu) || `All ${menu.cards.all} in play`),
      ),
      menu.matches.length > 0 && h("section.unfinished", h("h3", "Carry on"), h("ul.entries", menu.matches.map(unfinishedEntry))),
    ),
  );
}
