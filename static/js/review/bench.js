// The review screen: what each button does. A button names its action in data-do, and its key in data-key.
import { Flow } from "./flow.js";
import { followKeys, isComposing } from "./keys.js";

export function mountBench(root) {
  const part = (selector) => root.querySelector(selector);
  const names = Object.fromEntries([...root.querySelectorAll("[data-do=label]")].map(({ dataset }) => [dataset.label, dataset.name]));
  const flow = new Flow(root, names, () => {
    root.dataset.state = flow.editor?.draft.isChanged ? "changed" : "unchanged";
    part("[data-do=characters]").ariaPressed = Boolean(flow.editor?.byCharacter);
  });

  function withSelection(act) {
    const { range } = flow.editor.selection;
    if (range) act(range);
    else flow.say(root.dataset.selectFirst);
  }

  function openForm(name) {
    for (const form of root.querySelectorAll("[data-form]")) form.hidden = form.dataset.form !== name;
    flow.editor.element.hidden = name === "retype";
    (name ? part(`[data-form=${name}] [name=text]`) : flow.editor).focus();
  }

  const ACTIONS = {
    save: () => flow.decide("save"),
    skip: () => flow.skip(),
    discard: () => flow.decide("discard"),
    split: () => withSelection(([at]) => flow.decide("split", { at })),
    merge: ({ neighbour }) => flow.decide("merge", { neighbour }),
    label: ({ label }) => withSelection((range) => flow.editor.label([...range, label])),
    choose: ({ key }) => flow.editor.choose(key - 1),
    select({ start, end }) {
      flow.editor.selection.take([Number(start), Number(end)]);
      flow.editor.showSelection();
    },
    characters() {
      flow.editor.byCharacter = !flow.editor.byCharacter;
      flow.onChange();
    },
    record: () => flow.editor.record.focus(),
    field: ({ field }, { record } = flow.editor) => flow.editor.type(field, "").then(() => record.focus(field)),
    reset: ({ field }) => flow.editor.type(field, undefined),
    open: ({ opens }) => openForm(opens),
    close: () => openForm(),
  };
  const ALWAYS = { undo: () => flow.undo(), help: () => part("dialog").showModal() };

  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    const name = button?.dataset.do;
    if (!button || button.disabled) return;
    flow.editor?.focus(); // so that Enter goes on meaning "save", and not "press this again"
    if (name in ALWAYS) return ALWAYS[name]();
    const isFinal = ["save", "discard", "merge"].includes(name);
    if (flow.editor && !(isFinal && flow.isUnseen(event.pressedAt ?? event.timeStamp))) ACTIONS[name](button.dataset);
  });
  root.addEventListener("submit", (event) => {
    const { dataset, elements } = event.target;
    if (!dataset.form) return;
    event.preventDefault();
    const text = elements.text.value;
    if (dataset.form === "retype" && text !== flow.editor.data.text) return flow.decide("retype", { text });
    if (dataset.form === "note") flow.note(text);
    event.target.reset();
    openForm();
  });
  root.addEventListener("keydown", (event) => {
    const form = event.target.closest("[data-form]");
    if (!form || isComposing(event)) return;
    if (event.key === "Escape") openForm();
    else if (event.key === "Enter" && event.target.name === "text") form.requestSubmit();
    else return;
    event.preventDefault();
  });
  followKeys(root, (key, event) => {
    if (!flow.editor) return false;
    if (key !== "Escape") return flow.editor.move(key, event);
    if (event.target !== flow.editor.element) flow.editor.focus();
    else part(".work ~ * [data-do]").focus();
    return true;
  });
  flow.onChange();
  flow.begin();
}
