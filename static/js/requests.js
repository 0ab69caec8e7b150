export function csrfToken() {
  return document.cookie.match(/(?:^|; )bibweb_csrf=([^;]*)/)?.[1] ?? "";
}

export const user = () => document.querySelector("#page").dataset.user;

export function showBanner(name) {
  for (const banner of document.querySelectorAll("[data-trouble]")) banner.hidden = banner.dataset.trouble !== name;
}

// Shows the banner that fits a response's status, or hides it. 0 means that there was no response.
export function showTrouble(status) {
  const fine = (status >= 200 && status < 300) || status === 409;
  showBanner(fine ? "" : status === 401 ? "signed-out" : "connection");
}

// Never throws. An array gives its key several values. The answer is the JSON, if any, and `status`.
export async function post(url, values) {
  const pairs = Object.entries(values).flatMap(([key, value]) => [value ?? []].flat().map((each) => [key, each]));
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true", "Bibweb-User": user() };
  try {
    const signal = AbortSignal.timeout(60_000);
    const response = await fetch(url, { method: "POST", body: new URLSearchParams(pairs), headers, signal });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { ...(isJson && (await response.json())), status: response.status };
  } catch {
    return { status: 0 };
  }
}
