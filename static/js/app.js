// Brings each page to life, on loading and whenever htmx replaces part of it.
import { csrfToken, showTrouble } from "./requests.js";
import { mountEditor } from "./review/editor.js";
import { mountUpload } from "./upload.js";

function showLocalTime(element) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  element.textContent = new Date(element.dateTime).toLocaleString(document.documentElement.lang, style);
}

const PARTS = { "[data-editor]": mountEditor, "[data-upload]": mountUpload, time: showLocalTime };
const mounted = new WeakSet();

function mountAll() {
  for (const [selector, mount] of Object.entries(PARTS)) {
    for (const element of document.querySelectorAll(selector)) {
      if (!mounted.has(element)) mount(element);
      mounted.add(element);
    }
  }
}

document.addEventListener("htmx:afterSwap", mountAll);
document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Signing in again changes the token, so the one in the page may be out of date.
  if (detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = csrfToken();
});
document.addEventListener("htmx:sendError", () => showTrouble(0));
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => showTrouble(detail.xhr.status));
mountAll();
