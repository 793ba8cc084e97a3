// Keeps the keyboard's place while the page is drawn again.
// The focus falls back only on these: a second press of Enter must not hit some other button.
const PLACES = "[data-key]:not(a, button, input, select, textarea)";
let lastInPage = null; // where the focus was before it went to a dialog or a floating bar

// The keys of the node and of the places around it, the best stand-in first.
function keysAround(node) {
  if (!node?.isConnected) return [];
  const places = [...(node.closest("dialog") ?? document.querySelector("main")).querySelectorAll(PLACES)];
  const follows = (place) => node.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING;
  const own = node.closest(PLACES);
  const at = own ? places.indexOf(own) : places.findLastIndex((place) => !follows(place) && isDisplayed(place));
  const nearest = [...places.slice(Math.max(at, 0)), ...places.slice(0, Math.max(at, 0)).reverse()];
  const inSameList = nearest.filter((place) => own && place.parentNode === own.parentNode);
  return [node, ...inSameList, ...nearest].map((one) => one.dataset.key).filter(Boolean);
}

function focusFirstOf(keys) {
  const drawn = groupedBy(document.querySelectorAll("[data-key]"), (node) => node.dataset.key);
  for (const key of keys) {
    const node = drawn.get(key)?.find(isDisplayed);
    if (node) return node.focus({ preventScroll: true });
  }
}

const isFocusLost = () => document.activeElement === document.body || !isDisplayed(document.activeElement);

function keepingFocus(redraw) {
  const active = document.activeElement;
  const keys = active.closest("main, dialog[open]") ? keysAround(active) : [active.dataset.key, ...keysAround(lastInPage)];
  redraw();
  if (active !== document.body && isFocusLost()) focusFirstOf(keys);
}

addEventListener("focusin", ({ target }) => {
  if (target.closest("main")) lastInPage = target;
});
