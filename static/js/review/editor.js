// One reference on screen. An edit shows at once; the server then decodes the rest around it.
import { report } from "../outbox.js";
import { post } from "../requests.js";
import { Draft } from "./draft.js";
import { followPointer } from "./pointer.js";
import { Record } from "./record.js";
import { Selection } from "./selection.js";
import { edgeMove, pin, relabel, withPins } from "./spans.js";
import { Text } from "./text.js";
import { draw, flash, highlight } from "./view.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Editor {
  selection = new Selection();
  byCharacter = false;
  #stop = 0; // the doubt that Tab went to last
  #turn = 0; // an answer to an earlier edit is dropped

  constructor(root, names, onChange) {
    const data = JSON.parse(root.dataset.item);
    Object.assign(this, { root, names, onChange, data, stops: data.stops, alternatives: data.alternatives });
    this.element = root.querySelector(".editor");
    this.text = new Text(data.text);
    this.draft = new Draft(data);
    this.record = new Record(root.querySelector("#record"), this.draft, {
      onInput: onChange,
      onLeave: () => this.refresh(),
      back: () => this.focus(),
    });
    followPointer(this.element, this.selection, (...where) => this.#unitAt(...where), () => this.showSelection());
    if (this.draft.kept) this.refresh();
    else this.selection.take(this.stops[0]);
    this.#draw();
  }

  get spans() {
    return this.draft.state.spans;
  }

  get units() {
    return this.byCharacter ? this.text.visible : this.text.units(this.data.words, this.spans);
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  // Returns whether the key was one that selects, or moves a field's edge.
  move(key, { shiftKey, altKey }) {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ",": -1, Home: -1, ArrowRight: 1, ArrowDown: 1, ".": 1, End: 1 }[key];
    const { selection } = this;
    if (key === "Tab" && this.stops.length && document.activeElement === this.element) {
      this.#stop = shiftKey ? (this.#stop > 0 ? this.#stop : this.stops.length) - 1 : (this.#stop + 1) % this.stops.length;
      selection.take(this.stops[this.#stop]);
    } else if (!direction) return false;
    else if (key === "," || key === ".") selection.leap(this.text.units(this.data.phrases, this.spans), direction);
    else if (key === "ArrowUp" || key === "ArrowDown") selection.leap(this.spans, direction);
    else if (key === "Home" || key === "End") selection.take(this.units.at(direction > 0 ? -1 : 0), shiftKey);
    else if (altKey) this.#moveEdge(shiftKey ? -1 : 1, direction);
    else selection.step(this.units, direction, shiftKey);
    this.focus();
    this.showSelection();
    return true;
  }

  // Each edit is [start, end, label].
  label(...edits) {
    const spans = edits.reduce((result, edit) => relabel(this.text, result, edit, edit[2]), this.spans);
    this.draft.push({ spans, pins: this.#pinned(edits) });
    this.refresh(true);
  }

  choose(index) {
    if (!this.alternatives[index]) return;
    const { spans, changes } = this.alternatives[index];
    const pins = this.#pinned(changes);
    this.draft.push({ spans: withPins(this.text, spans, pins), pins });
    this.selection.take(changes[0]?.slice(0, 2));
    this.refresh();
  }

  // `undefined` lets the field follow the labels again.
  type(field, value) {
    this.draft.push({ typed: { ...this.draft.state.typed, [field]: value } });
    return this.refresh();
  }

  undo() {
    this.draft.undo();
    this.refresh();
  }

  // Stops listening for answers: what was on screen is what was decided.
  close() {
    this.#turn++;
  }

  async refresh(decode = false) {
    const [turn, { state }] = [++this.#turn, this.draft];
    this.alternatives = [];
    this.root.setAttribute("aria-busy", "true");
    this.#draw();
    const answer = await post(`${this.data.url}preview/`, { draft: JSON.stringify(state), decode: decode || null });
    if (turn !== this.#turn) return;
    report(answer.status);
    if (answer.status !== 200) return setTimeout(() => turn === this.#turn && this.refresh(), 3000);
    const before = state.spans;
    if (decode && state.pins) this.draft.amend({ spans: withPins(this.text, answer.spans, state.pins) });
    if (!same(this.spans, answer.spans)) return this.refresh();
    Object.assign(this, { stops: answer.stops, alternatives: answer.alternatives });
    this.#stop = -1;
    this.root.querySelector(".advice").innerHTML = answer.advice;
    this.record.show(answer.record);
    this.#draw();
    flash(this.element, this.spans.filter((span) => !before.some((old) => same(old, span))));
    this.root.removeAttribute("aria-busy");
  }

  showSelection() {
    const { range } = this.selection;
    highlight(this.element, range);
    if (range) this.root.querySelector("[data-spoken]").textContent = `${this.text.slice(...range)}: ${this.names[this.#field?.[2] ?? ""]}`;
  }

  get #field() {
    const [from, to] = this.selection.range ?? [0, 0];
    return this.spans.find(([start, end]) => start < to && from < end);
  }

  #pinned(edits) {
    return this.draft.state.pins && edits.reduce((pins, edit) => pin(this.text, pins, edit), this.draft.state.pins);
  }

  #moveEdge(side, direction) {
    const field = this.#field;
    const edits = field && edgeMove(this.text, this.spans, this.units, field, side, direction);
    if (!edits) return;
    this.selection.take(edits[0].slice(0, 2));
    this.label(...edits);
  }

  // Japanese has no spaces to snap to, so dragging over it goes by the character.
  #unitAt(offset, isDragging) {
    const character = this.text.characters.find(([, end]) => end > offset);
    const isJapanese = /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u.test(this.text.slice(...character));
    if (isDragging && isJapanese) return character;
    return this.units.find(([start, end]) => start <= offset && offset < end) ?? (this.text.slice(...character).trim() ? character : null);
  }

  #draw() {
    draw(this.element, this.text, this.spans, this.stops, this.names);
    this.showSelection();
    this.onChange();
  }
}
