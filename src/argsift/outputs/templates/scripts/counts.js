// Which comments the filters leave, and the counts over them.
const POSITIONS = ["pro", "con", "mixed", "none"];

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
// voices: the comments whose positions count, which leaves out a form letter's senders on request.
function selectionOf(question) {
  const kind = kindShown(question);
  const ownWordsOnly = view.has("campaigns");
  const isVoice = (comment) => !ownWordsOnly || !comment.campaign;
  const sentencesOf = (comment) => search.sentencesOf(comment).filter((one) => !ownWordsOnly || !one.formText);
  let comments = question.comments.filter((comment) =>
    isInChosenGroups(comment) && (kind?.test?.(comment) ?? true) && search.matches(comment) && sentencesOf(comment).length);
  if (kind?.position) {
    const positions = positionsByPerson(comments.filter(isVoice));
    comments = comments.filter((comment) => (positions.get(comment.person) ?? comment.position) === kind.position);
  }
  return { question, comments, sentences: comments.flatMap(sentencesOf), voices: comments.filter(isVoice) };
}

const isInChosenGroups = ({ groups }) => groups.every((value, place) => (view.get(groupParameter(place)) ?? value) === value);

// Someone whose comments take both sides is mixed.
function positionsByPerson(comments) {
  const taken = new Map();
  for (const { person, position } of comments) taken.set(person, taken.has(person) ? together(taken.get(person), position) : position);
  return new Map([...taken].map(([person, position]) => [person, position === "both" ? "mixed" : position]));
}

// A side outranks being undecided, which outranks having no position.
function together(one, other) {
  const taken = ["both", ...POSITIONS].filter((position) => position === one || position === other);
  return taken[0] === "pro" && taken[1] === "con" ? "both" : taken[0];
}

// People by position.
function tally(comments) {
  const positions = positionsByPerson(comments);
  const sure = new Set(comments.filter((comment) => !comment.uncertain).map((comment) => comment.person));
  const counts = { pro: 0, con: 0, mixed: 0, none: 0 };
  const uncertain = { ...counts };
  positions.forEach((position, person) => {
    counts[position] += 1;
    if (!sure.has(person)) uncertain[position] += 1;
  });
  return { counts, uncertain, people: positions.size };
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
  const kept = largestFirst(isFiltered(question) ? fine.filter((point) => point.count) : fine);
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
