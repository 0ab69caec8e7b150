// A key either moves the selection, or presses the control that names it in data-key.

const ALIASES = { Delete: "Backspace" };
const DOUBLE_PRESS_MS = 300;
let lastEnter = -Infinity; // outlives the form: a double Enter must not accept the next reference unseen

function keyOf(event) {
  // With Japanese input switched on, a letter arrives as "Process" although nothing is being composed.
  if (event.key === "Process") return event.code.replace(/^Key/, "").toLowerCase();
  return ALIASES[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
}

export function followKeys(form, moves, onMove) {
  form.addEventListener("keydown", (event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyOf(event);
    if (key === "Enter" && event.target.matches("a, button, summary")) return;
    const control = [...form.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    if (!control && !moves[key]) return;
    event.preventDefault();
    if (key === "Enter") {
      if (event.repeat || event.timeStamp - lastEnter < DOUBLE_PRESS_MS) return;
      lastEnter = event.timeStamp;
    }
    if (control) return control.click();
    moves[key](event.shiftKey);
    onMove();
  });
}
