// One question's section: its headline, points, comments, groups and campaigns.
const COMMENTS_AT_FIRST = 20;
const CAMPAIGNS_AT_FIRST = 5;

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
  const title = map.hasSections && element("h2", "question-title", own("", question.title));
  if (!selection.comments.length && !selection.votes.length && isFiltered(question)) {
    return element("section", "question", title, title && element("p", "soft", "No answer to this question matches."));
  }
  const entries = outline(selection);
  const parts = [drawPoints(selection, entries), drawGroups(selection, entries), drawCampaigns(selection)];
  parts.splice(wantsToRead(question) ? 1 : parts.length, 0, drawComments(selection));
  return Object.assign(element("section", "question", title, drawHeadline(selection), drawCommentary(question), parts), { question });
}
