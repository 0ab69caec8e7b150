// Selecting with a mouse, a pen or a finger.

export function followPointer(element, selection, onChange) {
  let dragging = false;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const { offset, start, end } = event.target.dataset;
    dragging = Boolean(offset);
    if (offset) selection.moveTo(Number(offset), event.shiftKey);
    else if (start) selection.cover([Number(start), Number(end)]);
    onChange();
  });
  element.addEventListener("pointermove", (event) => {
    dragging &&= event.buttons === 1;
    const offset = dragging && document.elementFromPoint(event.clientX, event.clientY)?.dataset.offset;
    if (!offset) return;
    selection.moveTo(Number(offset), true);
    onChange();
  });
}
