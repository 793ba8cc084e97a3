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
  const byGroup = wanted.some((value) => value !== null);
  const ownWordsOnly = view.has("campaigns");
  const comments = [];
  const sentences = [];
  for (const comment of question.comments) {
    if (kind && !kind.test(comment)) continue;
    if (byGroup && wanted.some((value, place) => value !== null && value !== comment.groups[place])) continue;
    if (!search.matches(comment)) continue;
    const found = search.sentencesOf(comment);
    const kept = ownWordsOnly ? found.filter((one) => !one.formText) : found;
    if (kept.length) comments.push(comment);
    for (const sentence of kept) sentences.push(sentence);
  }
  const voices = ownWordsOnly ? comments.filter((comment) => !comment.campaign) : comments;
  return { question, comments, sentences, voices };
}

// People by position. Someone whose comments take both sides is mixed.
function tally(comments) {
  const positions = new Map();
  const sure = new Set();
  for (const { person, position, uncertain } of comments) {
    positions.set(person, positions.has(person) ? together(positions.get(person), position) : position);
    if (!uncertain) sure.add(person);
  }
  const counts = { pro: 0, con: 0, mixed: 0, none: 0 };
  const uncertain = { ...counts };
  positions.forEach((taken, person) => {
    const position = taken === "both" ? "mixed" : taken;
    counts[position] += 1;
    if (!sure.has(person)) uncertain[position] += 1;
  });
  return { counts, uncertain, people: positions.size };
}

// A side outranks being undecided, which outranks having no position.
function together(one, other) {
  const taken = ["both", ...POSITIONS].filter((position) => position === one || position === other);
  return taken[0] === "pro" && taken[1] === "con" ? "both" : taken[0];
}

const commentsOf = (sentences) => new Set(sentences.map((sentence) => sentence.comment));

// A comment counts once, and as uncertain if none of its sentences here is sure of its side.
// The sentences of one comment must be next to each other.
function counted(sentences) {
  const comments = [];
  let sure = 0;
  let withoutCampaigns = 0;
  let lastSure, lastOwn;
  for (const { comment, uncertain, formText } of sentences) {
    if (comment !== comments.at(-1)) comments.push(comment);
    if (!uncertain && comment !== lastSure) {
      sure += 1;
      lastSure = comment;
    }
    if (!formText && comment !== lastOwn) {
      withoutCampaigns += 1;
      lastOwn = comment;
    }
  }
  return { sentences, comments, count: comments.length, uncertain: comments.length - sure, withoutCampaigns };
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
    const all = [...new Set(children.flatMap((child) => child.sentences))].sort((one, other) => one.comment.number - other.comment.number);
    const { stance, candidate, parent } = first;
    return { question, stance, candidate, parent, name: first.parent_name ?? first.name, children, ...counted(all) };
  });
  return largestFirst(entries);
}
