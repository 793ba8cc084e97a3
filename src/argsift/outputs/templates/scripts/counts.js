// Which comments the filters leave, and the counts over them. They agree with map_tables.py.
const POSITIONS = ["pro", "con", "mixed", "none"];
const hasPosition = (position) => (comment) => comment.question.sides && comment.position === position;

// The choices under "Show".
function kindsOfComment() {
  const kinds = new Map();
  if (map.questions.some((question) => question.sides)) {
    for (const position of POSITIONS) kinds.set(position, { name: map.position_names[position], test: hasPosition(position) });
    kinds.set("uncertain", { name: "Position uncertain", test: (comment) => comment.question.sides && comment.uncertain });
    kinds.set("no-argument", {
      name: "With no argument",
      test: (comment) => comment.question.sides && comment.sentences.every((one) => one.stance === "none"),
    });
  }
  kinds.set("no-point", { name: "In no point", test: (comment) => !comment.sentences.some(isInPoint) });
  kinds.set("edited", {
    name: "Checked or changed",
    test: (comment) => comment.decided_by === "label" || comment.sentences.some((one) => one.edited),
  });
  return kinds;
}

// comments: the base of the points' shares. sentences: what the points count.
// voices: the comments whose positions count, which leaves out a form letter's senders on request.
function selectionOf(question) {
  const kind = kindsOfComment().get(view.get("show"));
  const wanted = map.groups.map((_, place) => view.get(groupParameter(place)));
  const ownWordsOnly = view.has("campaigns");
  const comments = [];
  const sentences = [];
  for (const comment of question.comments) {
    if (kind && !kind.test(comment)) continue;
    if (wanted.some((value, place) => value !== null && value !== comment.groups[place])) continue;
    if (!search.matches(comment)) continue;
    const kept = search.sentencesOf(comment).filter((one) => !(ownWordsOnly && one.formText));
    if (kept.length) comments.push(comment);
    for (const sentence of kept) sentences.push(sentence);
  }
  const voices = ownWordsOnly ? comments.filter((comment) => !comment.campaign) : comments;
  return { question, comments, sentences, voices };
}

// People by position. Someone whose comments take both sides is mixed.
function tally(comments) {
  const counts = { pro: 0, con: 0, mixed: 0, none: 0 };
  const uncertain = { ...counts };
  const people = groupedBy(comments, (comment) => comment.person);
  for (const own of people.values()) {
    const taken = POSITIONS.filter((position) => own.some((comment) => comment.position === position));
    const position = taken[0] === "pro" && taken[1] === "con" ? "mixed" : (taken[0] ?? "none");
    counts[position] += 1;
    if (own.every((comment) => comment.uncertain)) uncertain[position] += 1;
  }
  return { counts, uncertain, people: people.size };
}

const commentsOf = (sentences) => new Set(sentences.map((sentence) => sentence.comment));

// A comment counts once, and as uncertain if none of its sentences here is sure of its side.
function counted(sentences) {
  const comments = commentsOf(sentences);
  return {
    sentences,
    comments,
    count: comments.size,
    uncertain: comments.size - commentsOf(sentences.filter((one) => !one.uncertain)).size,
    withoutCampaigns: map.hasCampaigns ? commentsOf(sentences.filter((one) => !one.formText)).size : comments.size,
  };
}

const largestFirst = (entries) => entries.sort((one, other) => other.count - one.count);

// The short list: broad points with their fine ones as `children`, and points that stand alone.
function outline({ question, sentences }) {
  const members = new Map(question.points.map((point) => [point.cluster, []]));
  for (const sentence of sentences) for (const one of sentence.points) members.get(one)?.push(sentence);
  const fine = question.points.map((point) => ({ ...point, ...counted(members.get(point.cluster)) }));
  // A given code that nobody uses is a finding; a point that a filter empties is not.
  const kept = largestFirst(isFiltered() ? fine.filter((point) => point.count) : fine);
  const familyOf = (point) => (point.parent === null || point.hidden ? point : `${point.stance} ${point.parent}`);
  const entries = [...groupedBy(kept, familyOf).values()].map((children) => {
    const [first] = children;
    if (children.length === 1) return { ...first, standsAlone: true };
    const all = [...new Set(children.flatMap((child) => child.sentences))];
    const { stance, candidate, parent } = first;
    return { question, stance, candidate, parent, name: first.parent_name ?? first.name, children, ...counted(all) };
  });
  return largestFirst(entries);
}
