// A key either moves the selection, or presses the control that names it in data-key.

const ALIASES = { Delete: "Backspace" };
const TEXT_FIELDS = "input, textarea, select, dialog";

// Safari ends a composition before it sends the Enter that ended it, and marks that Enter only by its code.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

function keyOf(event) {
  // With Japanese input switched on, a key arrives as "Process" although nothing is being composed.
  if (event.key === "Process") return event.code.replace(/^(Key|Digit)/, "").toLowerCase();
  return ALIASES[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
}

// `move(key, event)` returns whether it had a use for the key.
export function followKeys(root, move) {
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const isTyping = target.closest(TEXT_FIELDS) || event.isComposing || event.defaultPrevented;
    if (isTyping || !(root.contains(target) || target === document.body)) return;
    const key = keyOf(event);
    const isAltGr = event.getModifierState("AltGraph"); // how some keyboards type [ ] and @
    const isUndo = key === "z" && !event.shiftKey;
    if ((event.ctrlKey || event.metaKey) && !isAltGr && !isUndo) return;
    if (move(key, event)) return event.preventDefault();
    if (key === "Enter" && target.matches("a, button, summary")) return;
    if (event.altKey && !isAltGr && /^\w/.test(key)) return;
    const control = [...root.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    if (!control) return;
    event.preventDefault();
    if (!event.repeat) control.dispatchEvent(new KeyPress(event));
  });
}

// A click that keeps the time of its key, which may have waited while the page was busy.
class KeyPress extends MouseEvent {
  constructor(event) {
    super("click", { bubbles: true, cancelable: true });
    this.pressedAt = event.timeStamp;
  }
}
