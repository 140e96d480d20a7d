// Asks the server for the page again as one types, and swaps in the parts marked `data-swap`.
// Every figure comes from the server, and every form also works without this.

/** @type {{ url: string, init: RequestInit } | undefined} */
let waiting;
let isBusy = false;

/**
 * Gives the answer, or else says on the page that there is none.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function ask(url, init) {
  const text = await fetch(url, init).then((answer) => answer.text(), () => undefined);
  document.getElementById("offline")?.toggleAttribute("hidden", text !== undefined);
  return text;
}

/**
 * One request at a time. Of those that come meanwhile, only the last is sent.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function refresh(url, init = {}) {
  waiting = { url, init };
  if (isBusy) return;
  isBusy = true;
  document.body.setAttribute("aria-busy", "true");
  while (waiting) {
    const request = waiting;
    waiting = undefined;
    const text = await ask(request.url, request.init);
    if (text === undefined) continue;
    swap(new DOMParser().parseFromString(text, "text/html"));
    if (!request.init.method && !waiting) history.replaceState(null, "", request.url);
  }
  document.body.removeAttribute("aria-busy");
  isBusy = false;
  poll();
}

/** @param {Document} page */
function swap(page) {
  const focused = document.activeElement;
  for (const fresh of page.querySelectorAll("[data-swap]")) {
    const old = document.getElementById(fresh.id);
    const isInUse = focused?.matches("input, select") && old?.contains(focused);
    if (old && !isInUse && !old.isEqualNode(fresh)) old.replaceWith(fresh.cloneNode(true));
  }
  for (const control of document.querySelectorAll("[aria-describedby]")) {
    control.ariaInvalid = page.getElementById(control.id)?.ariaInvalid ?? null;
  }
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

function poll() {
  if (document.querySelector("[data-pending]")) setTimeout(() => refresh(location.href), 400);
}

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form[data-live]");
  if (!(form instanceof HTMLFormElement)) return;
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const url = form.getAttribute("action") ?? "";
  if (form.getAttribute("method") === "post") refresh(url, { method: "POST", body });
  else refresh(`${url}?${body}`);
});

poll();
