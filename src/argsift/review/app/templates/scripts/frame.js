// Editing the list of points: writing one, regrouping, and what the models suggest.
const SUGGESTIONS_LISTED = 200;

// Suggested quotes to tick. `chosen()` gives the numbers of those that are.
function suggestedQuotes(rows, isTicked) {
  const chosen = new Set(rows.filter(isTicked).map((row) => row.sentence));
  const drawRow = (row) => {
    const comment = map.comments.get(row.comment);
    const now = shownPoints(comment?.sentences.find((one) => one.number === row.sentence)?.points ?? [])[0];
    const notes = [comment && reference(comment), now && `now under “${now.name}”`, !row.sure && "less sure"].filter(Boolean);
    return tickBox(`suggested ${row.sentence}`, [own("", row.text), element("span", "soft base", notes.join(" · "))], chosen.has(row.sentence),
      (isOn) => chosen[isOn ? "add" : "delete"](row.sentence));
  };
  return { node: element("div", "suggested", inParts("suggested", rows, SUGGESTIONS_LISTED, drawRow)), chosen: () => [...chosen] };
}

// The models may take seconds to load. Resolves to nothing if they cannot, which has then been said.
function suggestions(path, query) {
  say("Asking the models…", { stays: true });
  return inTurn(async () => {
    const rows = await get(path, query);
    say("");
    return rows;
  });
}

function addPoint(question) {
  const name = Object.assign(element("input"), { required: true });
  const side = element("select", "", sidesOf(question, "pro").map((stance) => new Option(STANCE_NAMES[stance], stance)));
  const found = Object.assign(element("div"), { role: "status" });
  const primary = () => byId("prompt").querySelector(".primary");
  let joining = null;
  name.oninput = side.onchange = () => {
    joining = null;
    fill(found);
    primary().textContent = "See who would join";
  };
  const point = () => ({ topic: question.topic, stance: side.value, name: name.value });
  const preview = async () => {
    const asked = JSON.stringify(point());
    fill(found, element("p", "soft", "Looking for its quotes…"));
    const rows = (await suggestions("suggestions/quotes", point())) ?? [];
    if (asked !== JSON.stringify(point()) || !found.isConnected) return;
    joining = suggestedQuotes(rows, (row) => row.sure);
    const count = plural(new Set(rows.map((row) => row.comment)).size, map.noun);
    fill(found, element("p", "", rows.length ? `It is made in ${count}. The ticked quotes will move to it.` : "No quote was found for it. You can move some to it later."), joining.node);
    primary().textContent = "Add the point";
  };
  const save = async () => {
    if (!(await edit("add_point", { ...point(), quotes: joining.chosen() }))) return;
    go({ point: [...map.points.keys()].reduce((one, other) => Math.max(one, other)) });
    revealPoint();
  };
  ask("New point", [answerField("Its claim, in a short sentence", name), question.sides && element("label", "", "Side ", side), found],
    () => (joining ? save() : preview()), { submit: "See who would join", wide: true });
}

async function offerMore(point) {
  const rows = await suggestions("suggestions/more", { point: point.cluster });
  if (!rows) return;
  if (!rows.length) return say(`No other quote is like those of “${point.name}”.`);
  const offered = suggestedQuotes(rows, () => false);
  const save = () => (offered.chosen().length ? edit("move_quotes", { quotes: offered.chosen(), point: point.cluster }) : say("Tick a quote first.", { problem: true }));
  ask(`More like “${point.name}”`, [element("p", "soft", "Tick those that make this point."), offered.node], save, { submit: "Move them here", wide: true });
}

async function offerDuplicates(question) {
  const rows = await suggestions("suggestions/duplicates", { topic: question.topic });
  if (!rows) return;
  const size = (point) => storedFigures(question).point(point).count;
  const pairs = rows.map((row) => [row.point, row.other].map((one) => map.points.get(one)).sort((one, other) => size(one) - size(other)));
  if (!pairs.length) return say("No two points here seem to say the same.");
  const options = pairs.map(([lesser, larger]) => ({
    name: `“${lesser.name}” into “${larger.name}”`,
    note: `${number(size(lesser))} and ${number(size(larger))}`,
    stance: larger.stance,
    merge: { points: [lesser.cluster], into: larger.cluster },
  }));
  askChoice("Likely duplicates: merge", options, (option) => edit("merge_points", option.merge));
}

function regroup(point) {
  const isOther = (one) => one.parent !== null && one.parent !== point.parent && one.stance === point.stance && !one.hidden;
  const families = groupedBy(point.question.points.filter(isOther), (one) => one.parent);
  const options = [
    ...(point.parent === null ? [] : [{ name: "No broad point", parent: null }]),
    ...[...families].map(([parent, members]) => ({ name: members[0].parent_name, note: plural(members.length, "point"), stance: point.stance, parent })),
  ];
  const save = async ({ newName: name, parent }) => {
    const isSaved = await (name ? edit("add_broad_point", { points: [point.cluster], name }) : edit("set_parent", { point: point.cluster, parent }));
    if (isSaved) follow(point.cluster);
  };
  askChoice(`Put “${point.name}” under`, options, save, (name) => (name ? [{ name: `New broad point: ${name}`, stance: point.stance, newName: name }] : []));
}

function broadCommands({ parent, name, commentary }) {
  const rename = () => askText("Rename the broad point", "Name", (text) => edit("rename_broad_point", { parent, name: text }), { value: name, subject: parent });
  return [
    { key: "r", label: "Rename", run: rename },
    { key: "d", label: "Dissolve", title: "Let its points stand alone", run: () => edit("dissolve_broad_point", { parent }) },
    { key: "c", label: "Commentary", run: () => askCommentary(name, { parent }, commentary) },
  ];
}
