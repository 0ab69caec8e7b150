// A librarian's unsaved work on one reference, with its undo history. Each state is {spans, pins, typed}.
import { Shelf } from "../shelf.js";

const shelf = new Shelf("draft");

export class Draft {
  constructor({ id, version, states }) {
    Object.assign(this, { id, states, current: version });
    this.kept = states.length === 1 && shelf.get(id);
    if (this.kept) states.push(this.kept.state);
    else this.#keep();
  }

  get state() {
    return this.states.at(-1);
  }

  get isChanged() {
    return this.states.length > 1;
  }

  // An edit that was kept from before answers for the version that it was made on.
  get version() {
    return this.kept ? this.kept.version : this.current;
  }

  push(change) {
    this.states.push({ ...this.state, ...change });
    this.#keep();
  }

  // Changes the last step, so that one Undo takes back all of it.
  amend(change) {
    Object.assign(this.state, change);
    this.#keep();
  }

  undo() {
    this.states.pop();
    if (!this.isChanged) this.kept = null;
    this.#keep();
  }

  forget() {
    shelf.delete(this.id);
  }

  #keep() {
    if (this.isChanged) shelf.set(this.id, { version: this.version, state: this.state });
    else this.forget();
  }
}
