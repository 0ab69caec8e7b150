// From one reference to the next. The next is loaded ahead, so a decision never waits for the server.
import * as outbox from "../outbox.js";
import { post } from "../requests.js";
import { Editor } from "./editor.js";

const HEARTBEAT_MS = 30_000;
const AWAY_MS = 600_000; // after this long without a key or a click, the lease is left to expire
const PAINT_MS = 60;
const UNSEEN_MS = 350; // a decision this soon is a double press, meant for the reference before
const SURPRISE_MS = 1000; // the same, when a refused reference comes back unasked

export class Flow {
  editor = null;
  #ahead = null;
  #interrupted = []; // what was on screen when a refusal came back
  #done = []; // what Undo can go back to: {token} for a decision, {html} for a skip
  #awaited = null; // the outbox entry that must be answered before anything else is shown
  #turn = 0;

  constructor(root, names, onChange) {
    Object.assign(this, { root, names, onChange, stage: root.querySelector("#stage"), activeAt: Date.now() });
    this.isFromList = new URLSearchParams(location.search).has("list");
    outbox.listen((entry, answer) => this.#answered(entry, answer));
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (this.activeAt = Date.now()));
    setInterval(() => this.editor && !document.hidden && Date.now() - this.activeAt < AWAY_MS && this.#sync(), HEARTBEAT_MS);
  }

  begin() {
    if (this.stage.querySelector("[data-item]")) this.#show(this.#prepare(this.stage.innerHTML), 0);
  }

  say(html) {
    this.root.querySelector("#said").innerHTML = html;
  }

  isUnseen(pressedAt) {
    const isEdited = this.editor.draft.state !== this.stateAtFirst;
    return pressedAt < this.shownAt + this.unseenMs && (!isEdited || this.unseenMs === SURPRISE_MS);
  }

  // Saving and discarding go straight on. After any other mend, the server sends what it made.
  decide(kind, values = {}) {
    const { draft, data } = this.editor;
    const [token, seconds] = [outbox.newToken(), (performance.now() - this.shownAt) / 1000];
    values = { ...values, kind, token, seconds, version: draft.version, draft: JSON.stringify(draft.state) };
    const key = outbox.put({ url: `${data.url}decide/${location.search}`, values, reference: data.id });
    draft.forget();
    this.#done.push({ token });
    this.back = data.list;
    if (this.isFromList || !["save", "discard"].includes(kind)) this.#await(key);
    else this.#advance();
  }

  note(text) {
    outbox.put({ url: `${this.editor.data.url}note/`, values: { text }, noted: this.editor.data.id });
    outbox.flush();
  }

  skip() {
    if (this.root.querySelector(".refusal.stale")) this.editor.draft.forget(); // the colleague's version stays
    if (this.isFromList) return location.assign(this.editor.data.list);
    this.#done.push({ html: this.html });
    this.say("");
    this.#advance();
  }

  undo() {
    if (this.editor?.draft.isChanged) return this.editor.undo();
    const last = !this.#awaited && this.#done.pop();
    if (last?.html) this.#show(this.#prepare(last.html));
    else if (last) this.#await(outbox.put({ url: this.root.dataset.undo, values: last, otherwise: this.editor && this.html }));
  }

  // Builds a reference's screen out of sight, and has the browser fetch and decode its page.
  #prepare(html) {
    const element = parse(html);
    const images = [...element.querySelectorAll("image")].map((each) => Object.assign(new Image(), { src: each.getAttribute("href") }));
    for (const image of images) image.decode().catch(() => {});
    return { html, images, editor: new Editor(element, this.names, this.onChange) };
  }

