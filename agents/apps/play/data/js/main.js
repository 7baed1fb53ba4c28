// From the address to a screen. Opening an address starts nothing, as any site may link to one.

import { get } from "./api.js";
import { yard } from "./art/yard.js";
import { fill, h } from "./dom.js";
import { campaignScreen } from "./screens/campaign.js";
import { cardsScreen } from "./screens/cards.js";
import { homeScreen } from "./screens/home.js";
import { ladderScreen } from "./screens/ladder.js";
import { matchScreen } from "./screens/match.js";
import { replaysScreen } from "./screens/replays.js";
import { setupScreen } from "./screens/setup.js";
import { viewerScreen } from "./screens/viewer.js";
import { hideTip, learnWords, watchForTips } from "./tips.js";

const SCREENS = new Map([
  ["new", setupScreen],
  ["cards", cardsScreen],
  ["ladder", ladderScreen],
  ["match", matchScreen],
  ["replays", replaysScreen],
  ["replay", viewerScreen],
  ["campaign", campaignScreen],
]);
let visit;

async function route() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [, name, key, ...rest] = location.hash.split("/");
  const show = (...content) => {
    if (signal.aborted) return;
    fill(document.getElementById("screen"), content);
    scrollTo(0, 0);
  };
  hideTip();
  try {
    const menu = await get("menu");
    learnWords(menu.glossary);
    // Encoded afresh, so that an address cannot steer a call to another route.
    const id = encodeURIComponent(decodeURIComponent(key ?? ""));
    await (SCREENS.get(name) ?? homeScreen)({ menu, id, rest, show, signal });
  } catch (error) {
    show(h("div.page", h("p.fault", error.message), h("a.button", { href: "#/" }, "Back to the yard")));
  }
}

document.body.prepend(yard());
watchForTips();
addEventListener("hashchange", route);
route();
