// A document's pages follow its list: pointing at a reference in either one shows it in the other.

export function mountPages(root) {
  const sheets = root.querySelector(".sheets");

  function point(id, scroll) {
    for (const each of root.querySelectorAll(".pointed")) each.classList.remove("pointed");
    const outlines = [...sheets.querySelectorAll("[data-for]")].filter((outline) => outline.dataset.for === id);
    for (const each of [...outlines, document.getElementById(id)]) each?.classList.add("pointed");
    if (!scroll || !outlines.length) return;
    const [box, view] = [outlines[0], sheets].map((each) => each.getBoundingClientRect());
    const seen = Math.min(view.height, Math.max(innerHeight - view.top, 200));
    if (box.top < view.top || box.bottom > view.top + seen) sheets.scrollTop += box.top - view.top - seen / 4;
  }

  for (const type of ["pointerover", "focusin"]) {
    root.addEventListener(type, ({ target }) => {
      const item = target.closest(".references li");
      if (item || target.dataset.for) point(item?.id ?? target.dataset.for, Boolean(item));
    });
  }
  sheets.addEventListener("click", ({ target }) => document.getElementById(target.dataset.for)?.querySelector("a").click());
  const first = root.querySelector(".references li:target") ?? root.querySelector(".references li");
  if (first && (location.hash || !("fromStart" in sheets.dataset))) point(first.id, true);
}
