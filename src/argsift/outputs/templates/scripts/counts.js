// Counting comments and people. Only a filtered page needs this: the rules are those of counts.py.
const POSITIONS = ["pro", "con", "mixed", "none"];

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
  return { counts, uncertain, people: positions.size, comments: comments.length };
}

const commentsOf = (sentences) => new Set(sentences.map((sentence) => sentence.comment));

// A comment counts once, and as uncertain if none of its sentences here is sure of its side.
function counted(sentences) {
  const count = commentsOf(sentences).size;
  return {
    count,
    uncertain: count - commentsOf(sentences.filter((one) => !one.uncertain)).size,
    withoutCampaigns: commentsOf(sentences.filter((one) => !one.formText)).size,
  };
}

// Someone who ticked several boxes is in each box's group.
function byGroup(comments, place) {
  const groups = new Map();
  for (const comment of comments) {
    for (const name of groupsOf(comment, place)) {
      if (groups.has(name)) groups.get(name).push(comment);
      else groups.set(name, [comment]);
    }
  }
  return groups;
}
