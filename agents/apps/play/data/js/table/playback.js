// Playing a move's steps out on the table.

import { centre, h } from "../dom.js";
import { remember, settings } from "../settings.js";
import { card } from "./cards.js";

const PACES = { steady: 1, quick: 0.45, instant: 0 };
const HURRIED = 0.15;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function paceButton() {
  const names = Object.keys(PACES);
  const button = h("button.button.pace", { type: "button", title: "How fast moves play out" }, `Pace: ${settings.pace}`);
  button.addEventListener("click", () => {
    remember({ pace: names[(names.indexOf(settings.pace) + 1) % names.length] });
    button.textContent = `Pace: ${settings.pace}`;
  });
  return button;
}

export class Playback {
  #hurried = false;
  #run = 0;

  constructor(table) {
    this.table = table;
    table.root.addEventListener("pointerdown", () => (this.#hurried = true));
  }

  #time(ms) {
    return ms * Math.min(PACES[settings.pace] ?? 1, this.#hurried ? HURRIED : 1);
  }

  async #wait(ms) {
    await new Promise((done) => setTimeout(done, this.#time(ms)));
  }

  #animate(element, frames, ms) {
    if (!calm.matches) element?.animate(frames, { duration: this.#time(ms), easing: "ease-out" });
  }

  async #spotlight(face, caption) {
    const shown = h("div.spotlight", h("p", caption), card(face, { tabindex: -1 }));
    this.table.root.append(shown);
    this.#animate(shown, { opacity: [0, 1], scale: [0.7, 1] }, 180);
    await this.#wait(1000);
    shown.remove();
  }

  async #lunge({ source, aims }) {
    const striker = this.table.spot(source).firstChild;
    const from = centre(striker);
    const opposite = this.table.spot(source.replace(/my|their/, (side) => (side === "my" ? "their" : "my")));
    const to = centre(aims.length > 1 ? opposite : this.table.spot(aims[0]));
    const reach = `${(to.x - from.x) * 0.7}px ${(to.y - from.y) * 0.7}px`;
    striker.classList.add("striking");
    this.#animate(striker, { translate: ["0 0", reach, "0 0"] }, 420);
    await this.#wait(400);
  }

  #float({ spot, text, tone }) {
    const element = this.table.spot(spot);
    if (tone === "new") this.#animate(element.firstChild, { scale: [1.3, 1], opacity: [0, 1] }, 260);
    if (tone === "hurt") this.#animate(element, { translate: ["-5px", "5px", "-3px", "0"] }, 260);
    if (!text) return;
    const { x, y } = centre(element);
    const mark = h("span.float", { class: tone }, text);
    Object.assign(mark.style, { left: `${x}px`, top: `${y}px` });
    this.table.root.append(mark);
    this.#animate(mark, { marginTop: ["0", "-26px", "-34px"], opacity: [1, 1, 0] }, 950);
    setTimeout(() => mark.remove(), this.#time(900));
  }

  /** What comes before the scene changes. */
  async #windUp(step) {
    const { table } = this;
    if (step.kind === "bell") this.#animate(table.root.querySelector(".bell .icon"), { rotate: ["0deg", "22deg", "-18deg", "10deg", "0deg"] }, 500);
    if (step.kind === "effect" && step.source) this.#animate(table.spot(step.source), { scale: [1, 1.1, 1] }, 300);
    if (step.card && step.side === "them") {
      for (const aim of step.aims) table.spot(aim).classList.add("aimed");
      await this.#spotlight(step.card, table.names.them);
    }
    if (step.trap) await this.#spotlight(step.trap, "Trap!");
    if (step.kind === "strike") await this.#lunge(step);
    const gone = step.marks.filter(({ tone }) => tone === "gone");
    for (const { spot } of gone) this.#animate(table.spot(spot).firstChild, { opacity: [1, 0], rotate: ["0deg", "9deg"], scale: [1, 0.8] }, 300);
    if (gone.length) await this.#wait(260);
  }

  stop() {
    this.#run++;
  }

  /** False if it was stopped, or overtaken by another. */
  async play(steps) {
    const run = ++this.#run;
    this.#hurried = false;
    if (!this.#time(1) && steps.length) {
      this.table.write(steps.flatMap(({ lines }) => lines));
      this.table.show(steps.at(-1).scene);
      return true;
    }
    for (const [index, step] of steps.entries()) {
      this.table.write(step.lines);
      this.table.say(step.lines.map(({ text }) => text).join(" "));
      await this.#windUp(step);
      if (run !== this.#run) return false;
      this.table.show(step.scene);
      for (const mark of step.marks) this.#float(mark);
      const isMine = step.scene.active === "me";
      if (!isMine || index < steps.length - 1) await this.#wait(isMine && step.kind === "move" ? 180 : 380);
      if (run !== this.#run) return false;
    }
    return true;
  }
}
