// What the reader is looking at. Filters are in the address, so that they can be sent as a link;
// what is unfolded is in the history entry. Both survive a reload and follow Back.
let view;
let unfolded = {};
let printing = false;

function readView() {
  view = new URLSearchParams(location.hash.slice(1));
  unfolded = history.state ?? { ...unfolded };
}

function addressWith(changes) {
  const changed = new URLSearchParams(view);
  changed.delete("point");
  changed.delete("comment");
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") changed.delete(name);
    else changed.set(name, value);
  }
  return `#${changed}`;
}

function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](unfolded, "", addressWith(changes));
  readView();
  draw();
}

function remember(key, value) {
  if (unfolded[key] === value) return;
  unfolded[key] = value;
  history.replaceState(unfolded, "");
}

const groupParameter = (place) => (place ? `group_${place + 1}` : "group");
const filterNames = () => ["search", "show", "campaigns", ...map.groups.map((_, place) => groupParameter(place))];
const noFilters = () => Object.fromEntries(filterNames().map((name) => [name, null]));
const isFiltered = () => filterNames().some((name) => view.has(name));
const chosenQuestion = () => map.questions[view.get("question") - 1];
