// Decisions wait here until the server has answered them, so a dropped connection or login loses none.
import { post, showBanner, showTrouble } from "./requests.js";
import { Shelf } from "./shelf.js";

const RETRY_MS = 3000;
const ANSWERS = [200, 400, 404, 409];
const shelf = new Shelf("outbox");
let sending = Promise.resolve();
let onAnswer, timer, lastOrder = 0;

// Only the review screen can show a refused decision. Any other page keeps it, and points there.
export function listen(handler) {
  onAnswer = handler;
}

export const waiting = () => shelf.values().sort((one, other) => one.order - other.order);

// The trouble of any other request. While decisions wait, the banner speaks of those.
export function report(status) {
  if (!waiting().length) showTrouble(status);
}

export function newToken() {
  // Not crypto.randomUUID, which a page served over plain HTTP lacks.
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function put(entry) {
  const key = newToken();
  lastOrder = Math.max(Date.now(), lastOrder + 1);
  shelf.set(key, { ...entry, key, order: lastOrder });
  return key;
}

// Resolves when all that waits has been tried once.
export function flush() {
  return (sending = sending.then(sendAll, sendAll));
}

async function sendAll() {
  const entries = waiting();
  let trouble = "";
  clearTimeout(timer);
  for (const entry of entries) {
    const answer = await post(entry.url, entry.values);
    if (!ANSWERS.includes(answer.status)) {
      trouble = answer.status === 401 ? "signed-out" : "unsent";
      timer = setTimeout(flush, RETRY_MS);
      if (answer.status !== 500) break; // an error on one must not hold up the others for ever
    } else if (onAnswer || answer.status === 200) {
      onAnswer?.(entry, answer);
      shelf.delete(entry.key);
    } else trouble ||= "refused";
  }
  if (entries.length) showBanner(trouble);
}
