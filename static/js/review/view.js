// Draws the reference: an element for each character, which knows its offset, grouped into named fields.
import { offsetsIn } from "./text.js";

const SHORT = 12; // characters: a field that may be narrower than its name

export function draw(element, text, spans, doubtful, names) {
  const doubted = new Set(doubtful.flatMap((range) => offsetsIn(...range)));
  const fields = new Map();
  for (const [start, end, label] of spans) {
    const field = make(end - start < SHORT ? "field short" : "field", { label, name: names[label], start, end });
    for (const offset of offsetsIn(start, end)) fields.set(offset, field);
  }
  const drawn = document.createDocumentFragment();
  for (const [start, end] of text.characters) {
    const character = make(doubted.has(start) ? "doubtful" : "", { offset: start });
    character.textContent = text.slice(start, end);
    const field = fields.get(start);
    if (field && !field.parentNode) {
      drawn.append(field);
      character.append(make("caption", { name: field.dataset.name }));
    }
    (field ?? drawn).append(character);
  }
  element.replaceChildren(drawn);
}

export function highlight(element, range) {
  const [start, end] = range ?? [0, 0];
  for (const character of element.querySelectorAll("[data-offset]")) {
    const offset = Number(character.dataset.offset);
    character.classList.toggle("selected", start <= offset && offset < end);
  }
}

// Makes a field that the model has changed by itself catch the eye.
export function flash(element, spans) {
  for (const [start] of spans) element.querySelector(`.field[data-start="${start}"]`)?.classList.add("changed");
}

function make(className, data) {
  const element = Object.assign(document.createElement("span"), { className });
  Object.assign(element.dataset, data);
  return element;
}
