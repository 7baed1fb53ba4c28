// Building elements. A string always becomes a text node, so no name can become markup.

const SVG = "http://www.w3.org/2000/svg";

function build(element, classes, rest) {
  const isAttributes = rest[0]?.constructor === Object;
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(isAttributes ? rest[0] : {})) {
    if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest.slice(isAttributes ? 1 : 0));
}

/** h("button.big", {attributes}, ...children). Children that are false, null or "" are left out. */
export function h(spec, ...rest) {
  const [tag, ...classes] = spec.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(spec, ...rest) {
  const [tag, ...classes] = spec.split(".");
  return build(document.createElementNS(SVG, tag), classes, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function centre(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

export const titled = (word) => word.replaceAll("_", " ").replace(/^./, (c) => c.toUpperCase());
export const percent = (share) => `${Math.round(share * 100)}%`;

let toastTimer;

export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message.replace(/^./, (c) => c.toUpperCase());
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), 2000 + 40 * message.length);
}

/** A modal box. Any button with a `value` closes it. */
export function dialog(title, ...content) {
  const box = h("dialog.chalk", { "aria-label": title, onclose: () => box.remove() }, h("h2", title), content);
  box.addEventListener("click", ({ target }) => target.closest("button[value]") && box.close());
  document.getElementById("screen").append(box);
  box.showModal();
  return box;
}

export const closeButton = (label) => h("button.button", { type: "button", value: "close" }, label);

/** Whether a key press is meant for the game, and not for a field, a dialog or the browser. */
export function isGameKey(event) {
  const elsewhere = event.target.closest("textarea, select, input:not([type=checkbox]), dialog");
  return !(elsewhere || event.ctrlKey || event.metaKey || event.altKey);
}
