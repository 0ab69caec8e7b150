// What a librarian has not yet saved, kept in the browser under their name. It outlasts a reload and a sign-in.
import { user } from "./requests.js";

export class Shelf {
  #held = new Map(); // what the browser had no room for

  constructor(name) {
    // A new library at the same address uses the same ids again, but its accounts are younger.
    this.prefix = `bibweb:${user()}:${document.querySelector("#page").dataset.since}:${name}:`;
  }

  get(key) {
    return this.#held.get(String(key)) ?? JSON.parse(localStorage.getItem(this.prefix + key));
  }

  set(key, value) {
    this.#held.delete(String(key));
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
    } catch {
      this.#held.set(String(key), value);
    }
  }

  delete(key) {
    this.#held.delete(String(key));
    localStorage.removeItem(this.prefix + key);
  }

  values() {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    const keys = new Set([...stored.map((key) => key.slice(this.prefix.length)), ...this.#held.keys()]);
    return [...keys].map((key) => this.get(key)).filter(Boolean);
  }
}
