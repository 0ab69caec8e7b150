// The review form: holds the spans being edited, and connects the other modules to the page.
import { followKeys } from "./keys.js";
import { followPointer } from "./pointer.js";
import { Selection } from "./selection.js";
import { relabel } from "./spans.js";
import { Text } from "./text.js";
import { draw, highlight } from "./view.js";

export function mountEditor(form) {
  const part = (selector) => form.querySelector(selector);
  const data = JSON.parse(form.dataset.editor);
  const element = part(".editor");
  const record = document.querySelector("#record");
  const buttons = [...form.querySelectorAll("button[data-label]")];
  const names = Object.fromEntries(buttons.map(({ dataset }) => [dataset.label, dataset.name]));
  const text = new Text(data.text, data.words);
  const selection = new Selection(text.words);
  const history = [data.spans];
  const spans = () => history.at(-1);
  let namesTyped = false;

  function showSelection() {
    const { range } = selection;
    highlight(element, range);
    if (!range) return;
    const label = spans().find(([start, end]) => start < range[1] && range[0] < end)?.[2] ?? "";
    part("[data-spoken]").textContent = `${text.slice(...range)}: ${names[label]}`;
  }

  function showChanged() {
    const changed = namesTyped || form.elements.spans.value !== JSON.stringify(history[0]);
    part("[data-when=changed]").hidden = !changed;
    part("[data-when=unchanged]").hidden = changed;
  }

  function show() {
    form.elements.spans.value = JSON.stringify(spans());
    showChanged();
    draw(element, text, spans(), data.doubtful, names);
    showSelection();
    element.focus({ preventScroll: true });
    part("[data-undo]").disabled = history.length === 1;
  }

  function update() {
    show();
    record.dispatchEvent(new Event("relabelled"));
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      if (selection.range) history.push(relabel(text, spans(), selection.range, button.dataset.label));
      update();
    });
  }
  part("[data-undo]").addEventListener("click", () => {
    history.pop();
    update();
  });
  part("[data-by-character]").addEventListener("change", ({ target }) => {
    selection.units = target.checked ? text.visible : text.words;
    if (selection.range) selection.cover(selection.range);
    element.focus();
  });
  record.addEventListener("input", () => {
    namesTyped = true;
    showChanged();
  });
  record.addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && element.focus());
  // Keys work only inside the form, so a click on its background must not take the focus away.
  form.addEventListener("click", ({ target }) => target.closest("a, button, label, summary") || element.focus());

  const moves = {
    ArrowLeft: (extend) => selection.step(-1, extend),
    ArrowRight: (extend) => selection.step(1, extend),
    ArrowUp: () => selection.stepField(spans(), -1),
    ArrowDown: () => selection.stepField(spans(), 1),
    Home: (extend) => selection.moveTo(0, extend),
    End: (extend) => selection.moveTo(Infinity, extend),
  };
  followKeys(form, moves, showSelection);
  followPointer(element, selection, showSelection);
  show();
}
