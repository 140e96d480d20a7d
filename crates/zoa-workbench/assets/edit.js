// A definition's form: keeps one's place when a row is added, and guards what is not saved.
import { ask } from "./live.js";

const form = document.getElementById("editor");
let isUnsaved = form?.hasAttribute("data-unsaved") ?? false;
let isLeaving = false;

/** @param {EventTarget | null} control */
const isOnlyView = (control) => control instanceof Element && control.closest("[data-view]") !== null;

form?.addEventListener("input", ({ target }) => {
  isUnsaved ||= !isOnlyView(target);
});
form?.addEventListener("submit", async (event) => {
  if (isLeaving || !(form instanceof HTMLFormElement)) return;
  // The browser's own page for a server that has stopped would lose all that was typed.
  event.preventDefault();
  if ((await ask("/assets/icon.svg")) === undefined) return document.getElementById("offline")?.scrollIntoView();
  sessionStorage.setItem("scroll", String(scrollY));
  isLeaving = true;
  form.requestSubmit(event.submitter);
});
addEventListener("pageshow", () => (isLeaving = false));
addEventListener("beforeunload", (event) => {
  if (isUnsaved && !isLeaving) event.preventDefault();
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && isOnlyView(event.target)) event.preventDefault();
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  document.getElementById("save")?.click();
});

const row = form?.getAttribute("data-focus");
const wanted = row
  ? `[id^="${CSS.escape(`field-${row}.`)}"], [value="${CSS.escape(`add:${row}`)}"], #unused`
  : '[aria-invalid], .step:not([hidden]) :is(input:not([type="hidden"]), select)';
if (row) scrollTo(0, Number(sessionStorage.getItem("scroll")));
const visible = [...document.querySelectorAll(wanted)].find((it) => it.checkVisibility());
if (visible instanceof HTMLElement && isUnsaved) visible.focus();
