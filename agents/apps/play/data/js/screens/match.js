// A match: the player's moves go to the server, and the steps that come back are played out.

import { get, post } from "../api.js";
import { icon } from "../art/icons.js";
import { closeButton, dialog, fill, h, percent, toast } from "../dom.js";
import { remember } from "../settings.js";
import { Clock } from "../table/clock.js";
import { watchDragging } from "../table/dragging.js";
import { showHelp, showLesson } from "../table/guide.js";
import { watchKeyboard } from "../table/keyboard.js";
import { Picker } from "../table/picker.js";
import { paceButton, Playback } from "../table/playback.js";
import { Table } from "../table/table.js";
import { explained } from "../tips.js";
import { signed } from "./ladder.js";

const VERDICTS = { me: "The yard is yours!", them: "Out of lives", draw: "Nobody wins" };
const BEHIND = 409;

const button = (label, onclick, classes) => h("button.button", { type: "button", onclick, class: classes }, label);

class MatchScreen {
  #epoch = 0; // rises whenever what was under way no longer counts
  #winding = Promise.resolve(); // calls to the clock go one at a time, so the last one holds

  constructor(path, { ranked, guided }, signal) {
    Object.assign(this, { path, signal });
    this.table = new Table("match");
    this.playback = new Playback(this.table);
    this.picker = new Picker(this.table, (move) => this.#send("move", { move }));
    this.clock = new Clock(() => this.picker.moves.length && this.#send("timeout"));
    this.bell = explained(h("button.bell", { type: "button", "data-source": "bell" }, icon("bell"), h("span")), "Bell");
    this.timerButton = button("", () => this.#switchTimer(), "timer");
    const help = () => showHelp({ ranked, guided });
    const menu = h("div.more", !guided && this.timerButton, paceButton(), button("Help", help), button("Concede", () => this.#askToConcede()));
    fill(
      this.table.parts.buttons,
      !ranked && button("Hint", () => this.#hint(), "hint"),
      button("Log", () => this.#toggleLog(), "narrow"),
      button("···", () => menu.classList.toggle("open"), "narrow"),
      menu,
    );
    fill(this.table.parts.action, this.clock.element, this.bell);
    watchDragging(this.picker, signal);
    watchKeyboard(this.picker, { onHint: () => ranked || this.#hint(), onHelp: help }, signal);
    // Opening or closing a dialog, or leaving, may pause the clock.
    const dialogs = new MutationObserver(() => this.#windClock());
    dialogs.observe(document.getElementById("screen"), { childList: true });
    document.addEventListener("visibilitychange", () => this.#windClock(), { signal });
    this.table.root.addEventListener("click", ({ target }) => target.closest(".narrow, .timer, .pace") || menu.classList.remove("open"));
    signal.addEventListener("abort", () => {
      dialogs.disconnect();
      this.#windClock();
      this.#halt();
    });
  }

  #toggleLog() {
    this.table.root.classList.toggle("log-open");
    this.table.write([]);
    this.#windClock();
  }

  #halt() {
    this.playback.stop();
    this.clock.stop();
    this.picker.close();
    return ++this.#epoch;
  }

  /** Takes the match as it stands, on opening and after anything has gone wrong. */
  open(state) {
    this.#halt();
    Object.assign(this.table, { names: state.names, title: state.title });
    this.table.show(state.scene);
    this.table.write(state.log, { afresh: true });
    this.#showTimer(state.timer);
    this.#follow(Promise.resolve(state));
  }

  #send(route, data) {
    this.picker.close();
    this.#follow(post(`${this.path}/${route}`, { ply: this.state.ply, ...data }));
  }

  /** Plays out one answer after another, until it is the player's move or the match has ended. */
  async #follow(answer) {
    const epoch = ++this.#epoch;
    try {
      while (answer) {
        const state = await answer;
        if (epoch !== this.#epoch) return;
        const botIsDue = !state.result && state.scene.active === "them";
        this.state = state;
        if (botIsDue || state.result) this.clock.stop();
        // The bot thinks while its last move is shown.
        answer = botIsDue && post(`${this.path}/bot`, { ply: state.ply });
        if (answer) answer.catch(() => {}); // met when it is awaited
        this.#showBell(null);
        if (botIsDue || state.result) showLesson(this.table, state.lesson);
        if (!(await this.playback.play(state.steps ?? []))) return;
        if (botIsDue) this.table.say(h("span.dim", `${state.names.them} is thinking…`));
      }
      this.#rest();
    } catch (error) {
      if (epoch === this.#epoch) this.#recover(error);
    }
  }

  #recover(error) {
    const reload = () => get(this.path).then((state) => this.open(state), (again) => toast(again.message));
    this.#halt();
    if (error.status === BEHIND) reload();
    else fill(this.table.parts.curtain, h("p.fault", error.message), button("Try again", reload, "main"));
  }

  #showBell(prospects) {
    const isMine = this.state.scene.active === "me" || this.table.scene.active === "me";
    this.bell.classList.toggle("winning", Boolean(prospects?.winning_blow));
    this.bell.lastChild.textContent = prospects?.winning_blow ? "Winning blow!" : isMine ? "Ring the bell" : "Their turn";
  }

  #rest() {
    const { scene, prospects, result, lesson } = this.state;
    this.table.show(scene, prospects);
    this.#showBell(result ? null : prospects);
    if (result) return this.#showEnd();
    this.picker.open(prospects);
    showLesson(this.table, lesson);
    if (prospects.guided) this.picker.suggest(prospects.moves[0]);
    if (this.table.root.matches(".by-keys")) this.table.root.querySelector(".target")?.focus();
    this.#windClock();
  }

  /** The clock waits while the table is out of sight, unless the match is ranked. */
  #windClock() {
    if (!this.picker.moves.length) return;
    const isCovered = document.querySelector("dialog, .log-open") !== null;
    const paused = !this.state.ranked && (isCovered || document.hidden || this.signal.aborted);
    const [epoch, timer] = [this.#epoch, this.timer];
    if (paused) this.clock.hold();
    const wind = async () => {
      const { clock } = await post(`${this.path}/clock`, { timer, paused }, { keepalive: true });
      if (clock && this.timer && epoch === this.#epoch) this.clock.start(clock, paused);
    };
    this.#winding = this.#winding.then(wind).catch((error) => toast(error.message));
  }

  #showTimer(timer) {
    this.timer = timer;
    this.timerButton.textContent = `Timer: ${timer ? "on" : "off"}`;
  }

  #switchTimer() {
    this.#showTimer(!this.timer);
    remember({ timer: this.timer });
    this.clock.stop();
    this.#windClock();
  }

  async #hint() {
    const { table, picker } = this;
    if (!picker.moves.length) return;
    if (table.prospects.guided) return picker.suggest(picker.moves[0]);
    const epoch = this.#epoch;
    const hint = await get(`${this.path}/hint`).catch((error) => toast(error.message));
    if (!hint || epoch !== this.#epoch) return;
    const [best] = hint.moves;
    picker.suggest(best);
    table.say(h("em", `Hint: ${best.words}.`), h("span.dim", ` About ${percent(hint.chance)} to win.`));
  }

  #askToConcede() {
    if (this.state.result) return;
    const concede = () => {
      this.#halt();
      this.#follow(post(`${this.path}/concede`));
    };
    const yes = h("button.button.main", { type: "button", value: "yes", onclick: concede }, "Concede");
    dialog("Give this match up?", h("div.row", closeButton("Play on"), yes));
  }

  #showEnd() {
    const { result, conceded, campaign, replay, ranked, guided, gain, forfeit } = this.state;
    const again = ranked ? ["To the ladder", "#/ladder"] : [guided ? "Play a full match" : "Play again", "#/new"];
    const onward = campaign ? ["Go on", `#/campaign/${encodeURIComponent(campaign)}`] : again;
    this.table.say("");
    this.bell.lastChild.textContent = "Match over";
    fill(
      this.table.parts.curtain,
      h("h2.verdict", { "data-result": result }, conceded ? "You slink away" : VERDICTS[result]),
      forfeit && h("p.dim", `The bot forfeits: ${forfeit}`),
      gain != null && h("p.gain", `Rating ${signed(gain)}`),
      h(
        "div.row",
        h("a.button.main", { href: onward[1] }, onward[0]),
        h("a.button", { href: `#/replay/${replay}` }, "Watch the replay"),
        h("a.button", { href: `api/replays/${replay}/file`, download: true }, "Save the replay"),
      ),
    );
  }
}

export async function matchScreen({ id, show, signal }) {
  const state = await get(`matches/${id}`);
  if (signal.aborted) return;
  const screen = new MatchScreen(`matches/${id}`, state, signal);
  show(screen.table.root);
  screen.open(state);
}
