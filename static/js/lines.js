// Choosing a missed reference's lines on the picture of its page. The tick boxes hold the choice.

export function mountLines(form) {
  const ticks = [...form.querySelectorAll("[name=line]")];
  const shapes = [...form.querySelectorAll("[data-line]")];
  const sheet = form.querySelector(".sheet");
  let drag = null;

  const paint = () => shapes.forEach((shape, index) => shape.classList.toggle("pointed", ticks[index].checked));

  function dragTo({ clientX, clientY }) {
    const line = document.elementFromPoint(clientX, clientY)?.dataset.line;
    if (!drag || !line) return;
    const [low, high] = [drag.from, Number(line)].sort((one, other) => one - other);
    ticks.forEach((tick, index) => (tick.checked = low <= index && index <= high ? !drag.before[drag.from] : drag.before[index]));
    paint();
  }

  function reveal(tick) {
    const list = tick?.closest("div");
    if (list) list.scrollTop = tick.parentElement.offsetTop - list.clientHeight / 3;
  }

  sheet.addEventListener("pointerdown", (event) => {
    if (!event.target.dataset.line) return;
    event.preventDefault();
    drag = { from: Number(event.target.dataset.line), before: ticks.map((tick) => tick.checked) };
    dragTo(event);
  });
  sheet.addEventListener("pointermove", dragTo);
  addEventListener("pointerup", () => {
    if (!drag) return;
    reveal(ticks[drag.from]);
    ticks[drag.from].dispatchEvent(new Event("change", { bubbles: true }));
    drag = null;
  });
  form.addEventListener("change", paint);
  paint();
  reveal(ticks[shapes.findIndex((shape) => shape.matches(".listed"))]);
}
