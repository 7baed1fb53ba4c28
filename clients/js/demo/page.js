// A game against `master`. The player has seat 0.
import { loadRules } from "../dist/core/index.js";

const query = new URLSearchParams(location.search);
const PAUSE_MS = Number(query.get("pause") ?? 600);
const seed = query.has("seed") ? Number(query.get("seed")) : undefined;
const [form, status, log] = ["form", "[role=status]", "#log"].map((s) => document.querySelector(s));
function report(error) {
  status.textContent = `Something went wrong: ${error.message}`;
  throw error;
}

const rules = await loadRules().catch(report);
const worker = new Worker("worker.js", { type: "module" });
worker.onerror = report;

let game;
let picked; // the start of a move that waits for its target, such as "play 2"
let swapped; // the hand cards marked for the mulligan

function button(title, text, action, pressed) {
  const element = document.createElement("button");
  const small = Object.assign(document.createElement("small"), { textContent: text });
  element.append(title, small);
  element.disabled = !action;
  element.onclick = action;
  if (pressed !== undefined) element.ariaPressed = pressed;
  return element;
}

const show = (id, elements) => document.getElementById(id).replaceChildren(...elements);
const playing = (view, move) => (view.legal_moves.includes(move) ? () => play(move) : null);
const aimingAt = (view, aim) => playing(view, `${view.choice ? "choose" : picked} ${aim}`);

function sourceButton(view, source, title, text) {
  const aims = view.legal_moves.some((move) => move.startsWith(`${source} `));
  const pick = () => draw((picked = picked === source ? undefined : source));
  return button(title, text, aims ? pick : playing(view, source), picked === source);
}

function drawSide(view, seat, owner, side) {
  const player = view.players[seat];
  const counts = [`${player.hand.length} in hand`, `${player.deck.length} in the deck`];
  const text = [`${player.purr} purr`, ...counts, `${player.traps.length} traps`].join(" · ");
  const title = `${seat ? "master" : "You"} (${player.class}): ${player.lives} lives`;
  show(owner, [button(title, text, aimingAt(view, owner))]);
  const lanes = player.lanes.map((minion, lane) => {
    const title = minion ? `${minion.card} ${minion.attack}/${minion.health}` : "";
    const text = minion
      ? `${minion.asleep ? "Asleep. " : ""}${rules.text({ card: minion.card })}`
      : "";
    const element = button(title, text, aimingAt(view, `${side}${lane}`));
    element.ariaLabel = `${side} lane ${lane + 1} ${title}`;
    element.classList.toggle("lit", lane === view.light);
    return element;
  });
  show(side, lanes);
}

function handButton(view, { card }, index) {
  const [title, text] = [`(${view.hand_costs[index]}) ${card}`, rules.text({ card })];
  if (view.phase !== "mulligan") return sourceButton(view, `play ${index}`, title, text);
  const toggle = () => draw(swapped.delete(index) || swapped.add(index));
  return button(title, text, playing(view, `mulligan ${index}`) && toggle, swapped.has(index));
}

function offerButtons(view) {
  const { dig, dig_source } = view.players[0];
  const textOf = (name) => rules.text(dig_source === "items" ? { item: name } : { card: name });
  const offers = view.options?.map((text) => ["Choose", text]) ?? dig.map((n) => [n, textOf(n)]);
  return offers.map(([name, text], index) => button(name, text, playing(view, `dig ${index}`)));
}

function lastButton(view) {
  const mulligan = ["mulligan", ...[...swapped].sort()].join(" ");
  if (view.phase === "mulligan")
    return button("Go on", "Swaps the marked cards", playing(view, mulligan));
  return button("Ring the bell", `Threat: ${view.threat}`, playing(view, "bell"));
}

function statusText(view) {
  if (game.over) return ["You won.", "master won."][game.winner] ?? "Nobody won.";
  if (game.toMove) return "master is moving…";
  if (view.phase !== "play")
    return view.phase === "items" ? "Take an item." : "Mark cards to swap.";
  return view.choice || picked ? "Choose a target." : `Turn ${game.turn}: your move.`;
}

function draw() {
  const view = game.view(0);
  const { hand, items, class: power } = view.players[0];
  drawSide(view, 1, "them", "their");
  drawSide(view, 0, "me", "my");
  show("offer", offerButtons(view));
  show(
    "hand",
    hand.map((card, index) => handButton(view, card, index)),
  );
  show("kit", [
    ...items.map((item, index) => sourceButton(view, `item ${index}`, item, rules.text({ item }))),
    sourceButton(view, "power", "Power", rules.text({ power })),
    lastButton(view),
  ]);
  status.textContent = statusText(view);
}

function botsMove(view) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ view, seed }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** Says no more than the player's own view shows. */
function tell(move, before, after) {
  const [verb, index] = move.split(" ");
  const isTrap = after.traps.length > before.traps.length;
  const text = {
    play: isTrap ? "sets a trap" : `plays ${before.hand[index]?.card}`,
    item: `uses ${before.items[index]}`,
    power: "uses its power",
    bell: "rings the bell",
  }[verb];
  if (text)
    log.prepend(Object.assign(document.createElement("li"), { textContent: `master ${text}` }));
}

async function goOn() {
  const current = game;
  [picked, swapped] = [undefined, new Set()];
  draw();
  if (game.over || game.toMove === 0) return;
  const view = game.view(1);
  const [move] = await Promise.all([botsMove(view), new Promise((r) => setTimeout(r, PAUSE_MS))]);
  if (game !== current) return; // a new one has begun
  game.play(move);
  tell(move, view.players[1], game.view(0).players[1]);
  await goOn();
}

function play(move) {
  game.play(move);
  goOn().catch(report);
}

form.deck.append(...rules.deckNames.map((name) => new Option(name)));
form.onsubmit = (event) => {
  event.preventDefault();
  game = rules.newGame({ seed, decks: [form.deck.value, "starter"] });
  log.replaceChildren();
  goOn().catch(report);
};
form.requestSubmit();
