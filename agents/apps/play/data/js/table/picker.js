// From clicks to one of the server's legal moves: pick up a source, then put it on a target.

import { fill, h, toast } from "../dom.js";
import { withWords } from "../tips.js";
import { card, cardTip } from "./cards.js";

const AT_ONE_CLICK = /^(dig|bell)/;

export class Picker {
  moves = [];
  selected = null;
  #swapped = new Set();
  #byFinger = false;
  #isGuided = false;

  constructor(table, onMove) {
    this.table = table;
    this.onMove = onMove;
    table.hasCurtain = true;
    table.root.addEventListener("pointerdown", ({ pointerType }) => (this.#byFinger = pointerType !== "mouse"));
    table.root.addEventListener("keydown", () => (this.#byFinger = false));
    table.root.addEventListener("click", ({ target }) => {
      const { source, swap } = target.closest("[data-source], [data-swap]")?.dataset ?? {};
      if (swap) this.#toggleSwap(Number(swap));
      else if (source) this.pick(source);
      else if (target.closest(".reading .main")) this.onMove(this.from(this.selected)[0].move);
      else if (target.closest(".board, .owner") && !this.#isReading) this.drop(target);
      else if (!target.closest(".bar")) this.select(null);
    });
  }

  open(prospects) {
    this.#isGuided = Boolean(prospects.guided);
    this.moves = prospects.moves;
    this.selected = this.from("choose").length ? "choose" : null;
    if (this.selected) this.table.spot(this.table.scene.choosing.aim)?.classList.add("aimed");
    this.#swapped.clear();
    this.#drawCurtain();
    this.#refresh();
  }

  close() {
    this.moves = [];
    this.selected = null;
    fill(this.table.parts.curtain);
    this.#refresh();
  }

  from(source) {
    return this.moves.filter((move) => move.source === source);
  }

  pick(source) {
    const moves = this.from(source);
    if (!moves.length) {
      if (this.moves.length) toast(`${this.table.prospects.refusals[source] ?? "not now"}.`);
    } else if (source === "mulligan") {
      const wanted = [...this.#swapped].sort().join();
      this.onMove(moves.find(({ swap }) => swap.join() === wanted).move);
    } else if (this.#byFinger && this.table.scene.turn && !moves[0].target && source !== "bell") {
      this.#read(source);
    } else if (AT_ONE_CLICK.test(source) || (source === this.selected && !moves[0].target)) {
      this.onMove(moves[0].move);
    } else {
      this.select(source === this.selected ? null : source);
    }
  }

  select(source) {
    if (this.selected === "choose" || source === this.selected) return;
    this.#stopReading();
    this.selected = source;
    this.#refresh();
  }

  get #isReading() {
    return Boolean(this.table.root.querySelector(".reading"));
  }

  #stopReading() {
    this.table.root.querySelector(".reading")?.remove();
  }

  /** A finger cannot hover, so its tap only shows what has no target. A button then plays it. */
  #read(source) {
    this.select(this.#isReading && source === this.selected ? null : source);
    if (!this.selected) return;
    const face = this.#selectedFace();
    const verb = source.startsWith("dig") ? "Take it" : source.startsWith("play") ? "Play it" : "Use it";
    const buttons = h("div.row", h("button.button", { type: "button" }, "Put it back"), h("button.button.main", { type: "button" }, verb));
    fill(this.table.parts.curtain, h("div.reading", h("div.face", face.type ? cardTip(face) : h("p", withWords(face.text))), buttons));
    this.table.say("");
  }

  /** Lights a move. In the mulligan it marks the move's cards, so that the lit button makes it. */
  suggest({ source, target, swap }) {
    this.select(null);
    if (swap) this.#markSwaps(swap);
    for (const element of [this.table.source(source), this.table.spot(target)]) element?.classList.add("hinted");
  }

  /** Puts what is selected on that element. A card with no target goes anywhere on the board. */
  drop(element) {
    const spot = element?.closest("[data-spot]")?.dataset.spot;
    const fits = ({ target }) => (target ? target === spot : element?.closest(".board"));
    const move = this.from(this.selected).find(fits);
    if (move) this.onMove(move.move);
    else this.select(null);
  }

  #toggleSwap(index) {
    if (!this.#swapped.delete(index)) this.#swapped.add(index);
    this.#markSwaps(this.#swapped);
  }

  #markSwaps(indices) {
    this.#swapped = new Set(indices);
    for (const element of this.table.root.querySelectorAll("[data-swap]")) {
      element.setAttribute("aria-pressed", this.#swapped.has(Number(element.dataset.swap)));
    }
    const button = this.table.source("mulligan");
    button.textContent = this.#swapped.size ? `Swap ${this.#swapped.size}` : "Keep the hand";
    button.classList.remove("hinted");
  }

  #drawCurtain() {
    const { phase, me, first } = this.table.scene;
    if (phase === "play") return;
    const offer = me.dig.map((face, n) => card(face, { "data-source": `dig ${n}` }));
    const canSwap = (n) => this.from("mulligan").some(({ swap }) => swap.includes(n));
    const hand = me.hand.map((face, n) => canSwap(n) && card(face, { "data-swap": n, "aria-pressed": "false" }));
    const kept = me.hand.filter((_, n) => phase === "mulligan" && !canSwap(n)).map(({ name }) => ` The ${name} stays.`);
    fill(
      this.table.parts.curtain,
      h("h2", phase === "items" ? "Take one key item" : "Swap any of these?"),
      h("p.dim", first === "me" ? "You go first." : "You go second.", kept),
      h("div.spread", phase === "items" ? offer : hand),
      phase === "mulligan" && h("button.button.main", { type: "button", "data-source": "mulligan" }, "Keep the hand"),
    );
  }

  #selectedFace() {
    const { me, choosing } = this.table.scene;
    const [verb, index] = this.selected.split(" ");
    const option = choosing ? { text: choosing.options[index] } : me.dig[index];
    return { play: me.hand[index], item: me.items[index], dig: option, power: me.power, choose: choosing }[verb];
  }

  #instruct(aimed) {
    const { phase, choosing } = this.table.scene;
    if (phase !== "play") return this.table.say("");
    if (choosing?.question === "option") return this.table.say(h("em", "Choose one of the options."), ` ${choosing.name}`);
    if (!this.selected) {
      if (this.#isGuided) return this.table.say("");
      const onlyBell = this.moves.length === 1;
      return this.table.say(onlyBell ? "Nothing left to do but ring the bell." : "Your turn. Pick a card, or ring the bell.");
    }
    const { name, text, type } = this.#selectedFace();
    const what = type === "minion" ? "Pick a lane." : choosing?.aim ? "Pick a second target." : "Pick a target.";
    this.table.say(h("em", aimed ? what : "Pick it again, or the yard, to play it."), ` ${name}`, text && [": ", withWords(text)]);
  }

  #refresh() {
    const { root, arrows } = this.table;
    const targets = this.from(this.selected).map(({ target }) => target);
    for (const element of root.querySelectorAll("[data-source]")) {
      const { source } = element.dataset;
      element.classList.toggle("playable", this.from(source).length > 0);
      element.classList.toggle("selected", source === this.selected);
    }
    for (const element of root.querySelectorAll("[data-spot]")) {
      element.classList.toggle("target", targets.includes(element.dataset.spot));
    }
    root.classList.toggle("aiming", Boolean(this.selected));
    root.classList.toggle("anywhere", targets[0] === null);
    root.classList.toggle("ready", this.moves.length > 0);
    fill(arrows);
    if (this.moves.length) this.#instruct(Boolean(targets[0]));
    this.onRefresh?.();
  }
}
