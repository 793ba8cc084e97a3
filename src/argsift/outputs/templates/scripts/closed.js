// Closed questions: a chart of each one's answers, and the same by group.
const CLOSED_AT_FIRST = 8;
const ANSWERS_IN_BRIEF = 3;
const KIND_NOTES = { boxes: "Each could tick several.", ranking: "Only first choices are counted." };
const answerClass = (closed, answer) => closed.positions[answer] ?? "theme";

function answerChart(closed, { base, counts }) {
  const rows = closed.answers.map((answer, at) => {
    const drawn = Object.assign(element("span", "track", bar("", counts[at], 0, base)), { ariaHidden: "true" });
    return element("li", answerClass(closed, answer), own("", answer), drawn,
      element("span", "count", element("b", "", percent(counts[at], base)), " ", element("span", "share", `(${number(counts[at])})`)));
  });
  return [
    element("ul", "answers", rows),
    element("p", "soft", `Of the ${plural(base, "respondent")} who answered. `, KIND_NOTES[closed.kind], " ", base < map.small_base && tag("Small base")),
  ];
}

// The rows of a grid share their answers, so each is one divided bar.
function gridTable(key, items) {
  const answers = [...new Set(items.flatMap((closed) => closed.answers))];
  const shaded = (node, at) => {
    node.style.setProperty("--side", `color-mix(in srgb, var(--theme) ${100 - (80 * at) / Math.max(answers.length - 1, 1)}%, white)`);
    return node;
  };
  const rows = items.map((closed) => {
    const { base, counts } = closedFigures(closed).all;
    const own = answers.map((answer) => counts[closed.answers.indexOf(answer)] ?? 0);
    const bars = closed.kind !== "boxes" && own.map((count, at) => count && shaded(bar("", count, 0, base), at));
    const drawn = element("td", "drawn", Object.assign(element("div", "balance", bars), { ariaHidden: "true" }));
    return { name: closed.title, cells: [element("td", "", number(base)), own.map((count) => shareCell(count, base)), drawn] };
  });
  const headings = answers.map((answer, at) => shaded(element("span", "position", answer), at));
  return element("div", "groups", table(key, "Of those who answered each", ["Item", "Respondents", ...headings, "Balance"], rows));
}

function answersByGroup(key, closed, place) {
  const figures = closedFigures(closed).groups(place);
  const groups = map.groups[place].values.filter((name) => figures.has(name))
    .map((name) => ({ name, ...figures.get(name), isSmall: figures.get(name).base < map.small_base }));
  const rows = closed.answers.map((answer, at) => ({ className: answerClass(closed, answer), name: answer, countIn: (group) => group.counts[at] }));
  return [sharesByGroup(key, closed.title, "Answer", rows, groups), groups.some((group) => group.isSmall) && smallBaseNote()];
}

function commonestAnswers(closed) {
  const { base, counts } = closedFigures(closed).all;
  const ranked = closed.answers.map((answer, at) => ({ answer, count: counts[at] }));
  const parts = largestFirst(ranked).slice(0, ANSWERS_IN_BRIEF).map(({ answer, count }) => `${percent(count, base)} “${answer}” (${number(count)})`);
  return `${plural(base, "respondent")}: ${parts.join(", ")}${ranked.length > ANSWERS_IN_BRIEF ? ", …" : ""}`;
}

// `items` are one question, or the rows of a grid.
function drawAnswers(items) {
  const key = `closed ${items[0].place}`;
  const comparisons = map.groups.map((column, place) => {
    const content = () => items.map((closed) => answersByGroup(`${key} ${place} ${closed.place}`, closed, place));
    return items.every((closed) => closed.group !== column.column) && disclosure(`${key} by ${place}`, "part", comparisonTitle(column), content);
  });
  return [
    items.length > 1 ? gridTable(key, items) : answerChart(items[0], closedFigures(items[0]).all),
    element("div", "groups by-group", comparisons),
  ];
}

const closedOf = (question) => map.closed.filter((closed) => question.closed.includes(closed.name) || question.follows === closed.name);

// Those that no text explains. Questions about who answered come last.
function closedAlone() {
  const explained = map.questions.flatMap(closedOf);
  const alone = map.closed.filter((closed) => closed.grid || !explained.includes(closed));
  return [...groupedBy(alone, (closed) => closed.grid ?? closed).values()].sort(([one], [other]) => Boolean(one.group) - Boolean(other.group));
}

const closedResults = () => closedAlone().filter(([closed]) => !closed.group);

// A search or a kind of comment says nothing of those who only ticked a box.
const showsClosed = () => !view.has("search") && !kindShown();

function drawClosedSection() {
  const blocks = closedAlone();
  if (!blocks.length) return null;
  const drawBlock = (items) => element("div", "closed", element("h3", "", own("", items.length > 1 ? items[0].grid : items[0].name)), drawAnswers(items));
  return element("section", "question closed-questions",
    element("h2", "question-title", "Closed questions"),
    view.has("campaigns") && element("p", "soft", "These count everyone, the senders of form letters too."),
    showsClosed() ? inParts("closed", blocks, printing ? Infinity : CLOSED_AT_FIRST, drawBlock)
      : element("p", "soft", "Closed answers are filtered only by group. Clear the other filters to see them."));
}
