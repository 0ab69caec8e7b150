// Giving a label to a stretch of text. Spans are [start, end, label], sorted, and never overlap.

const DELIMITER = /[\s.,;:、。，．；：]/;
const BEFORE_A_CUT = /[\s.,;:、。，．；：(（[「『“"]/;
const AFTER_A_CUT = /[\s.,;:、。，．；：)）\]」』”"]/;
const NO_LETTER = /[^\p{L}\p{N}\p{M}]/u;
// Two of these side by side are two values, unless they touch.
const SEVERAL = new Set(["identifier", "url", "doi", "other"]);

// Returns new spans. An empty label clears the stretch.
export function relabel(text, spans, [start, end], label) {
  const result = [];
  for (const [from, to, old] of spans) {
    if (to <= start || from >= end) result.push([from, to, old]);
    else if (old === label) [start, end] = [Math.min(start, from), Math.max(end, to)];
    else {
      result.push([...text.trim(from, start, null, BEFORE_A_CUT), old]);
      result.push([...text.trim(end, to, AFTER_A_CUT, null), old]);
    }
  }
  if (label) {
    const bare = text.trim(start, end, DELIMITER, DELIMITER);
    result.push([...(bare[0] < bare[1] ? bare : [start, end]), label]);
  }
  const sorted = result.filter(([from, to]) => from < to).sort((a, b) => a[0] - b[0]);
  return joinNeighbours(text, sorted, label, start, end);
}

// The new span grows into a neighbour with the same label, if only punctuation lies between them.
function joinNeighbours(text, spans, label, start, end) {
  const joined = [];
  for (const span of spans) {
    const last = joined.at(-1);
    const isBeside = last?.[2] === label && span[2] === label && last[1] <= end && span[0] >= start;
    const gap = isBeside && text.slice(last[1], span[0]);
    if (isBeside && (SEVERAL.has(label) ? !gap : !/[\p{L}\p{N}]/u.test(gap))) last[1] = span[1];
    else joined.push(span);
  }
  return joined;
}

// Pins are the labels that the librarian has set, which the model must keep. A pin may have no label.
export function pin(text, pins, [start, end, label]) {
  const rest = pins.flatMap(([from, to, old]) => {
    if (to <= start || from >= end) return [[from, to, old]];
    return [[...text.trim(from, start, null, NO_LETTER), old], [...text.trim(end, to, NO_LETTER, null), old]];
  });
  return [...rest.filter(([from, to]) => from < to), [start, end, label]].sort((a, b) => a[0] - b[0]);
}

// The model labels whole words, so a pin on part of one has to be applied again to its answer.
export function withPins(text, spans, pins) {
  function isMet([start, end, label]) {
    if (label) return spans.some((span) => span[2] === label && span[0] <= start && end <= span[1]);
    return spans.every((span) => span[1] <= start || end <= span[0]);
  }
  return pins.reduce((result, each) => (isMet(each) ? result : relabel(text, result, each, each[2])), spans);
}

// Moving one edge of a field by a unit is labelling. Returns the field, then what it gives up, if it can move.
export function edgeMove(text, spans, units, field, side, direction) {
  const [start, end, label] = field;
  if (side === direction) {
    const unit = side > 0 ? units.find((each) => each[0] >= end) : units.findLast((each) => each[1] <= start);
    return unit && [[Math.min(start, unit[0]), Math.max(end, unit[1]), label]];
  }
  const unit = units.filter((each) => each[1] > start && each[0] < end).at(side > 0 ? -1 : 0);
  const rest = unit && (side > 0 ? text.trim(start, unit[0], null, NO_LETTER) : text.trim(unit[1], end, NO_LETTER, null));
  if (!rest || rest[0] >= rest[1]) return null;
  const heir = spans[spans.indexOf(field) + side]?.[2] ?? "";
  return [[...rest, label], [...unit, heir === label ? "" : heir]];
}
