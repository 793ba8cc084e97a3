// The figures of closed questions. They count everyone who answered, with or without a text.
function absorbClosed({ questions, counts, counts_by_group: byGroups, person, groups, answers }) {
  const [all, grouped] = [counts, byGroups].map((columns) => groupedBy(rowsOf(columns), (row) => row.question));
  map.closed = questions.map((closed, place) => ({ ...closed, place, rows: all.get(closed.name) ?? [], groupRows: grouped.get(closed.name) ?? [] }));
  map.respondents = person.map((number, at) => ({
    person: number,
    groups: groups.map((column) => valueAt(column, at)),
    ticks: (question) => valueAt(answers[question.place], at) ?? [], // the places of their answers
  }));
}

// What a headline counts if closed answers give it.
function closedVotes(question) {
  const campaigns = new Map(question.comments.map((comment) => [comment.person, comment.campaign]));
  const asked = map.closed.filter((closed) => question.closed.includes(closed.name));
  return map.respondents.flatMap(({ person, groups, ticks }) => asked.flatMap((closed) => ticks(closed).map((at) =>
    ({ person, groups, campaign: campaigns.get(person), position: closed.positions[closed.answers[at]] ?? "none" }))));
}

// `counts` are in the order of the question's answers, and `base` is of those who gave any.
function countedAnswers(closed, respondents) {
  const people = (test) => new Set(respondents.filter((one) => test(one.ticks(closed))).map((one) => one.person)).size;
  return { base: people((ticks) => ticks.length), counts: closed.answers.map((_, at) => people((ticks) => ticks.includes(at))) };
}

const storedAnswers = (rows) => ({ base: rows[0]?.base ?? 0, counts: rows.map((row) => row.respondents) });

// As for points, these are the stored figures unless a group is chosen.
function closedFigures(closed) {
  if (map.groups.some((_, place) => view.has(groupParameter(place)))) {
    const chosen = map.respondents.filter((one) => isInChosenGroups(one) && one.ticks(closed).length);
    const groups = (place) => new Map([...byGroup(chosen, place)].map(([name, members]) => [name, countedAnswers(closed, members)]));
    return { all: countedAnswers(closed, chosen), groups };
  }
  const groups = (place) => {
    const inColumn = closed.groupRows.filter((row) => row.grouped_by === map.groups[place].column);
    return new Map([...groupedBy(inColumn, (row) => row.group)].map(([name, own]) => [name, storedAnswers(own)]));
  };
  return { all: storedAnswers(closed.rows), groups };
}
