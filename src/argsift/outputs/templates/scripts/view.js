// What the reader is looking at. Filters are in the address, so that they can be sent as a link;
// what is unfolded is in the history entry. Both survive a reload and follow Back.
let view;
let unfolded = {};
let printing = false;

function readView() {
  view = new URLSearchParams(location.hash.slice(1));
  unfolded = history.state ?? { ...unfolded, opensComment: false };
}

function addressWith(changes) {
  const changed = new URLSearchParams(view);
  for (const target of ["point", "broad", "comment"]) changed.delete(target);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") changed.delete(name);
    else changed.set(name, value);
  }
  // An open question has no positions to filter by.
  const isOpen = map.questions[changed.get("question") - 1]?.sides === false;
  if (isOpen && kindsOfComment().get(changed.get("show"))?.needsSides) changed.delete("show");
  return `#${changed}`;
}

function go(changes, { replace = false } = {}) {
  const opensComment = !replace && "comment" in changes;
  history[replace ? "replaceState" : "pushState"]({ ...unfolded, opensComment }, "", addressWith(changes));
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
const kindShown = (question) => {
  const kind = kindsOfComment().get(view.get("show"));
  return kind?.needsSides && question?.sides === false ? undefined : kind;
};
// Whether a filter applies to the question or, with none given, is set at all.
const isFiltered = (question) => filterNames().some((name) => (name === "show" ? kindShown(question) : view.has(name)));
const chosenQuestion = () => map.questions[view.get("question") - 1];
