// The turn timer's face. The server keeps the deadline.

import { h } from "../dom.js";

const COUNTDOWN_SECONDS = 10;

export class Clock {
  #ticker;

  constructor(onZero) {
    this.onZero = onZero;
    this.digits = h("b");
    this.element = h("div.clock", { role: "timer", hidden: true }, h("span.fuse"), this.digits);
  }

  hold() {
    clearInterval(this.#ticker);
  }

  stop() {
    this.hold();
    this.element.hidden = true;
  }

  /** A paused clock shows what is left, and stands still. */
  start({ left, allowed }, paused) {
    const deadline = Date.now() + left * 1000;
    const tick = () => {
      const seconds = Math.max(0, (deadline - Date.now()) / 1000);
      this.digits.textContent = Math.ceil(seconds);
      this.element.style.setProperty("--left", seconds / allowed);
      this.element.classList.toggle("warning", seconds < allowed / 2);
      this.element.classList.toggle("countdown", seconds <= COUNTDOWN_SECONDS);
      if (seconds > 0 || paused) return;
      this.stop();
      this.onZero();
    };
    this.stop();
    this.element.hidden = false;
    if (!paused) this.#ticker = setInterval(tick, 200);
    tick();
  }
}
