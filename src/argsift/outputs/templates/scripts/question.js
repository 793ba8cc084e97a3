// One question's section: its headline, points, comments, groups and campaigns.
const COMMENTS_AT_FIRST = 20;
const CAMPAIGNS_AT_FIRST = 5;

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

function drawPositions({ question, figures: { positions: all, withoutCampaigns: independent } }) {
  // The intervals are for shares of comments, and these are shares of people.
  const checked = !isFiltered() && all.people === all.comments && question.checked?.shares;
  const figures = POSITIONS.map((position) => {
    const label = [element("b", "", percent(all.counts[position], all.people)), " ",
      element("span", "", `${map.position_names[position]} (${number(all.counts[position])})`)];
    const chooser = link(label, { show: view.get("show") === position ? null : position });
    return element("li", position, keyed(`figure ${question.place} ${position}`, chooser),
      checked && element("span", "soft", `Checked: ${range(checked[position])}`));
  });
  const doubts = POSITIONS.reduce((sum, position) => sum + all.uncertain[position], 0);
  return [
    element("ul", "legend", figures),
    balanceBar(all),
    doubts > 0 && element("p", "soft", `Paler: the model is unsure of ${plural(doubts, "position")} (${percent(doubts, all.people)}).`),
    independent.people < all.people && element("div", "without-campaigns",
      element("p", "", element("b", "", "Without form letters"), `, ${plural(independent.people, map.person_noun)}`,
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
  const { question, figures } = selection;
  const { people: shown, comments } = figures.positions;
  const all = storedFigures(question).positions.people;
  const who = isFiltered(question) ? `${number(shown)} of ${plural(all, map.person_noun)} match` : plural(all, map.person_noun);
  return element("div", "headline",
    question.claim && element("p", "claim", "For or against: ", own("", question.claim)),
    element("p", "base-line", who, comments !== shown && `, in ${plural(comments, map.noun)}`,
      shown < map.small_base && [" ", tag("Small base")]),
    question.sides && shown > 0 && drawPositions(selection),
    drawRemarks(question));
}

// Who filters by words or by kind wants to read the comments, so they open and move up.
const wantsToRead = (question) => view.has("search") || Boolean(kindShown(question));

function drawComments({ question, comments }) {
  // A list that a filter opened folds again when the filter goes.
  const isWanted = wantsToRead(question);
  const key = `question ${question.place} ${isWanted ? "found" : "comments"}`;
  const title = isFiltered(question) ? `Read the ${plural(comments.length, `matching ${map.noun}`)}` : `Read all ${plural(comments.length, map.noun)}`;
  const list = () => inParts(key, comments, COMMENTS_AT_FIRST, (comment) => drawComment(key, comment));
  return element("div", "comments", heading(2, "", capitalised(`${map.noun}s`)), disclosure(key, "part", title, list, isWanted));
}

function drawCampaign(copies, figures) {
  const key = `campaign ${copies[0].campaign}`;
  const letterOf = (comment) => comment.sentences.filter((one) => one.formText).map((one) => one.text).join(" ");
  const versions = [...groupedBy(copies, letterOf)].filter(([text]) => text);
  versions.sort(([, one], [, other]) => other.length - one.length);
  const [letter, senders] = versions[0] ?? [textOf(copies[0]), [copies[0]]];
  const others = senders.length > 1 && `and ${plural(senders.length - 1, "other")} in just these words`;
  const additions = copies.flatMap((comment) => comment.sentences.filter((one) => !one.formText));
  const sent = figures.campaign(copies);
  const positions = copies[0].question.sides ? `: ${inWords(sent)}` : "";
  return element("div", "campaign none",
    element("p", "", element("b", "", `${plural(sent.comments, map.noun)}, ${percent(sent.comments, figures.base)} of all`), positions),
    element("blockquote", "", own("words said", search.marked(startOf(letter, 2 * PREVIEW_CHARACTERS))),
      element("footer", "", citation(senders[0], key), others)),
    drawRest(`${key} additions`, "What senders added", additions),
    disclosure(key, "rest", "Every copy", () => inParts(key, copies, COMMENTS_AT_FIRST, (comment) => drawComment(key, comment))));
}

function drawCampaigns({ question, voices, figures }) {
  const campaigns = [...groupedBy(voices.filter((comment) => comment.campaign), (comment) => comment.campaign).values()];
  if (!campaigns.length) return null;
  campaigns.sort((one, other) => other.length - one.length);
  return element("div", "campaigns",
    heading(2, "", "Campaigns"),
    element("p", "soft", "Each form letter is shown in its commonest wording."),
    inParts(`question ${question.place} campaigns`, campaigns, printing ? Infinity : CAMPAIGNS_AT_FIRST,
      (copies) => drawCampaign(copies, figures)));
}

function drawQuestion(selection) {
  const { question } = selection;
  const title = map.questions.length > 1 && element("h2", "question-title", own("", question.topic));
  if (!selection.comments.length && isFiltered(question)) {
    return element("section", "question", title, title && element("p", "soft", "No answer to this question matches."));
  }
  const entries = outline(selection);
  const parts = [drawPoints(selection, entries), drawGroups(selection, entries), drawCampaigns(selection)];
  parts.splice(wantsToRead(question) ? 1 : parts.length, 0, drawComments(selection));
  return Object.assign(element("section", "question", title, drawHeadline(selection), parts), { question });
}
