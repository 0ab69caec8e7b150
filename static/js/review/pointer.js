// Selecting with a mouse, a pen or a finger. `unitAt(offset, isDragging)` says what a character stands for.

export function followPointer(element, selection, unitAt, onChange) {
  let from = null;
  element.addEventListener("pointerdown", ({ button, target, shiftKey }) => {
    if (button !== 0) return;
    const field = target.closest(".field");
    from = target.dataset.offset ? Number(target.dataset.offset) : null;
    if (from !== null) selection.take(unitAt(from, false), shiftKey);
    else if (field) selection.take([Number(field.dataset.start), Number(field.dataset.end)]);
    if (shiftKey) from = null;
    onChange();
  });
  element.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
    if (buttons !== 1) from = null;
    const offset = from !== null && document.elementFromPoint(clientX, clientY)?.dataset.offset;
    if (!offset || Number(offset) === from) return;
    selection.take(unitAt(from, true));
    selection.take(unitAt(Number(offset), true), true);
    onChange();
  });
}
