// The list of replays.

import { get, upload } from "../api.js";
import { h } from "../dom.js";
import { page } from "./forms.js";

function entry({ id, file, saved, fault, players, winner, result, moves, note }) {
  const when = new Date(saved * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  if (fault) return h("li.entry.chalk", h("b", file), h("span.fault", fault));
  const facts = [winner ? `${winner} won` : result.replace("_", " "), `${moves} ${moves === 1 ? "move" : "moves"}`, note, when, file];
  return h("li", h("a.entry.chalk", { href: `#/replay/${id}` }, h("b", players.join(" v ")), h("span.dim", facts.filter(Boolean).join(" · "))));
}

export async function replaysScreen({ show }) {
  const { replays, total, empty } = await get("replays");
  const fault = h("p.fault", { role: "alert" });

  async function onchange({ target }) {
    const [file] = target.files;
    try {
      if (file) location.hash = `#/replay/${(await upload("replays", file)).id}`;
    } catch (error) {
      fault.textContent = `${file.name}: ${error.message}`;
      target.value = "";
    }
  }

  show(
    page(
      "Replays",
      h("label.button.main", h("input", { type: "file", onchange }), "Open a replay file"),
      fault,
      empty.map((folder) => h("p.note", `The folder ${folder} holds no replay. An evaluation keeps some if it is given replays=N.`)),
      replays.length ? h("ul.entries", replays.map(entry)) : h("p.story", "Every match that you finish will be kept here."),
      total > replays.length && h("p.dim", `These are the newest ${replays.length} of ${total}.`),
    ),
  );
}
