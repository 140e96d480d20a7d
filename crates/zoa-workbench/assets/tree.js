// A whole tree: buys and refunds in place, reads the node under the pointer, and shows what was found.
import { address, ask, queue, visit } from "./live.js";
import { View } from "./view.js";

/** How long the pointer rests on a node before it is read, in milliseconds. */
const DWELL = 120;
const MARGIN = 120;

const svg = document.getElementById("view");
const view = svg instanceof SVGSVGElement ? new View(svg) : undefined;
let dwelling = 0;
let hovered = "";
let searched = "";

/** @param {EventTarget | null} target */
const nodeAt = (target) => (target instanceof Element && target.closest(".node")?.getAttribute("data-id")) || "";

/** @param {Element | null} node */
function placeOf(node) {
  const matrix = node instanceof SVGGElement ? node.transform.baseVal.getItem(0).matrix : new DOMMatrix();
  return { x: matrix.e, y: matrix.f };
}

/** @param {Iterable<Element>} nodes */
function bringIntoView(nodes) {
  const places = [...nodes].map(placeOf);
  if (places.length === 0) return;
  const [xs, ys] = [places.map((it) => it.x), places.map((it) => it.y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  view?.fit(new DOMRect(left, top, Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN - top));
}

function showFound() {
  const text = address().searchParams.get("q") ?? "";
  if (text !== searched) bringIntoView(document.querySelectorAll(".node.found"));
  searched = text;
}

/**
 * @param {string} parameter
 * @param {string} id
 */
function act(parameter, id) {
  queue(Symbol(), async () => {
    const url = address();
    url.searchParams.set(parameter, id);
    await visit(url, true);
    if (parameter === "node") bringIntoView(document.querySelectorAll(".node.chosen"));
  });
}

/** @param {string} id */
function hover(id) {
  if (id === hovered) return;
  hovered = id;
  clearTimeout(dwelling);
  document.getElementById("hovered")?.toggleAttribute("hidden", true);
  document.getElementById("way")?.replaceChildren();
  if (id) dwelling = setTimeout(() => read(id), DWELL);
}

/** @param {string} id */
async function read(id) {
  const url = address();
  url.pathname = "/tree/node";
  url.searchParams.set("node", id);
  const reading = (await ask(url))?.page.querySelector("[data-way]");
  const box = document.getElementById("hovered");
  if (!reading || !box || id !== hovered) return;
  box.replaceChildren(reading);
  box.hidden = false;
  /** @type {string[]} */
  const way = JSON.parse(reading.getAttribute("data-way") ?? "[]");
  const rings = way.map((step) => {
    const { x, y } = placeOf(document.getElementById(`node-${step}`));
    const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
    for (const [name, value] of Object.entries({ cx: x, cy: y, r: 26 })) ring.setAttribute(name, String(value));
    return ring;
  });
  document.getElementById("way")?.replaceChildren(...rings);
}

/** @param {MouseEvent | KeyboardEvent} event */
function press({ target, shiftKey }) {
  const id = nodeAt(target);
  if (!id || !(target instanceof Element)) return;
  hover("");
  act(target.closest(".refund") ? "refund" : shiftKey ? "path" : "buy", id);
}

svg?.addEventListener("click", (event) => view?.wasDragged || press(event));
svg?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  press(event);
});
svg?.addEventListener("pointermove", (event) => hover(event.buttons === 0 ? nodeAt(event.target) : ""));
svg?.addEventListener("pointerleave", () => hover(""));
document.getElementById("zoom-in")?.addEventListener("click", () => view?.zoom(1.6));
document.getElementById("zoom-out")?.addEventListener("click", () => view?.zoom(1 / 1.6));
document.getElementById("fit")?.addEventListener("click", () => view?.showAll());
document.addEventListener("click", (event) => {
  const id = event.target instanceof Element && event.target.closest("a[data-node]")?.getAttribute("data-node");
  if (!id || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  act("node", id);
});
document.addEventListener("shown", showFound);
// The button that was pressed may have gone.
document.addEventListener("shown", () => {
  const next = document.querySelector("#node .actions a");
  if (document.activeElement === document.body && next instanceof HTMLElement) next.focus({ preventScroll: true });
});

const asked = new URLSearchParams(location.search);
if (asked.has("node") || asked.has("focus")) bringIntoView(document.querySelectorAll(".node.chosen"));
showFound();
