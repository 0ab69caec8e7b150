// The server counts code points, and JavaScript's strings count UTF-16 units: 𠮷 is one of the first and two
// of the second. This is the only module that looks into the string. All offsets outside it are code points.

export class Text {
  constructor(string, words) {
    this.points = Array.from(string);
    // What a reader sees as one character, such as a kanji with its variation selector: [start, end].
    this.characters = [];
    let offset = 0;
    for (const { segment } of new Intl.Segmenter().segment(string)) {
      this.characters.push([offset, (offset += Array.from(segment).length)]);
    }
    this.visible = this.characters.filter((range) => this.slice(...range).trim());
    // The tagger's words, rebuilt from whole characters so that every visible one is in exactly one word.
    const continues = new Set(words.flatMap(([start, end]) => offsetsIn(start + 1, end)));
    this.words = [];
    for (const [start, end] of this.visible) {
      if (continues.has(start) && this.words.length) this.words.at(-1)[1] = end;
      else this.words.push([start, end]);
    }
  }

  slice(start, end) {
    return this.points.slice(start, end).join("");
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
