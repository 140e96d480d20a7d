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

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.form?.hasAttribute("data-sets"))) return;
  const { name } = target.dataset;
  if (!name || target.value === "") return;
  const body = address().searchParams;
  body.set("do", "set");
  body.set(name, target.value);
  queue(name, async () => {
    const answer = await ask("/game", { method: "POST", body });
    if (answer) show(answer.page);
  });
});
document.addEventListener("shown", showCurrentLine);

showCurrentLine();