  #show({ editor, html }, unseenMs = UNSEEN_MS) {
    this.#replace(editor.root);
    Object.assign(this, { editor, html, last: editor.data.id, shownAt: performance.now(), isHandedOut: false });
    Object.assign(this, { unseenMs, stateAtFirst: editor.draft.state });
    this.editor.focus();
    if (innerHeight < 600) this.root.scrollIntoView();
    else scrollTo(0, 0);
    this.onChange();
    if (this.editor.draft.kept) this.say(this.root.dataset.restored);
    // The rest can wait until the reference is painted.
    setTimeout(() => {
      if (this.editor !== editor) return;
      history.replaceState(null, "", editor.data.url + location.search);
      this.#sync();
    }, PAINT_MS);
  }

  #replace(element) {
    this.#close();
    this.stage.inert = false;
    this.stage.replaceChildren(element);
  }

  // What was decided stays in view, out of reach, until there is something else to show.
  #pause() {
    this.#close();
    this.stage.inert = true;
    this.stage.firstElementChild.setAttribute("aria-busy", "true");
  }

  #close() {
    this.editor?.close();
    this.editor = this.#ahead = null;
    this.#turn++;
    delete this.root.dataset.ahead;
    this.onChange();
  }

  #await(key) {
    this.#awaited = key;
    this.#pause();
    outbox.flush();
  }

  #advance() {
    if (this.#interrupted.length) return this.#show(this.#prepare(this.#interrupted.pop()));
    if (this.#ahead) {
      this.#show(this.#ahead);
      this.isHandedOut = true;
    } else {
      this.#pause();
      this.#sync();
    }
  }

  #answered(entry, answer) {
    const wasAwaited = entry.key === this.#awaited;
    const isRefused = answer.status !== 200;
    if (wasAwaited) this.#awaited = null;
    if (isRefused) this.#done = this.#done.filter(({ token }) => !token || token !== entry.values.token);
    this.say(answer.said ?? this.root.dataset.gone);
    if ("offer" in answer) this.root.querySelector("#offer").innerHTML = answer.offer;
    if (answer.notes && entry.noted === this.editor?.data.id) this.stage.querySelector("[data-notes]").innerHTML = answer.notes;
    if (answer.item) {
      if (this.editor && entry.reference !== this.last) this.#interrupted.push(this.html);
      this.#show(this.#prepare(answer.item), isRefused ? SURPRISE_MS : UNSEEN_MS);
    } else if (wasAwaited && this.isFromList && !isRefused) location.assign(this.back);
    else if (wasAwaited && isRefused && entry.otherwise) this.#show(this.#prepare(entry.otherwise));
    else if (wasAwaited) this.#sync();
  }

  // Sends what waits, renews the lease, and loads the next reference.
  async #sync() {
    const turn = ++this.#turn;
    await outbox.flush();
    if (turn !== this.#turn || this.#awaited) return;
    const unsaved = outbox.waiting().flatMap((entry) => entry.reference ?? []);
    const values = { last: this.last, version: this.editor?.data.version, unsaved };
    const answer = await post(this.root.dataset.onward + location.search, values);
    if (turn !== this.#turn) return;
    outbox.report(answer.status);
    if (answer.status !== 200) return setTimeout(() => turn === this.#turn && this.#sync(), 3000);
    document.querySelector("#progress").innerHTML = answer.progress;
    document.querySelector("#waiting").innerHTML = answer.waiting;
    if (!this.editor) return answer.item ? this.#show(this.#prepare(answer.item)) : this.#replace(parse(answer.end));
    this.#ahead = answer.item && this.#prepare(answer.item);
    // One that a copy or a colleague settled while it waited here is passed over, if it has barely been seen.
    const isFresh = this.isHandedOut && !this.editor.draft.isChanged && performance.now() < this.shownAt + SURPRISE_MS;
    if (answer.warning && isFresh) return this.#advance();
    Object.assign(this.stage.querySelector("[data-warning]"), { textContent: answer.warning, hidden: !answer.warning });
    this.root.dataset.ahead = Boolean(this.#ahead);
  }
}

function parse(html) {
  return Object.assign(document.createElement("div"), { innerHTML: html }).firstElementChild;
}
