// Draws the whole page from `map` and `view`, and again whenever either changes.
const QUESTIONS_AT_FIRST = 12;
const TYPING_PAUSE = 200; // milliseconds

function choice(name, label, anyLabel, options) {
  const select = keyed(name, element("select", "", new Option(anyLabel, ""), options.map(([value, text]) => new Option(text, value))));
  Object.assign(select, { id: name, value: view.get(name) ?? "", onchange: () => go({ [name]: select.value }) });
  return element("div", "", Object.assign(element("label", "", label), { htmlFor: name }), select);
}

function drawFilters() {
  if (byId("search").value.trim() !== (view.get("search") ?? "") && !typing) byId("search").value = view.get("search") ?? "";
  fill(byId("choices"),
    map.questions.length > 1 && choice("question", "Question", "All", map.questions.map((one) => [one.place + 1, one.topic])),
    choice("show", "Show", `All ${map.noun}s`, [...kindsOfComment()].map(([value, kind]) => [value, kind.name])),
    map.groups.map((group, place) => choice(groupParameter(place), group.name, "All", group.values.map((one) => [one, one]))),
    map.hasCampaigns && choice("campaigns", "Form letters", "Counted", [["without", "Left out"]]));
}

function drawFilterNote(selections) {
  if (!isFiltered()) return fill(byId("filtered"));
  const terms = [
    view.has("search") && `“${view.get("search")}”`,
    kindsOfComment().get(view.get("show"))?.name,
    ...map.groups.map((group, place) => view.has(groupParameter(place)) && `${group.name}: ${view.get(groupParameter(place))}`),
    view.has("campaigns") && "without form letters",
  ].filter(Boolean).join(" · ");
  const count = selections.reduce((sum, selection) => sum + selection.comments.length, 0);
  const all = selections.reduce((sum, selection) => sum + selection.question.comments.length, 0);
  const notes = count ? [
    `Every figure below counts only these ${number(count)} of ${plural(all, map.noun)}.`,
    view.has("search") && " Points count the sentences that match.",
    view.has("campaigns") && " What senders added to a form letter still counts in the points.",
  ] : `No ${map.noun} matches.`;
  const clear = button("Clear filters", () => {
    go(noFilters());
    byId("search").focus();
  });
  fill(byId("filtered"), element("p", "", element("b", "", `Filtered: ${terms}. `), notes), clear);
}

function drawContents(selections) {
  const rows = selections.map(({ question, voices }) => {
    const counts = tally(voices);
    return element("li", "",
      link(question.topic, { question: question.place + 1 }, () => scrollTo(0, 0)),
      element("span", "soft", plural(counts.people, map.person_noun), question.sides ? counts.people && `: ${inWords(counts)}` : ", open question"),
      question.sides && balanceBar(counts));
  });
  return Object.assign(element("nav", "contents", element("ol", "", rows)), { ariaLabel: "Questions" });
}

function drawMap() {
  search = new Search(view.get("search") ?? "");
  const selections = (chosenQuestion() ? [chosenQuestion()] : map.questions).map(selectionOf);
  drawFilters();
  drawFilterNote(selections);
  fill(byId("questions"),
    selections.length > 1 && drawContents(selections),
    inParts("questions", selections, printing ? Infinity : QUESTIONS_AT_FIRST, drawQuestion));
  fill(byId("statements"), map.statements.map(statement));
}

// The review app has further screens, and sets this.
let drawScreen = () => false;

function draw() {
  const focused = document.activeElement?.dataset?.key;
  const wasOpen = byId("whole").open;
  if (!wasOpen && view.has("comment")) wayBack = keysAround(document.activeElement);
  const isOtherScreen = drawScreen();
  byId("map").hidden = byId("about").hidden = isOtherScreen;
  if (!isOtherScreen) drawMap();
  drawWholeComment();
  if (focused && (wasOpen || !byId("whole").open)) withKey(focused)?.focus({ preventScroll: true });
}

// Where the focus returns when a whole comment is closed. An edit there may remove its quote.
let wayBack = [];
function keysAround(node) {
  const quote = node.closest("blockquote, .card");
  const near = [node, quote, quote?.nextElementSibling, quote?.previousElementSibling, node.closest("details")?.firstChild];
  return near.map((one) => one?.dataset.key).filter(Boolean);
}

let typing = 0;

function applySearch() {
  clearTimeout(typing);
  typing = 0;
  const query = byId("search").value.trim();
  const last = view.get("search") ?? "";
  // One entry in the history serves for a query as it is typed.
  if (query !== last) go({ search: query }, { replace: Boolean(last && query) && (query.startsWith(last) || last.startsWith(query)) });
}

// Chromium reports a change of media within a print job too, before it has counted the pages.
const PRINT_MEDIA = matchMedia("print");
let inPrintJob = false;

function onPrintEvent({ type }) {
  if (type !== "change") inPrintJob = type === "beforeprint";
  const wanted = inPrintJob || PRINT_MEDIA.matches;
  if (printing === wanted) return;
  printing = wanted;
  draw();
}

function start() {
  byId("filters").onsubmit = (event) => {
    event.preventDefault();
    applySearch();
  };
  byId("search").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(applySearch, TYPING_PAUSE);
  };
  byId("whole").onclick = (event) => {
    const box = byId("whole").getBoundingClientRect();
    const isOutside = event.clientX < box.left || event.clientX > box.right || event.clientY < box.top || event.clientY > box.bottom;
    if (event.target === byId("whole") && isOutside) byId("whole").close();
  };
  byId("whole").onclose = () => {
    if (byId("whole").open || view.has("point")) return;
    if (view.has("comment")) go({}, { replace: true });
    wayBack.map(withKey).find(Boolean)?.focus({ preventScroll: true });
  };
  const showAddress = () => {
    const isNewVisit = history.state === null;
    readView();
    draw();
    if (isNewVisit) revealPoint();
  };
  addEventListener("popstate", showAddress);
  addEventListener("beforeprint", onPrintEvent);
  addEventListener("afterprint", onPrintEvent);
  PRINT_MEDIA.onchange = onPrintEvent;
  showAddress();
}
