// The first screen.

import { icon } from "../art/icons.js";
import { portrait } from "../art/portraits.js";
import { h } from "../dom.js";

const COLOURS = ["moon", "basement", "yard", "robo"];

const door = (href, colour, picture, title, line) =>
  h("a.door.chalk", { href, class: colour }, picture, h("h2", title), h("p", line));

function progress({ run, length }) {
  if (!run) return `${length} encounters`;
  if (run.lost) return `The last run cleared ${run.cleared} of ${length}`;
  return `${run.cleared} of ${length} cleared`;
}

export function homeScreen({ menu, show }) {
  const campaigns = menu.campaigns.map((campaign, n) => {
    const colour = COLOURS[n % COLOURS.length];
    return door(`#/campaign/${encodeURIComponent(campaign.name)}`, colour, portrait(campaign.title, colour), campaign.title, progress(campaign));
  });
  const unfinished = menu.matches.map(({ id, opponent, turn, title }) =>
    h("a.button", { href: `#/match/${id}` }, `${title || `Against ${opponent}`}, ${turn ? `turn ${turn}` : "opening"}`),
  );
  show(
    h(
      "div.page.home",
      h("h1.logo", "Nine Lives"),
      h("p.motto", "Five lanes, one lamp, and the whole night ahead"),
      h(
        "nav.doors",
        door("#/new", "yard", portrait("Barsik", "yard"), "Play", "One match against any bot"),
        door("#/ladder", "moon", icon("bell"), "Ladder", "Ranked matches and standings"),
        campaigns,
        door("#/replays", "robo", icon("recall_spell"), "Replays", "Watch, review and take over"),
      ),
      unfinished.length > 0 && h("section.unfinished", h("h3", "Carry on"), h("div.row", unfinished)),
    ),
  );
}
