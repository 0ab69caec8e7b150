export function csrfToken() {
  return document.cookie.match(/(?:^|; )bibweb_csrf=([^;]*)/)?.[1] ?? "";
}

// Shows the banner that fits a response's status, or hides it. 0 means that there was no response.
export function showTrouble(status) {
  const fine = (status >= 200 && status < 300) || status === 409;
  const trouble = fine ? "" : status === 401 ? "signed-out" : "connection";
  for (const banner of document.querySelectorAll("[data-trouble]")) {
    banner.hidden = banner.dataset.trouble !== trouble;
  }
}
