// Buys and refunds in place, so that the graph keeps its scroll and its focus.
import { refresh } from "./live.js";

document.addEventListener("click", (event) => {
  const url = event.target instanceof Element && event.target.closest("[data-follow]")?.getAttribute("href");
  if (!url || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", location.href);
  refresh(url);
});

addEventListener("popstate", () => location.reload());
