// Which comments the search and the filters leave.
// The choices under "Show". A position picks out people, as the headline counts them.
function kindsOfComment() {
  const kinds = new Map();
  if (map.questions.some((question) => question.sides)) {
    const sided = (name, rule) => ({ name, needsSides: true, ...rule });
    for (const position of POSITIONS) kinds.set(position, sided(map.position_names[position], { position }));
    kinds.set("uncertain", sided("Position uncertain", { test: (comment) => comment.uncertain }));
    kinds.set("no-argument", sided("With no argument", { test: (comment) => comment.sentences.every((one) => one.stance === "none") }));
  }
  kinds.set("no-point", { name: "In no point", test: (comment) => !comment.sentences.some(isInPoint) });
  kinds.set("edited", {
    name: "Checked or changed",
    test: (comment) => comment.decided_by === "label" || comment.sentences.some((one) => one.edited),
  });
  return kinds;
}

// comments: the base of the points' shares. sentences: what the points count.
// voices: the comments, less a form letter's copies on request. votes: what the headline counts.
function selectionOf(question) {
  const kind = kindShown(question);
  const ownWordsOnly = view.has("campaigns");
  const isVoice = (comment) => !ownWordsOnly || !comment.campaign;
  const sentencesOf = (comment) => search.sentencesOf(comment).filter((one) => !ownWordsOnly || !one.formText);
  let comments = question.comments.filter((comment) =>
    isInChosenGroups(comment) && (kind?.test?.(comment) ?? true) && search.matches(comment) && sentencesOf(comment).length);
  let votes = (question.closed.length && isFiltered(question) ? matchingVotes(question, comments) : comments).filter(isVoice);
  if (kind?.position) {
    const positions = positionsByPerson(votes);
    const takesIt = (one) => (positions.get(one.person) ?? one.position) === kind.position;
    [comments, votes] = [comments.filter(takesIt), votes.filter(takesIt)];
  }
  const selection = { question, comments, votes, sentences: comments.flatMap(sentencesOf), voices: comments.filter(isVoice) };
  return { ...selection, figures: isFiltered(question) ? countedFigures(selection) : storedFigures(question) };
}

// Those who only ticked a box are in a group, but match no search.
function matchingVotes(question, comments) {
  const writers = new Set(comments.map((comment) => comment.person));
  const isByText = view.has("search") || kindShown(question)?.test;
  return closedVotes(question).filter((vote) => isInChosenGroups(vote) && (!isByText || writers.has(vote.person)));
}

const isInChosenGroups = (comment) => map.groups.every((_, place) =>
  !view.has(groupParameter(place)) || groupsOf(comment, place).includes(view.get(groupParameter(place))));
