// A selection runs from its anchor to its head. Each is a range, [start, end], such as a word or a character.

export class Selection {
  anchor = null;
  head = null;

  get range() {
    return this.head && [Math.min(this.anchor[0], this.head[0]), Math.max(this.anchor[1], this.head[1])];
  }

  take(unit, extend) {
    if (!unit) return;
    this.head = unit;
    if (!extend || !this.anchor) this.anchor = unit;
  }

  // To the unit beyond the selection, or, when extending, beyond its head.
  step(units, direction, extend) {
    if (extend && this.head) {
      // A fresh selection grows either way. After that, the head is the end that moved last.
      const [start, end] = this.range;
      const inside = units.filter((unit) => unit[1] > start && unit[0] < end);
      const clipped = inside.map((unit) => [Math.max(unit[0], start), Math.min(unit[1], end)]);
      const isBackwards = this.isFresh ? direction < 0 : this.head[0] < this.anchor[0];
      if (inside.length) [this.anchor, this.head] = isBackwards ? [clipped.at(-1), clipped[0]] : [clipped[0], clipped.at(-1)];
    }
    const [start, end] = (extend ? this.head : this.range) ?? [Infinity, 0];
    const unit = direction > 0 ? units.find((each) => each[1] > end) : units.findLast((each) => each[0] < start);
    const rest = unit && (direction > 0 ? [Math.max(unit[0], end), unit[1]] : [unit[0], Math.min(unit[1], start)]);
    this.take(rest ?? (extend ? null : units.at(direction > 0 ? -1 : 0)), extend);
  }

  // To the next field or phrase. If the selection is only part of one, that one comes first.
  leap(units, direction) {
    const [start, end] = this.range ?? [Infinity, -1];
    const unit = direction > 0 ? units.find((each) => each[1] > end) : units.findLast((each) => each[0] < start);
    this.take(unit?.slice(0, 2));
  }

  get isFresh() {
    return this.anchor[0] === this.head[0] && this.anchor[1] === this.head[1];
  }
}
