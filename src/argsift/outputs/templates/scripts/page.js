// Draws the whole page from `map` and `view`, and again whenever either changes.
const QUESTIONS_AT_FIRST = 12;
const CLOSED = "closed"; // in the address, in place of a question's number
const TYPING_PAUSE = 200; // milliseconds

function choice(name, label, anyLabel, options) {
  const select = keyed(name, element("select", "", new Option(anyLabel, ""), options.map(([value, text]) => new Option(text, value))));
  Object.assign(select, { id: name, value: view.get(name) ?? "", onchange: () => go({ [name]: select.value }) });
  if (select.selectedIndex < 0) select.value = "";
  return element("div", "", Object.assign(element("label", "", label), { htmlFor: name, title: label }), select);
}

function drawFilters() {
  if (byId("search").value.trim() !== (view.get("search") ?? "") && !typing) byId("search").value = view.get("search") ?? "";
  const kinds = [...kindsOfComment()].filter(([, kind]) => !kind.needsSides || chosenQuestion()?.sides !== false);
  fill(byId("choices"),
    map.hasSections && map.questions.length > 0 && choice("question", "Question", "All",
      [...(closedAlone().length ? [[CLOSED, "Closed questions"]] : []), ...map.questions.map((one) => [one.place + 1, one.title])]),
    choice("show", "Show", `All ${map.noun}s`, kinds.map(([value, kind]) => [value, kind.name])),
    map.groups.map((group, place) => choice(groupParameter(place), group.name, "All", group.values.map((one) => [one, one]))),
    map.hasCampaigns && choice("campaigns", "Form letters", "Counted", [["without", "Left out"]]));
}

function drawFilterNote(shown) {
  const selections = shown.filter((selection) => isFiltered(selection.question));
  if (!isFiltered(chosenQuestion())) return fill(byId("filtered"));
  const terms = [
    view.has("search") && `“${view.get("search")}”`,
    kindShown(chosenQuestion())?.name,
    ...map.groups.map((group, place) => view.has(groupParameter(place)) && `${group.name}: ${view.get(groupParameter(place))}`),
    view.has("campaigns") && "without form letters",
  ].filter(Boolean).join(" · ");
  const count = selections.reduce((sum, selection) => sum + selection.comments.length, 0);
  const all = selections.reduce((sum, selection) => sum + selection.question.comments.length, 0);
  const hasClosed = (map.closed.length > 0 && showsClosed()) || selections.some(({ question, votes }) => question.closed.length && votes.length);
  const who = [all > 0 && `these ${number(count)} of ${plural(all, map.noun)}`, hasClosed && "the closed answers that match"];
  const notes = count || hasClosed ? [
    `Every figure below counts only ${who.filter(Boolean).join(", and ")}.`,
    element("span", "aside",
      view.has("search") && " Points count the sentences that match.",
      view.has("campaigns") && " What senders added to a form letter still counts in the points."),
  ] : `No ${map.noun} matches.`;
  const clear = button("Clear filters", () => {
    go(noFilters());
    byId("search").focus();
  });
  fill(byId("filtered"), element("p", "", element("b", "", `Filtered: ${terms}. `), notes), clear);
}

function drawContents(selections) {
  const entry = (name, question, ...about) => element("li", "", keyed(`contents ${question}`, link(name, { question }, () => scrollTo(0, 0))), about);
  const rows = selections.map((selection) => {
    const { question, figures: { positions: { people } } } = selection;
    const [closed] = question.sides || !showsClosed() ? [] : closedOf(question);
    const result = [plural(people, map.person_noun), question.sides ? people && `: ${leadingWords(selection)}` : ", open question"];
    return entry(question.title, question.place + 1, element("span", "soft", closed ? commonestAnswers(closed) : result),
      question.sides && leadingBar(selection));
  });
  const briefs = closedResults().slice(0, CLOSED_AT_FIRST).map(([closed, ...others]) =>
    element("span", "soft", others.length ? closed.grid : [element("b", "", closed.name), " ", commonestAnswers(closed)]));
  if (closedAlone().length && showsClosed()) rows.push(entry("Closed questions", CLOSED, briefs));
  return Object.assign(element("nav", "contents", element("ol", "", rows)), { ariaLabel: "Questions" });
}

function drawMap() {
  search = new Search(view.get("search") ?? "");
  const isClosedOnly = view.get("question") === CLOSED;
  const selections = (chosenQuestion() ? [chosenQuestion()] : isClosedOnly ? [] : map.questions).map(selectionOf);
  drawFilters();
  drawFilterNote(selections);
  fill(byId("questions"),
    map.hasSections && selections.length > 0 && !chosenQuestion() && drawContents(selections),
    inParts("questions", selections, printing ? Infinity : QUESTIONS_AT_FIRST, drawQuestion),
    !chosenQuestion() && (showsClosed() || !selections.length) && drawClosedSection());
  fill(byId("remarks"), map.remarks.map(remark));
}

// The review app has further screens, and sets this.
let drawScreen = () => false;

let wayBack = []; // where the focus returns when a whole comment is closed

function draw() {
  if (!byId("whole").open && view.has("comment")) wayBack = keysAround(lastInPage);
  keepingFocus(() => {
    fill(byId("dead-link"));
    drawOpening();
    const isOtherScreen = drawScreen();
    byId("map").hidden = byId("about").hidden = isOtherScreen;
    if (!isOtherScreen) drawMap();
    drawWholeComment();
  });
}

// The step in the history that opened the comment is taken back, so that Back has no dead step.
function leaveComment() {
  if (view.has("comment") && unfolded.opensComment) {
    view.delete("comment");
    history.back();
  } else if (view.has("comment")) go({}, { replace: true });
  if (isFocusLost()) focusFirstOf(wayBack);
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
    if (!byId("whole").open) leaveComment();
  };
  const showAddress = () => {
    const isNewVisit = history.state === null;
    readView();
    draw();
    if (isNewVisit) revealPoint();
    if (isNewVisit || view.has("comment")) reportDeadLink();
  };
  addEventListener("popstate", showAddress);
  addEventListener("beforeprint", onPrintEvent);
  addEventListener("afterprint", onPrintEvent);
  PRINT_MEDIA.onchange = onPrintEvent;
  showAddress();
}
