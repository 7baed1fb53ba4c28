// Watching a replay.

import { get, post } from "../api.js";
import { closeButton, dialog, fill, h, isGameKey, percent, toast } from "../dom.js";
import { settings } from "../settings.js";
import { paceButton, Playback } from "../table/playback.js";
import { Table } from "../table/table.js";
import { chart } from "./chart.js";
import { botPicker, field, form, radios } from "./forms.js";

const AUTOPLAY_PAUSE_MS = 250;
const SHEETS = ["review-open", "log-open", "menu-open"];

class Viewer {
  // What is asked for. `point` is what is shown, which they fall back to if a call fails.
  ply = 0;
  eye = { seat: 0, sees_all: false };
  #request = 0;
  #playing = false;

  constructor(id, outline, menu, signal) {
    Object.assign(this, { id, outline, menu, signal, last: outline.turns.length - 1 });
    this.eye.seat = Math.max(outline.players.indexOf("You"), 0);
    this.table = new Table(["match", "viewer"]); // a match's layouts, with other controls
    this.table.title = outline.note;
    this.playback = new Playback(this.table);
    this.#buildControls();
    const keys = {
      ArrowLeft: ({ shiftKey }) => this.jump(shiftKey ? this.#turnStart(-1) : this.ply - 1),
      ArrowRight: ({ shiftKey }) => this.jump(shiftKey ? this.#turnStart(1) : this.ply + 1),
      Home: () => this.jump(0),
      End: () => this.jump(this.last),
      " ": () => this.#togglePlay(),
    };
    addEventListener("keydown", (event) => {
      const pressesButton = event.key === " " && event.target.closest("button, input");
      if (!isGameKey(event) || !keys[event.key] || pressesButton) return;
      event.preventDefault();
      keys[event.key](event);
    }, { signal });
    signal.addEventListener("abort", () => this.playback.stop());
    get(`replays/${id}/review`).then((review) => this.#showOpinions((this.review = review)), (error) => toast(error.message));
  }

  #buildControls() {
    const { root, parts } = this.table;
    const control = (label, name, onclick, classes) => h("button.button", { type: "button", "aria-label": name, title: name, onclick, class: classes }, label);
    const look = (changes) => {
      this.eye = { ...this.eye, ...changes };
      this.jump(this.ply);
    };
    this.playButton = control("Play", "Play or pause", () => this.#togglePlay());
    this.slider = h("input", { type: "range", min: 0, max: this.last, "aria-label": "Move", oninput: ({ target }) => this.jump(Number(target.value)) });
    this.seatButton = control("", null, () => look({ seat: 1 - this.eye.seat }), "seat");
    this.allCards = h("input", { type: "checkbox", onchange: ({ target }) => look({ sees_all: target.checked }) });
    this.takeOverButton = control("Take over", null, () => this.point && this.#askToTakeOver(), "main");
    const save = h("a.button", { href: `api/replays/${this.id}/file`, download: true }, "Save");
    fill(
      parts.buttons,
      control("Review", null, () => this.#toggle("review-open"), "narrow"),
      control("Log", null, () => this.#toggle("log-open"), "narrow"),
      control("···", "More", () => this.#toggle("menu-open"), "narrow"),
      h("div.more", this.seatButton, h("label.option.chalk", this.allCards, "All cards"), paceButton(), save),
    );
    root.addEventListener("click", ({ target, detail }) => {
      // A control that was clicked gives the keys back to the replay.
      if (detail && target.closest(".bar, .action")) document.activeElement.blur();
      if (!target.closest(".bar, .action, .log, .extras") || target.closest(".mistakes button")) this.#toggle(null);
    });
    fill(
      parts.action,
      this.slider,
      h(
        "div.row",
        control("‹‹", "Back a turn", () => this.jump(this.#turnStart(-1))),
        control("‹", "Back a move", () => this.jump(this.ply - 1)),
        this.playButton,
        control("›", "On a move", () => this.jump(this.ply + 1)),
        control("››", "On a turn", () => this.jump(this.#turnStart(1))),
      ),
      this.takeOverButton,
    );
  }

  /** On a phone, one sheet at a time lies over the table. */
  #toggle(sheet) {
    const { classList } = this.table.root;
    for (const name of SHEETS) classList.toggle(name, name === sheet && !classList.contains(name));
    this.table.write([]);
  }

  #turnStart(direction) {
    const { turns } = this.outline;
    if (direction < 0) return turns.indexOf(turns[Math.max(this.ply - 1, 0)]);
    const next = turns.findIndex((turn) => turn > turns[this.ply]);
    return next < 0 ? this.last : next;
  }

  #setPlaying(playing) {
    this.#playing = playing;
    this.playButton.textContent = playing ? "Pause" : "Play";
  }

  async #togglePlay() {
    this.#setPlaying(!this.#playing);
    while (this.#playing && this.ply < this.last && (await this.#goTo(this.ply + 1))) {
      const request = this.#request;
      await new Promise((done) => setTimeout(done, AUTOPLAY_PAUSE_MS));
      if (request !== this.#request) return;
    }
    if (this.ply === this.last) this.#setPlaying(false);
  }

  jump(ply) {
    this.#setPlaying(false);
    return this.#goTo(Math.max(0, Math.min(ply, this.last)));
  }

  /** One move on is played out, and any other point simply appears. False if overtaken, or on a failure. */
  async #goTo(ply) {
    const { eye } = this;
    const request = ++this.#request;
    const isCurrent = () => request === this.#request && !this.signal.aborted;
    const isNext = this.table.prospects && this.point.ply === ply - 1 && this.ply === ply - 1 && this.point.eye === eye;
    this.playback.stop();
    this.slider.value = this.ply = ply;
    let point;
    try {
      point = await post(`replays/${this.id}/point`, { ply, ...eye });
    } catch (error) {
      if (!this.point) throw error;
      if (!isCurrent()) return false;
      toast(error.message);
      this.#halt();
      return false;
    }
    if (isCurrent() && isNext) await this.playback.play(point.steps);
    if (!isCurrent()) return false;
    this.#show({ ...point, eye });
    return true;
  }

  /** Drops whatever is under way, and goes back to the last point that was shown whole. */
  #halt() {
    this.#request++;
    this.#setPlaying(false);
    this.playback.stop();
    this.#show(this.point);
  }

  #show(point) {
    const { table } = this;
    const { ply, eye, names, scene } = point;
    Object.assign(this, { point, ply, eye });
    this.slider.value = ply;
    this.allCards.checked = eye.sees_all;
    this.seatButton.textContent = `Seat: ${names.me}`;
    this.takeOverButton.disabled = Boolean(scene.result);
    table.names = names;
    table.show(scene, point.prospects);
    table.root.dataset.ply = ply;
    table.say(h("span.dim", `Move ${ply} of ${this.last}. `), point.steps[0]?.lines[0].text, this.#ending());
    history.replaceState(null, "", `#/replay/${this.id}/${ply}`);
    this.#showOpinions();
    table.write(point.log, { afresh: true });
  }

  /** At the last point: who won, and why if the game was not played out. */
  #ending() {
    const { players, winner, note } = this.outline;
    if (this.point.ply < this.last || winner === null) return null;
    const cause = `${players[1 - winner]} ${note.endsWith("conceded") ? "conceded" : "forfeited"}, and `;
    return h("em", " ", !this.point.scene.result && cause, `${players[winner]} won.`);
  }

  #showOpinions() {
    if (!this.point) return;
    const { adviser, turns } = this.outline;
    const { ply, top_moves: topMoves, scene, names } = this.point;
    const { seat, sees_all: seesAll } = this.point.eye;
    const chances = this.review?.chances.map((chance) => (seat ? 1 - chance : chance));
    const mistakes = this.review?.mistakes.filter((mistake) => seesAll || mistake.seat === seat);
    const topMove = ({ words, move, chance, played }) => h("li", { class: played && "played", title: move }, h("b", percent(chance)), h("span", words, played && h("em", " (played)")));
    const mistake = (found) =>
      h("li", h("button", { type: "button", class: found.ply === ply && "current", onclick: () => this.jump(found.ply) },
        h("b", `-${percent(found.cost)}`),
        h("span", `${turns[found.ply] ? `Turn ${turns[found.ply]}` : "Opening"}, ${found.player}: ${found.played}. `, h("span.dim", `Better: ${found.better}.`))));
    fill(
      this.table.parts.extras,
      h("h3", chances ? `${names.me}: ${percent(chances[ply])} to win` : "Reviewing the game…"),
      chances && chart(chances, mistakes, ply, (at) => this.jump(at)),
      !scene.result && h("h3", `What ${adviser} would do`),
      topMoves ? h("ul.top-moves", topMoves.map(topMove)) : !scene.result && h("p.dim", "Hidden, as the other seat is to move."),
      mistakes && [h("h3", "Costliest mistakes"), mistakes.length ? h("ul.mistakes", mistakes.map(mistake)) : h("p.dim", "None stands out.")],
    );
    this.table.write([]);
  }

  #askToTakeOver() {
    this.#halt();
    const { ply, eye, names } = this.point;
    const players = eye.seat ? [names.them, names.me] : [names.me, names.them];
    const takeOver = async (data) => {
      const asked = { ply, seat: Number(data.get("seat")), bot: data.get("bot"), timer: settings.timer };
      location.hash = `#/match/${(await post(`replays/${this.id}/take-over`, asked)).id}`;
    };
    dialog(
      `Take over ${ply ? `after move ${ply}` : "from the start"}`,
      form(
        "Play on",
        takeOver,
        field("In the seat of", radios("seat", ["0", "1"], `${eye.seat}`, (seat) => players[seat])),
        field("Against", botPicker(this.menu, names.them.toLowerCase())),
      ),
      closeButton("Keep watching"),
    );
  }
}

export async function viewerScreen({ menu, id, rest, show, signal }) {
  const outline = await get(`replays/${id}`);
  if (signal.aborted) return;
  const viewer = new Viewer(id, outline, menu, signal);
  show(viewer.table.root);
  await viewer.jump(Number.parseInt(rest[0], 10) || 0);
}
