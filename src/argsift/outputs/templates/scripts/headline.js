// The top of a question: who takes which position, and how far that can be trusted.
function balanceBar({ counts, uncertain, people }) {
  const parts = POSITIONS.filter((position) => counts[position])
    .map((position) => bar(position, counts[position], uncertain[position], people));
  const node = element("div", "balance", parts);
  node.setAttribute("aria-hidden", "true");
  return node;
}

const inWords = ({ counts, people }) => POSITIONS.filter((position) => counts[position])
  .map((position) => `${percent(counts[position], people)} ${map.position_names[position].toLowerCase()} (${number(counts[position])})`)
  .join(", ");

// A checked sample's estimate leads, unless closed answers give the exact figure.
const estimatesOf = (question) => !isFiltered(question) && !question.closed.length && question.checked?.shares;

function leadingBar({ question, figures }) {
  const estimates = estimatesOf(question);
  if (!estimates) return balanceBar(figures.positions);
  return balanceBar({ counts: Object.fromEntries(POSITIONS.map((one) => [one, estimates[one].estimate])), uncertain: {}, people: 1 });
}

function leadingWords({ question, figures }) {
  const estimates = estimatesOf(question);
  if (!estimates) return inWords(figures.positions);
  return `${POSITIONS.map((one) => `${percent(estimates[one].estimate)} ${map.position_names[one].toLowerCase()}`).join(", ")}, by a checked sample`;
}

function drawPositions(selection) {
  const { question, figures: { positions: all, withoutCampaigns: independent } } = selection;
  const estimates = estimatesOf(question);
  const legend = POSITIONS.map((position) => {
    const [name, count, estimate] = [map.position_names[position], all.counts[position], estimates?.[position]];
    const label = estimate ? [element("b", "", percent(estimate.estimate)), " ", element("span", "", name)]
      : [element("b", "", percent(count, all.people)), " ", element("span", "", `${name} (${number(count)})`)];
    const chooser = link(label, { show: view.get("show") === position ? null : position });
    return element("li", position, keyed(`figure ${question.place} ${position}`, chooser),
      estimate && [element("span", "soft base", `Checked: ${range(estimate)}`),
        element("span", "soft base", `Listed in the map: ${number(count)}`)]);
  });
  const doubts = POSITIONS.reduce((sum, position) => sum + all.uncertain[position], 0);
  return [
    element("ul", "legend", legend),
    leadingBar(selection),
    estimates ? element("p", "soft", `Shares of ${map.noun}s, corrected by a random sample that a person checked, with 95% intervals.`)
      : doubts > 0 && element("p", "soft", `Paler: the model is unsure of ${plural(doubts, "position")} (${percent(doubts, all.people)}).`),
    independent.people < all.people && element("div", "without-campaigns",
      element("p", "", element("b", "", "Without form letters"), `, ${estimates ? "unchecked, " : ""}${plural(independent.people, map.person_noun)}`,
        independent.people > 0 && `: ${inWords(independent)}`),
      balanceBar(independent)),
  ];
}

// They speak of the whole question. A filter leaves those that a reader must not miss.
function drawRemarks(question) {
  const filtered = isFiltered(question);
  const warnings = question.remarks.filter((one) => one.warning);
  const notes = question.remarks.filter((one) => !one.warning && (!filtered || one.kind === "checked"));
  return element("div", "remarks",
    kindShown() && !kindShown(question) && element("p", "soft", `An open question has no sides, so “${kindShown().name}” does not filter it.`),
    filtered && element("p", "soft", "The filtered figures are unchecked. Of the whole question:"),
    warnings.map(remark),
    element("ul", "", notes.map((one) => element("li", "", one.text))));
}

function drawHeadline(selection) {
  const { question, figures, voices } = selection;
  const shown = figures.positions.people;
  const all = storedFigures(question).positions.people;
  const who = isFiltered(question) ? `${number(shown)} of ${plural(all, map.person_noun)} match` : plural(all, map.person_noun);
  const written = plural(isFiltered(question) ? voices.length : figures.base, map.noun);
  const explained = showsClosed() ? closedOf(question) : [];
  const answers = explained.map((closed) => element("div", "closed", explained.length > 1 && heading(2, "", own("", closed.name)), drawAnswers([closed])));
  const hasHeadline = question.closed.length > 0;
  return element("div", "headline",
    question.claim && element("p", "claim", "For or against: ", own("", question.claim)),
    !hasHeadline && answers,
    element("p", "base-line", who,
      hasHeadline ? ", by their closed answers" : voices.length !== shown && `, in ${written}`,
      !hasHeadline && explained.length > 0 && " gave reasons",
      shown < map.small_base && [" ", tag("Small base")]),
    question.sides && shown > 0 && drawPositions(selection),
    hasHeadline && answers.length > 0 && disclosure(`question ${question.place} answers`, "part", "The answers as given", () => answers, printing),
    drawRemarks(question));
}
