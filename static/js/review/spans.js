// Giving a label to a stretch of text. Spans are [start, end, label], sorted, and never overlap.

const DELIMITER = /[\s.,;:、。，．；：]/;
const BEFORE_A_CUT = /[\s.,;:、。，．；：(（[「『“"]/;
const AFTER_A_CUT = /[\s.,;:、。，．；：)）\]」』”"]/;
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
