// The inspector, of a scenario or of a running game.
import { address, ask, queue, show } from "./live.js";

/** Scrolls the log, and not the page. */
function showCurrentLine() {
  const line = document.querySelector("#log [aria-current]");
  const list = line?.closest("ol");
  if (!line || !list) return;
  const below = line.getBoundingClientRect().top - list.getBoundingClientRect().top;
  if (below < 0 || below > list.clientHeight - 30) list.scrollBy(0, below - list.clientHeight / 3);
}

/**
 * A slider's base is sent as it moves, but a number only once it is typed out.
 * @param {Event} event
 */
function setBase({ target, type }) {
  if (!(target instanceof HTMLInputElement && target.form?.hasAttribute("data-sets"))) return;
  const { name } = target.dataset;
  const isDue = type === (target.type === "range" ? "input" : "change");
  if (!name || !isDue || target.value === "" || !target.validity.valid) return;
  const body = address().searchParams;
  body.set("do", "set");
  body.set(name, target.value);
  queue(name, async () => {
    const answer = await ask("/game", { method: "POST", body });
    if (answer) show(answer.page);
  });
}

document.addEventListener("input", setBase);
document.addEventListener("change", setBase);
document.addEventListener("shown", showCurrentLine);

showCurrentLine();
