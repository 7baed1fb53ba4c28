// Help, and the guided match's lessons.

import { post } from "../api.js";
import { closeButton, dialog, fill, h, toast } from "../dom.js";
import { explanations, withWords } from "../tips.js";
import { KEY_HELP } from "./keyboard.js";

const PARTS = { purr: ".me .purr", threat: ".me .threat", light: ".beam .lamp" };

export function startGuidedMatch() {
  post("guide").then(({ id }) => (location.hash = `#/match/${id}`), (error) => toast(error.message));
}

/** Without a lesson, the last one is taken away. */
export function showLesson(table, lesson) {
  fill(table.parts.lesson, lesson && h("p", withWords(lesson.text)));
  for (const element of table.root.querySelectorAll(".taught")) element.classList.remove("taught");
  if (lesson?.look_at) (table.spot(lesson.look_at) ?? table.root.querySelector(PARTS[lesson.look_at])).classList.add("taught");
}

export function showHelp({ ranked, guided }) {
  const box = dialog(
    "How to play",
    ranked && h("p.fault", "In a ranked match the timer keeps running."),
    h("p", "Bring the other owner to 0 lives. Pick a card and then a lane, or drag it there. At the bell a minion strikes what stands opposite, or else the owner. Hover over anything, or hold a finger on it, to have it explained."),
    explanations("Purr Asleep Bell Light Threat"),
    h("details", h("summary", "Keys"), h("dl.keys", KEY_HELP.map(([keys, meaning]) => [h("dt", keys), h("dd", meaning)]))),
    h("div.row", closeButton("Close"), !ranked && !guided && h("button.button", { type: "button", onclick: startGuidedMatch }, "Play a guided match")),
  );
  box.scrollTop = 0; // the focus has gone to a control at its foot
}
