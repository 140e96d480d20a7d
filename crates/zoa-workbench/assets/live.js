// Asks the server for the page again as one types or clicks, and shows the answer in place.
// Every figure comes from the server. The document hears `shown` after each answer.
import { isControl, morph } from "./morph.js";

/** @type {Map<unknown, () => Promise<void>>} */
const waiting = new Map();
let isBusy = false;
let isSending = false;
let timer = 0;

/** The address of what the page shows. The server's leaves out what was only to be done once. */
export const address = () => new URL(document.body.dataset.address ?? location.href, location.href);

/**
 * Gives the answer, or else says on the page that there is none.
 * @param {string | URL} url
 * @param {RequestInit} [init]
 */
export async function ask(url, init) {
  try {
    const answer = await fetch(url, init);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    document.getElementById("offline")?.toggleAttribute("hidden", true);
    return { page, leadsTo: answer.redirected ? answer.url : undefined };
  } catch {
    document.getElementById("offline")?.toggleAttribute("hidden", false);
    return undefined;
  }
}

/**
 * One piece of work at a time. Of those that wait under one key, only the last is done.
 * @param {unknown} key
 * @param {() => Promise<void>} work
 */
export async function queue(key, work) {
  waiting.set(key, work);
  if (key !== "poll") document.body.setAttribute("aria-busy", "true");
  if (isBusy) return;
  isBusy = true;
  clearTimeout(timer);
  for (const [each, next] of waiting) {
    waiting.delete(each);
    await next().catch(reportError);
  }
  isBusy = false;
  document.body.removeAttribute("aria-busy");
  pollLater();
}

/** @param {Document} page */
export function show(page) {
  document.title = page.title;
  morph(document.body, page.body, waiting.size === 0);
  document.dispatchEvent(new Event("shown"));
}

/**
 * @param {URL} url
 * @param {boolean} [isStep] Whether Back is to undo it.
 */
export async function visit(url, isStep = false) {
  const answer = await ask(url);
  if (!answer) return;
  show(answer.page);
  const shown = new URL(document.body.dataset.address ?? url, url);
  if (isStep) history.pushState(null, "", shown);
  else if (shown.search !== location.search) history.replaceState(null, "", shown);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export function fieldsOf(form, button) {
  return new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
}

/**
 * Only what changed is taken from the form, so that a setting which is out of view stays as it was.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 */
function choose(form, control) {
  const name = control.dataset.name ?? control.name;
  const values = control.type === "checkbox" ? fieldsOf(form).getAll(name) : [control.value];
  const resets = control.dataset.resets?.split(" ") ?? [];
  /** @param {string} key */
  const isStale = (key) => resets.some((it) => (it.endsWith("*") ? key.startsWith(it.slice(0, -1)) : key === it));
  queue(`choose ${name}`, () => {
    const url = address();
    for (const key of [name, "saved", ...[...url.searchParams.keys()].filter(isStale)]) url.searchParams.delete(key);
    for (const value of values) url.searchParams.append(name, value);
    return visit(url, form.hasAttribute("data-step"));
  });
}

/**
 * What is typed stays untouched: only the parts marked `data-swap` change.
 * @param {HTMLFormElement} form
 */
async function check(form) {
  const answer = await ask(form.getAttribute("action") ?? "", { method: "POST", body: fieldsOf(form) });
  if (!answer) return;
  for (const control of document.querySelectorAll("[aria-describedby]")) {
    control.ariaInvalid = answer.page.getElementById(control.id)?.ariaInvalid ?? null;
  }
  swap(answer.page);
}

/** @param {Document} page */
function swap(page) {
  for (const fresh of page.querySelectorAll("[data-swap]")) {
    const old = document.getElementById(fresh.id);
    if (old) morph(old, document.importNode(fresh, true), false);
  }
  document.dispatchEvent(new Event("swapped"));
}

/**
 * By `fetch`, since the browser's own page for a server that has stopped would lose all that was typed.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} body
 */
export function send(form, body) {
  if (isSending) return;
  isSending = true;
  queue("send", async () => {
    const answer = await ask(form.getAttribute("action") ?? "", { method: "POST", body });
    if (answer?.leadsTo) {
      document.dispatchEvent(new Event("leaving"));
      if (form.hasAttribute("data-onward")) location.assign(answer.leadsTo);
      else location.replace(answer.leadsTo);
      return;
    }
    isSending = false;
    if (!answer) return document.getElementById("offline")?.scrollIntoView();
    show(answer.page);
    document.dispatchEvent(new CustomEvent("answered", { detail: body.get("do") ?? "" }));
  });
}

function pollLater() {
  clearTimeout(timer);
  if (document.hidden) return;
  const wait = document.getElementById("main")?.dataset.pending;
  const part = document.querySelector("[data-poll]")?.getAttribute("data-poll");
  if (wait) timer = setTimeout(() => queue("poll", () => visit(address())), Number(wait));
  else if (part) timer = setTimeout(() => pollPart(part), 100);
}

/**
 * Beside the queue, since the server may take its time.
 * @param {string} url
 */
async function pollPart(url) {
  const answer = await ask(url);
  if (!answer) return;
  swap(answer.page);
  pollLater();
}

document.addEventListener("input", ({ target }) => {
  if (!isControl(target)) return;
  const form = target.closest("form[data-live]");
  if (!(form instanceof HTMLFormElement)) return;
  if (form.getAttribute("method") === "post") queue("check", () => check(form));
  else if (target.validity.valid) choose(form, target);
});
document.addEventListener("change", ({ target }) => isControl(target) && target.reportValidity());

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  if (form.getAttribute("method") === "post") {
    event.preventDefault();
    send(form, fieldsOf(form, event.submitter));
  } else if (form.hasAttribute("data-live") && !event.submitter) {
    event.preventDefault();
  }
});

document.addEventListener("click", (event) => {
  const href = event.target instanceof Element && event.target.closest("a[data-follow]")?.getAttribute("href");
  if (!href || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  queue("follow", () => visit(new URL(href, location.href), true));
});

let shownHash = location.hash;
addEventListener("popstate", () => {
  const isJump = location.hash !== shownHash;
  shownHash = location.hash;
  if (isJump || document.getElementById("editor")) return;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  const url = new URL(location.href);
  queue("follow", () => visit(url));
});
// A page that the browser kept for Back may be stale.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", pollLater);

pollLater();
