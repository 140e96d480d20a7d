// Makes one element like another in place, so that focus, scroll and open parts stay as they are.
// The attributes of one marked `data-client`, and the children of one marked `data-own`, are a script's.

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {boolean} takesValues Whether controls take the server's values, in place of what was typed.
 */
export function morph(old, fresh, takesValues) {
  const isClients = old.hasAttribute("data-client");
  const setValue = takesValues ? valueSetter(old, fresh) : undefined;
  // A slider's range may follow its value, and would then run away from the hand that holds it.
  const isHeld = old === document.activeElement && old.matches('[type="range"][data-name]');
  if (!isClients && !isHeld) copyAttributes(old, fresh);
  if (!old.hasAttribute("data-own")) morphChildren(old, fresh, takesValues && !isClients);
  setValue?.();
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && name !== "aria-busy" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * Reads the value now, because morphing takes the options out of `fresh`.
 * @param {Element} old
 * @param {Element} fresh
 */
function valueSetter(old, fresh) {
  if (!isControl(old) || !isControl(fresh)) return undefined;
  if (old === document.activeElement && !(old instanceof HTMLSelectElement)) return undefined;
  const { value } = fresh;
  const isChecked = fresh.hasAttribute("checked");
  return () => {
    if (old.value !== value) old.value = value;
    if (old instanceof HTMLInputElement) old.checked = isChecked;
  };
}

/**
 * @param {unknown} it
 * @returns {it is HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
export function isControl(it) {
  return it instanceof HTMLInputElement || it instanceof HTMLSelectElement || it instanceof HTMLTextAreaElement;
}

/** @param {Node} node */
const idOf = (node) => (node instanceof Element && node.getAttribute("id")) || "";

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {boolean} takesValues
 */
function morphChildren(old, fresh, takesValues) {
  const wanted = [...fresh.childNodes];
  const wantedIds = new Set(wanted.map(idOf));
  // What has gone goes first, since moving the others past it would take their focus.
  for (const child of [...old.children]) {
    if (idOf(child) && !wantedIds.has(idOf(child))) child.remove();
  }
  const byId = new Map([...old.children].map((child) => [idOf(child), child]));
  let next = old.firstChild;
  for (const node of wanted) {
    const twin = idOf(node) ? byId.get(idOf(node)) : next && !idOf(next) ? next : undefined;
    byId.delete(idOf(node));
    if (!twin || twin.nodeName !== node.nodeName) {
      old.insertBefore(node, next);
      continue;
    }
    if (twin === next) next = next.nextSibling;
    else old.insertBefore(twin, next);
    if (twin instanceof Element && node instanceof Element) morph(twin, node, takesValues);
    else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    spare.remove();
  }
}
