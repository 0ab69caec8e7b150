// A selection runs from its anchor to its head. Each is a unit, [start, end]: a word or a character.

export class Selection {
  constructor(units) {
    this.units = units;
    this.anchor = this.head = null;
  }

  get range() {
    return this.head && [Math.min(this.anchor[0], this.head[0]), Math.max(this.anchor[1], this.head[1])];
  }

  // Selects the unit at an offset, or the one after it.
  moveTo(offset, extend) {
    this.#take(this.units.find(([, end]) => end > offset) ?? this.units.at(-1), extend);
  }

  step(direction, extend) {
    const [start, end] = (extend ? this.head : this.range) ?? [Infinity, 0];
    const unit = direction > 0 ? this.units.find((each) => each[0] >= end) : this.units.findLast((each) => each[1] <= start);
    this.#take(unit ?? this.units.at(direction > 0 ? -1 : 0), extend);
  }

  cover([start, end]) {
    const inside = this.units.filter((unit) => unit[1] > start && unit[0] < end);
    if (!inside.length) return;
    const clip = (unit) => [Math.max(unit[0], start), Math.min(unit[1], end)];
    [this.anchor, this.head] = [clip(inside[0]), clip(inside.at(-1))];
  }

  stepField(spans, direction) {
    const [start, end] = this.range ?? [Infinity, -1];
    const field = direction > 0 ? spans.find((span) => span[1] > end) : spans.findLast((span) => span[0] < start);
    if (field) this.cover(field);
  }

  #take(unit, extend) {
    if (!unit) return;
    this.head = unit;
    if (!extend || !this.anchor) this.anchor = unit;
  }
}
