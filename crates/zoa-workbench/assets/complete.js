// Offers names as one types a formula or a list of names. The server puts them in the page's datalists.
import "./live.js";

const MOST = 12;
const popup = document.createElement("ul");
popup.className = "completions";
popup.role = "listbox";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Entry */
/** @type {{ entry: Entry, start: number, names: string[], chosen: number } | undefined} */
let offer;

/** @param {string | undefined} id */
const optionsOf = (id) => [...(document.getElementById(id ?? "")?.querySelectorAll("option") ?? [])];

/**
 * What may follow this much of a formula.
 * @param {Entry} entry
 * @param {string} before
 */
function formulaWords(entry, before) {
  const words = optionsOf("formula-words").filter((it) => entry.name.startsWith(it.dataset.within ?? ""));
  const quoted = (/** @type {HTMLOptionElement} */ it) => (/^[\p{L}\p{N}_.]+$/u.test(it.value) ? it.value : `\`${it.value}\``);
  const called = words.find((it) => it.dataset.names && before.endsWith(it.value));
  const following = words.filter((it) => it.dataset.after && before.endsWith(it.dataset.after));
  if (called || following.length > 0) {
    return [...following.map((it) => it.value), ...optionsOf(called?.dataset.names).map(quoted)];
  }
  const free = words.filter(({ dataset }) => dataset.after === undefined || (!dataset.after && !before.endsWith(".")));
  const quantities = optionsOf(document.getElementById("formula-words")?.dataset.names);
  return [...quantities.map(quoted), ...free.map((it) => it.value)];
}

/** @param {Entry} entry */
function suggest(entry) {
  const { formula, names } = entry.dataset;
  const typed = entry.value.slice(0, entry.selectionStart ?? 0);
  const isInFormula = formula === "whole" || (formula === "braces" && /\{[^}]*$/.test(typed));
  if (!isInFormula && !names) return close();
  const word = (isInFormula ? /[\p{L}\p{N}_]*$/u : /[^,\s]*$/).exec(typed)?.[0] ?? "";
  const before = typed.slice(0, typed.length - word.length);
  if (word === "" && !/[\p{L}][.(]$/u.test(before)) return close();
  const all = isInFormula ? formulaWords(entry, before) : optionsOf(names).map((it) => it.value);
  const starts = (/** @type {string} */ name) => name.replace("`", "").toLowerCase().startsWith(word.toLowerCase());
  const found = [...new Set(all)].filter(starts);
  if (found.length === 0 || found.includes(word)) return close();
  offer = { entry, start: before.length, names: found.slice(0, MOST), chosen: 0 };
  entry.after(popup);
  draw();
}

function draw() {
  const items = (offer?.names ?? []).map((name, index) => {
    const item = document.createElement("li");
    item.role = "option";
    item.ariaSelected = String(index === offer?.chosen);
    item.textContent = name;
    return item;
  });
  popup.replaceChildren(...items);
}

function close() {
  offer = undefined;
  popup.remove();
}

/** @param {string} name */
function accept(name) {
  if (!offer) return;
  const { entry, start } = offer;
  entry.setRangeText(name, start, entry.selectionStart ?? start, "end");
  entry.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) suggest(target);
});
document.addEventListener("keydown", (event) => {
  if (!offer || !popup.isConnected) return;
  const { names, chosen } = offer;
  if (event.key === "ArrowDown") offer.chosen = (chosen + 1) % names.length;
  else if (event.key === "ArrowUp") offer.chosen = (chosen + names.length - 1) % names.length;
  else if (event.key === "Enter" || event.key === "Tab") accept(names[chosen] ?? "");
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
  draw();
});
document.addEventListener("focusout", close);
// Before the click, which would take the focus from the field.
popup.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLLIElement) accept(event.target.textContent ?? "");
});
// The underlines lie behind the field, and scroll with it.
document.addEventListener(
  "scroll",
  ({ target }) => {
    if (!(target instanceof HTMLElement && target.dataset.formula)) return;
    target.parentElement?.querySelector(".marks")?.scrollTo(target.scrollLeft, target.scrollTop);
  },
  { capture: true },
);
