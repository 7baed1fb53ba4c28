// Dragging a card, an item or the power, by mouse or by finger.

import { hideTip } from "../tips.js";

const SLACK = 9; // pixels that a click may wander

export function watchDragging(picker, signal) {
  const { root } = picker.table;
  let grip = null;

  const release = () => {
    grip?.ghost?.remove();
    grip = null;
  };

  root.addEventListener("pointerdown", (event) => {
    const element = event.target.closest(".hand .playable, .tool.playable");
    release();
    if (element && event.button === 0) grip = { element, x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!grip) return;
    if (!grip.ghost && Math.hypot(x - grip.x, y - grip.y) > SLACK) {
      grip.ghost = root.appendChild(grip.element.cloneNode(true));
      grip.ghost.removeAttribute("data-source");
      grip.ghost.classList.add("dragged");
      picker.select(grip.element.dataset.source);
      hideTip();
    }
    if (grip.ghost) Object.assign(grip.ghost.style, { left: `${x}px`, top: `${y}px` });
  }, { signal });

  addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
    const wasDragged = grip?.ghost;
    release();
    if (!wasDragged) return;
    // The click that ends a drag would pick the card up again.
    const swallow = (event) => event.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    picker.drop(document.elementFromPoint(x, y));
  }, { signal });

  addEventListener("pointercancel", release, { signal });
}
