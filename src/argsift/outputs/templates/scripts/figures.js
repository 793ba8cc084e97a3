// Every figure of a question. They come from the map's stored tables, or are counted under a filter.
const NOBODY = { count: 0, uncertain: 0, withoutCampaigns: 0 };

function storedTally(row) {
  const by = (prefix) => Object.fromEntries(POSITIONS.map((position) => [position, row[prefix + position]]));
  return { counts: by(""), uncertain: by("uncertain_"), people: row.people, comments: row.comments ?? row.copies };
}

function storedFigures(question) {
  const rows = (table) => map.counts[table].filter((row) => row.topic === question.topic);
  const keyOf = (point) => (point.cluster ?? `${point.stance} ${point.parent}`);
  const points = new Map(rows("points").map((row) => [keyOf(row), row]));
  const pointsByGroup = groupedBy(rows("points_by_group"), keyOf);
  const inColumn = (listed, place) => listed.filter((row) => row.grouped_by === map.groups[place].column);
  const [all, independent] = rows("positions");
  return {
    base: all.comments,
    positions: storedTally(all),
    withoutCampaigns: storedTally(independent),
    groups: (place) => new Map(inColumn(rows("positions_by_group"), place).filter((row) => row.with_campaigns)
      .map((row) => [row.group, { base: row.comments, positions: storedTally(row) }])),
    point(entry) {
      const row = points.get(keyOf(entry));
      return row ? { count: row.comments, uncertain: row.uncertain, withoutCampaigns: row.comments_without_campaigns } : NOBODY;
    },
    pointByGroup: (entry, place) => new Map(inColumn(pointsByGroup.get(keyOf(entry)) ?? [], place).map((row) => [row.group, row.comments])),
    campaign: (copies) => storedTally(rows("campaigns").find((row) => row.campaign === copies[0].campaign)),
  };
}

function countedFigures({ comments, votes }) {
  return {
    base: comments.length,
    positions: tally(votes),
    withoutCampaigns: tally(votes.filter((vote) => !vote.campaign)),
    groups(place) {
      const [writers, voters] = [byGroup(comments, place), byGroup(votes, place)];
      const figuresOf = (name) => ({ base: writers.get(name)?.length ?? 0, positions: tally(voters.get(name) ?? []) });
      return new Map([...writers.keys(), ...voters.keys()].map((name) => [name, figuresOf(name)]));
    },
    point: (entry) => counted(entry.sentences),
    pointByGroup: (entry, place) => new Map([...byGroup(commentsOf(entry.sentences), place)].map(([name, members]) => [name, members.length])),
    campaign: tally,
  };
}

const largestFirst = (entries) => entries.sort((one, other) => other.count - one.count);

// The short list: broad points with their fine ones as `children`, and points that stand alone.
function outline({ question, sentences, figures }) {
  const members = new Map(question.points.map((point) => [point.cluster, []]));
  for (const sentence of sentences) for (const one of sentence.points) members.get(one)?.push(sentence);
  const withFigures = (entry) => ({ ...entry, ...figures.point(entry) });
  const fine = question.points.map((point) => withFigures({ ...point, sentences: members.get(point.cluster) }));
  // A given code that nobody uses is a finding; a point that a filter empties is not.
  const kept = largestFirst(isFiltered(question) ? fine.filter((point) => point.count) : fine);
  const familyOf = (point) => (point.parent === null || point.hidden ? point : `${point.stance} ${point.parent}`);
  const entries = [...groupedBy(kept, familyOf).values()].map((children) => {
    const [first] = children;
    if (children.length === 1) return { ...first, standsAlone: true };
    const all = [...new Set(children.flatMap((child) => child.sentences))].sort((one, other) => one.number - other.number);
    const { stance, candidate, parent } = first;
    const broad = { question, stance, candidate, parent, name: first.parent_name ?? first.name, commentary: first.parent_commentary };
    return withFigures({ ...broad, children, sentences: all });
  });
  return largestFirst(entries);
}
