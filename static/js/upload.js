// Sends files one at a time, so that each succeeds or fails alone and shows up as soon as it has arrived.
import { csrfToken, showTrouble } from "./requests.js";

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (let some; (some = await new Promise((...callbacks) => reader.readEntries(...callbacks))).length; ) {
    for (const child of some) {
      if (child.isDirectory || /^(?!\._).*\.(pdf|zip)$/i.test(child.name)) files.push(...(await filesIn(child)));
    }
  }
  return files;
}

async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
  });
  return (await Promise.all(lists)).flat();
}

export function mountUpload(form) {
  const [input, sending, bar, caption] = ["input", ".sending", "progress", "output"].map((part) => form.querySelector(part));
  const outcomes = document.querySelector("#outcomes");
  const waiting = [];
  let batch = "";

  function refuse(file, why) {
    const item = Object.assign(document.createElement("li"), { className: "notice error" });
    item.append(Object.assign(document.createElement("b"), { textContent: file.name }), " ", why);
    outcomes.append(item);
  }

  async function send(file) {
    if (file.size > Number(form.dataset.limit)) return refuse(file, form.dataset.tooLarge);
    const body = new FormData();
    body.append("files", file);
    body.append("batch", batch);
    const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
    try {
      const response = await fetch(form.action, { method: "POST", body, headers });
      if (response.status === 401) showTrouble(401);
      if (!response.ok) return refuse(file, response.status === 413 ? form.dataset.tooLarge : form.dataset.failed);
      batch = response.headers.get("Bibweb-Batch");
      outcomes.insertAdjacentHTML("beforeend", await response.text());
    } catch {
      refuse(file, form.dataset.failed);
    }
  }

  async function add(files) {
    waiting.push(...files);
    if (!sending.hidden) return;
    outcomes.replaceChildren();
    sending.hidden = false;
    batch = "";
    for (let sent = 0, shownAt = 0; waiting.length; sent++) {
      Object.assign(bar, { max: sent + waiting.length, value: sent });
      caption.value = `${sent + 1} / ${bar.max} ${waiting[0].name}`;
      await send(waiting.shift());
      if (waiting.length && Date.now() - shownAt < 1000) continue;
      shownAt = Date.now();
      document.body.dispatchEvent(new Event("uploaded"));
    }
    sending.hidden = true;
  }

  input.addEventListener("change", () => {
    add([...input.files]);
    input.value = "";
  });
  // The whole page takes a drop: a near miss would otherwise open the PDF in the app's place.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    form.classList.remove("over");
    add(await dropped(event.dataTransfer));
  });
  window.addEventListener("beforeunload", (event) => sending.hidden || event.preventDefault());
}
