// A definition's form: leads to the field that wants attention, and guards what is not saved.
import "./complete.js";
import { fieldsOf, send } from "./live.js";

const CONTROLS = 'input:not([type="hidden"]), select, textarea';
let isUnsaved = false;
let isTurningToError = false;

const editor = () => document.querySelector("form#editor");

/** @param {EventTarget | null} control */
const isOnlyView = (control) => control instanceof Element && control.closest("[data-view]") !== null;

/** @param {Element | null | undefined} control */
function leadTo(control) {
  if (!(control instanceof HTMLElement)) return;
  for (let part = control.closest("details"); part; part = part.parentElement?.closest("details") ?? null) {
    part.open = true;
  }
  control.focus();
}

function leadToNamedField() {
  const name = editor()?.getAttribute("data-focus");
  if (!name) return;
  const holder = document.getElementById(`row-${name}`) ?? document.getElementById(`box-${name}`);
  const field = document.getElementById(`field-${name}`) ?? holder?.querySelector(CONTROLS);
  leadTo(field ?? document.getElementById(`add-${name}`));
}

/** One that is about a whole row or list has no control of its own. */
function leadToError() {
  const message = document.querySelector("#editor :is(.row, .field, .card) .faults .error");
  const turn = document.querySelector("#editor:has(#notice .error) .pager .faulty button");
  if (!message && turn instanceof HTMLElement) {
    isTurningToError = true;
    return turn.click();
  }
  const holder = message?.closest(".row, .field, .card");
  leadTo(document.querySelector("#editor [aria-invalid]") ?? holder?.querySelector(CONTROLS));
  (message ?? document.querySelector("#editor .notice"))?.scrollIntoView({ block: "nearest" });
}

function leadToLine() {
  const text = document.querySelector("textarea[data-line]");
  if (!(text instanceof HTMLTextAreaElement)) return;
  const before = text.value.split("\n").slice(0, Math.max(Number(text.dataset.line) - 1, 0));
  const start = before.reduce((length, line) => length + line.length + 1, 0);
  text.setSelectionRange(start, start);
  text.focus();
}

/** @param {EventTarget | null} [pressed] Its own heading opens and closes a menu by itself. */
function closeMenu(pressed) {
  const menu = document.querySelector("details.menu[open]");
  if (pressed !== menu?.firstElementChild) menu?.removeAttribute("open");
}

/** The wizard's steps are in the browser's history. */
function keepStep() {
  const step = document.getElementById("step")?.getAttribute("value");
  if (!step) return;
  if (history.state?.step === undefined) history.replaceState({ step }, "");
  else if (history.state.step !== step) history.pushState({ step }, "");
}

document.addEventListener("input", ({ target }) => {
  isUnsaved ||= target instanceof Element && target.closest("#editor") !== null && !isOnlyView(target);
});
document.addEventListener("click", ({ target }) => closeMenu(target));
document.addEventListener("leaving", () => (isUnsaved = false));
document.addEventListener("answered", (event) => {
  const action = event instanceof CustomEvent ? String(event.detail) : "";
  isUnsaved ||= /^(add|attribute|remove|clear|up|down):/.test(action);
  keepStep();
  if (action === "save" || action === "check" || isTurningToError) {
    isTurningToError = false;
    leadToError();
  } else if (action.startsWith("step:")) {
    const shown = [...document.querySelectorAll(`.step:not([hidden]) :is(${CONTROLS})`)];
    leadTo(shown.find((it) => it.checkVisibility()) ?? document.getElementById("save"));
  } else {
    leadToNamedField();
  }
});
addEventListener("popstate", ({ state }) => {
  const form = editor();
  if (state?.step === undefined || !(form instanceof HTMLFormElement)) return;
  const body = fieldsOf(form);
  body.set("do", `step:${state.step}`);
  send(form, body);
});
addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenu();
  if (event.key === "Enter" && isOnlyView(event.target)) event.preventDefault();
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  document.getElementById("save")?.click();
});

keepStep();
leadToNamedField();
leadToLine();
