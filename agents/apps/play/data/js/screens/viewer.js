// Watching a replay.

import { get, post } from "../api.js";
import { closeButton, dialog, fill, h, isGameKey, percent, toast } from "../dom.js";
import { settings } from "../settings.js";
import { paceButton, Playback } from "../table/playback.js";
import { Table } from "../table/table.js";
import { chart } from "./chart.js";
import { botPicker, field, form, radios } from "./forms.js";

const AUTOPLAY_PAUSE_MS = 250;

class Viewer {
  ply = 0;
  eye = { seat: 0, sees_all: false };
  #request = 0;
  #playing = false;

  constructor(id, outline, menu, signal) {
    Object.assign(this, { id, outline, menu, signal, last: outline.turns.length - 1 });
    this.eye.seat = Math.max(outline.players.indexOf("You"), 0);
    this.table = new Table("viewer");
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
      const pressesButton = event.key === " " && event.target.closest("button");
      if (!isGameKey(event) || !keys[event.key] || pressesButton) return;
      event.preventDefault();
      keys[event.key](event);
    }, { signal });
    signal.addEventListener("abort", () => this.playback.stop());
    get(`replays/${id}/review`).then((review) => this.#showOpinions((this.review = review)), (error) => toast(error.message));
  }

  #buildControls() {
    const control = (label, name, onclick) => h("button.button", { type: "button", "aria-label": name, title: name, onclick }, label);
    const look = (changes) => {
      Object.assign(this.eye, changes);
      this.jump(this.ply);
    };
    const seats = this.outline.players.map((name, seat) => h("option", { value: seat, selected: seat === this.eye.seat }, `Seat of ${name}`));
    this.playButton = control("Play", "Play or pause", () => this.#togglePlay());
    this.slider = h("input", { type: "range", min: 0, max: this.last, "aria-label": "Move", oninput: ({ target }) => this.jump(Number(target.value)) });
    fill(
      this.table.parts.buttons,
      h("select", { "aria-label": "Whose view", onchange: ({ target }) => look({ seat: Number(target.value) }) }, seats),
      h("label.option.chalk", h("input", { type: "checkbox", onchange: ({ target }) => look({ sees_all: target.checked }) }), "All cards"),
      h("span.wide", paceButton()),
    );
    fill(
      this.table.parts.action,
      this.slider,
      h(
        "div.row",
        control("‹‹", "Back a turn", () => this.jump(this.#turnStart(-1))),
        control("‹", "Back a move", () => this.jump(this.ply - 1)),
        this.playButton,
        control("›", "On a move", () => this.jump(this.ply + 1)),
        control("››", "On a turn", () => this.jump(this.#turnStart(1))),
      ),
      h(
        "div.row",
        h("button.button.main", { type: "button", onclick: () => this.#askToTakeOver() }, "Take over"),
        h("a.button", { href: `api/replays/${this.id}/file`, download: true }, "Save"),
      ),
    );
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

  /** One move on is played out, and any other point simply appears. False if overtaken. */
  async #goTo(ply) {
    const { table } = this;
    const request = ++this.#request;
    const isNext = table.prospects && this.point.ply === ply - 1 && this.ply === ply - 1;
    this.playback.stop();
    this.slider.value = this.ply = ply;
    const point = await post(`replays/${this.id}/point`, { ply, ...this.eye }).catch((error) => toast(error.message));
    const isCurrent = () => point && request === this.#request && !this.signal.aborted;
    if (isCurrent() && isNext) await this.playback.play(point.steps);
    if (!isCurrent()) return false;
    this.point = point;
    table.names = point.names;
    table.show(point.scene, point.prospects);
    table.root.dataset.ply = ply;
    table.say(h("span.dim", `Move ${ply} of ${this.last}. `), point.steps[0]?.lines[0].text);
    history.replaceState(null, "", `#/replay/${this.id}/${ply}`);
    this.#showOpinions();
    table.write(point.log, { afresh: true });
    return true;
  }

  #showOpinions() {
    if (!this.point) return;
    const { players, adviser, movers, turns } = this.outline;
    const { ply, top_moves: topMoves, scene } = this.point;
    const { seat, sees_all: seesAll } = this.eye;
    const chances = this.review?.chances.map((chance) => (seat ? 1 - chance : chance));
    const mistakes = this.review?.mistakes.filter((mistake) => seesAll || mistake.seat === seat);
    const topMove = ({ words, move, chance, played }) => h("li", { class: played && "played", title: move }, h("b", percent(chance)), h("span", words, played && h("em", " (played)")));
    const mistake = (found) =>
      h("li", h("button", { type: "button", class: found.ply === ply && "current", onclick: () => this.jump(found.ply) },
        h("b", `-${percent(found.cost)}`),
        h("span", `${turns[found.ply] ? `Turn ${turns[found.ply]}` : "Opening"}, ${players[found.seat]}: ${found.played}. `, h("span.dim", `Better: ${found.better}.`))));
    fill(
      this.table.parts.extras,
      h("h3", chances ? `${players[seat]}: ${percent(chances[ply])} to win` : "Reviewing the game…"),
      chances && chart(chances, mistakes, ply, (at) => this.jump(at)),
      !scene.result && h("h3", `What ${adviser} would do`),
      topMoves ? h("ul.top-moves", topMoves.map(topMove)) : !scene.result && h("p.dim", `Hidden: it is the move of ${players[movers[ply]]}.`),
      mistakes && [h("h3", "Costliest mistakes"), mistakes.length ? h("ul.mistakes", mistakes.map(mistake)) : h("p.dim", "None stands out.")],
    );
    this.table.write([]);
  }

  #askToTakeOver() {
    const { players } = this.outline;
    const takeOver = async (data) => {
      const asked = { ply: this.ply, seat: Number(data.get("seat")), bot: data.get("bot"), timer: settings.timer };
      location.hash = `#/match/${(await post(`replays/${this.id}/take-over`, asked)).id}`;
    };
    this.#setPlaying(false);
    dialog(
      "Take over from here",
      form(
        "Play on",
        takeOver,
        field("In the seat of", radios("seat", ["0", "1"], `${this.eye.seat}`, (seat) => players[seat])),
        field("Against", botPicker(this.menu, players[1 - this.eye.seat].toLowerCase())),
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
