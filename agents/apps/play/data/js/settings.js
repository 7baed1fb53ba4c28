// The player's preferences, which the browser keeps.

const KEY = "ninelives";

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export const settings = { timer: true, pace: "steady", ...stored() };

export function remember(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // Where storage is barred, they last until the page closes.
  }
}
