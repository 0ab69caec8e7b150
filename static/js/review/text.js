// The server counts code points, and JavaScript's strings count UTF-16 units: 𠮷 is one of the first and two
// of the second. This is the only module that looks into the string. All offsets outside it are code points.

const segmenter = new Intl.Segmenter();

export class Text {
  constructor(string) {
    this.points = Array.from(string);
    // What a reader sees as one character, such as a kanji with its variation selector: [start, end].
    this.characters = [];
    this.endOf = []; // for each offset, the end of its character
    for (const { segment } of segmenter.segment(string)) {
      const [start, end] = [this.endOf.length, this.endOf.length + Array.from(segment).length];
      this.characters.push([start, end]);
      while (this.endOf.length < end) this.endOf.push(end);
    }
    this.visible = this.characters.filter((range) => this.slice(...range).trim());
  }

  slice(start, end) {
    return this.points.slice(start, end).join("");
  }

  // The ranges in whole characters, and cut wherever a field starts or ends.
  units(ranges, spans) {
    const whole = (edge) => this.endOf[edge - 1] ?? 0;
    const edges = [...new Set(spans.flatMap(([start, end]) => [whole(start), whole(end)]))];
    return ranges.flatMap((range) => {
      const [start, end] = range.map(whole);
      const cuts = [start, ...edges.filter((edge) => start < edge && edge < end), end];
      return cuts.slice(1).map((cut, index) => this.trim(cuts[index], cut, /\s/, /\s/)).filter(([from, to]) => from < to);
    });
  }

  // Shrinks a range past whatever matches `before` at its start and `after` at its end.
  trim(start, end, before, after) {
    while (start < end && before?.test(this.points[start])) start++;
    while (start < end && after?.test(this.points[end - 1])) end--;
    return [start, end];
  }
}

export function offsetsIn(start, end) {
  return Array.from({ length: end - start }, (_, index) => start + index);
}
