// The record beside the reference. Any value in it can be typed over.
import { isComposing } from "./keys.js";

export class Record {
  #typing = null; // the control whose run of typing is the draft's last step

  constructor(element, draft, { onInput, onLeave, back }) {
    this.element = element;
    element.addEventListener("input", ({ target }) => {
      const typed = { ...draft.state.typed, [target.name]: target.value };
      if (this.#typing === target) draft.amend({ typed });
      else draft.push({ typed });
      this.#typing = target;
      onInput();
    });
    element.addEventListener("focusout", ({ relatedTarget }) => {
      if (element.contains(relatedTarget) || !this.#typing) return;
      this.#typing = null;
      onLeave();
    });
    element.addEventListener("keydown", (event) => {
      const ends = event.key === "Escape" || (event.key === "Enter" && event.target.matches("textarea:not([data-many])"));
      if (!ends || isComposing(event)) return;
      event.preventDefault();
      back();
    });
  }

  // Never under the hands of somebody who is typing in it.
  show(html) {
    if (this.#typing) return;
    const focused = this.element.contains(document.activeElement) && document.activeElement.name;
    this.element.innerHTML = html;
    if (focused) this.focus(focused);
  }

  focus(name) {
    const controls = [...this.element.querySelectorAll("textarea, select")];
    const control = controls.find((each) => each.name === name) ?? controls[1] ?? controls[0];
    control.focus();
    control.setSelectionRange?.(control.value.length, control.value.length);
  }
}
