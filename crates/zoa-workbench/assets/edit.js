// A definition's form: keeps one's place when a row is added, and guards what is not saved.
import "./live.js";

const form = document.getElementById("editor");
let isUnsaved = form?.hasAttribute("data-unsaved") ?? false;

form?.addEventListener("input", ({ target }) => {
  isUnsaved ||= target instanceof Element && !target.closest("[data-view]");
});
form?.addEventListener("submit", () => {
  isUnsaved = false;
  sessionStorage.setItem("scroll", String(scrollY));
});
addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});
addEventListener("keydown", (event) => {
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
