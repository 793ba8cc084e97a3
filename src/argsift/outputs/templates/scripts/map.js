// The map in memory, made from the columns that page_data.py sends.
const map = { comments: new Map(), points: new Map(), questions: [] };

// What the review app adds to the report. Each returns nodes, and here none.
const extras = { question: () => [], point: () => [], broadPoint: () => [], quote: () => [],
  comment: () => [], sentence: () => [], wholeComment: () => [], commentary: () => [] };

const valueAt = (column, at) => (column.codes ? (column.values[column.codes[at]] ?? null) : column[at]);
function rowsOf(columns) {
  const named = Object.entries(columns);
  return named[0][1].codes.map((_, at) => Object.fromEntries(named.map(([name, column]) => [name, valueAt(column, at)])));
}
const numbersIn = (list) => (list ? list.split(";").map(Number) : []);

// Takes in a whole map, or the comments that an edit changed or removed.
function absorb({ comments, sentences, points, counts, closed, removed = [], ...rest }) {
  Object.assign(map, rest);
  if (closed) absorbClosed(closed);
  map.counts = Object.fromEntries(Object.entries(counts).map(([name, columns]) => [name, rowsOf(columns)]));
  map.points = new Map(points.map((point) => [point.cluster, point]));
  for (const number of removed) map.comments.delete(number);

  const { groups, ...columns } = comments;
  const names = Object.keys(columns);
  comments.number.forEach((number, at) => {
    const comment = { sentences: [], groups: groups.map((column) => valueAt(column, at)) };
    for (const name of names) comment[name] = valueAt(columns[name], at);
    map.comments.set(number, comment);
  });
  sentences.number.forEach((number, at) => {
    const comment = map.comments.get(sentences.comment[at]);
    const main = valueAt(sentences.cluster, at);
    comment.sentences.push({
      number,
      comment,
      lead: valueAt(sentences.lead, at),
      text: valueAt(sentences.text, at) ?? "",
      stance: valueAt(sentences.stance, at),
      points: [...(main === null ? [] : [main]), ...numbersIn(valueAt(sentences.also_clusters, at))],
      near: numbersIn(valueAt(sentences.further_clusters, at)),
      rank: sentences.rank[at],
      uncertain: sentences.uncertain[at],
      formText: sentences.form_text[at],
      pinned: sentences.pinned[at],
      edited: sentences.edited[at],
      typical: sentences.typical[at],
    });
  });

  map.questions.forEach((question, place) => Object.assign(question, { place, comments: [], points: [] }));
  const byTopic = new Map(map.questions.map((question) => [question.topic, question]));
  for (const point of points) (point.question = byTopic.get(point.topic)).points.push(point);
  const inOrder = [...map.comments.values()].sort((one, other) => one.number - other.number);
  for (const comment of inOrder) (comment.question = byTopic.get(comment.topic)).comments.push(comment);
  map.hasSections = map.questions.length + closedResults().length > 1;
  map.severalSources = inOrder.some((comment) => comment.source !== inOrder[0].source);
  map.hasCampaigns = inOrder.some((comment) => comment.campaign);
}

const joined = (sentences) => sentences.map((sentence) => sentence.lead + sentence.text).join("");
const textOf = (comment) => joined(comment.sentences) + comment.tail;
const groupsOf = ({ groups }, place) => (groups[place] === null ? [] : map.groups[place].tick_boxes ? groups[place].split("; ") : [groups[place]]);
const shownPoints = (numbers) => numbers.map((one) => map.points.get(one)).filter((point) => point && !point.hidden);
const isInPoint = (sentence) => sentence.points.some((one) => map.points.get(one)?.hidden === false);
