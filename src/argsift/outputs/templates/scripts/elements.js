// The page's building blocks. Users' text only ever becomes text nodes.
const MOST_AT_A_TIME = 3000;
const byId = (id) => document.getElementById(id);

// Arrays among the children are flattened, and absent ones dropped.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

function fill(parent, ...children) {
  parent.replaceChildren(...element("div", "", children).childNodes);
}

// The key lets the focus find its way back to the node after the page is drawn again.
function keyed(key, node) {
  node.dataset.key = key;
  return node;
}
const isDisplayed = (node) =>
  !node.closest("[hidden], dialog:not([open]), details:not([open]) > .inside, details[open] + .pinned");
const withKey = (key) => [...document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].find(isDisplayed);

// The second click of a double click may land on a button that the first one put there.
function button(label, run, className = "") {
  const onclick = (event) => {
    if (event.detail < 2) run();
  };
  return Object.assign(element("button", className, label), { type: "button", onclick });
}

// A node that can take the focus, though Tab passes it by.
const focusable = (key, node) => keyed(key, Object.assign(node, { tabIndex: -1 }));

function link(label, changes, afterwards) {
  const node = Object.assign(element("a", "", label), { href: addressWith(changes) });
  node.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
    afterwards?.();
  };
  return node;
}

// With several questions, each one's headings are a level lower.
const heading = (level, className, ...text) => element(`h${level + map.hasSections}`, className, text);

// Its content is drawn when it is first opened.
function disclosure(key, className, summary, drawContent, openAtFirst = false) {
  const details = element("details", className, keyed(key, element("summary", "", summary)));
  let isOpen = unfolded[key] ?? openAtFirst;
  const drawOnce = () => details.children.length > 1 || details.append(element("div", "inside", drawContent()));
  details.open = isOpen;
  if (isOpen) drawOnce();
  details.ontoggle = () => {
    if (details.open === isOpen) return;
    remember(key, (isOpen = details.open));
    if (isOpen) drawOnce();
  };
  return details;
}

// Draws the first few of a long list, and buttons for more. It returns nodes for any parent.
function inParts(key, items, first, drawItem) {
  const stateKey = `shown ${key}`;
  let shown = Math.max(first, unfolded[stateKey] ?? 0);
  if (items.length <= shown + 2) return items.map(drawItem);
  const more = element("p", "more");
  const show = (count) => {
    const nodes = items.slice(shown, (shown += count)).map(drawItem);
    remember(stateKey, shown);
    more.before(...nodes);
    offer();
    const start = nodes[0].querySelector("summary") ?? nodes[0];
    if (start.tabIndex < 0) start.tabIndex = -1;
    start.focus();
  };
  const offer = () => {
    const left = items.length - shown;
    if (left <= 0) return more.remove();
    const step = Math.max(25, shown);
    const all = left > MOST_AT_A_TIME ? `Show ${number(MOST_AT_A_TIME)} more` : `Show all ${number(items.length)}`;
    fill(more,
      step < Math.min(left, MOST_AT_A_TIME) && button(`Show ${number(step)} more`, () => show(step)),
      button(all, () => show(MOST_AT_A_TIME)),
      element("span", "soft", `${number(left)} not shown`));
  };
  offer();
  return [items.slice(0, shown).map(drawItem), more];
}

// A bar of `count` in `whole`, whose uncertain part is paler.
function bar(className, count, uncertain, whole) {
  const node = element("span", `bar ${className}`);
  node.style.width = `${(100 * count) / (whole || 1)}%`;
  if (uncertain) node.appendChild(element("span", "doubt")).style.width = `${(100 * uncertain) / count}%`;
  return node;
}

// A user's own words, in their own direction of writing.
const own = (className, ...content) => Object.assign(element("span", className, content), { dir: "auto" });
const tag = (text) => element("span", "tag", text);
const remark = ({ text, warning }) => element("p", warning ? "warning" : "", text);
