// Brings each page to life, on loading and whenever part of it is replaced.
import { mountLines } from "./lines.js";
import { flush } from "./outbox.js";
import { mountPages } from "./pages.js";
import { csrfToken, showTrouble } from "./requests.js";
import { mountBench } from "./review/bench.js";
import { mountUpload } from "./upload.js";

function showLocalTime(element) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  element.textContent = new Date(element.dateTime).toLocaleString(document.documentElement.lang, style);
}

const PARTS = {
  "[data-bench]": mountBench,
  "[data-lines]": mountLines,
  "[data-pages]": mountPages,
  "[data-upload]": mountUpload,
  time: showLocalTime,
};
const mounted = new WeakSet();

function mountAll() {
  for (const [selector, mount] of Object.entries(PARTS)) {
    for (const element of document.querySelectorAll(selector)) {
      if (mounted.has(element)) continue;
      mounted.add(element);
      mount(element);
    }
  }
}

new MutationObserver(mountAll).observe(document.body, { childList: true, subtree: true });
document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Signing in again changes the token, so the one in the page may be out of date.
  if (detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = csrfToken();
});
document.addEventListener("htmx:sendError", () => showTrouble(0));
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => showTrouble(detail.xhr.status));
mountAll();
flush();
