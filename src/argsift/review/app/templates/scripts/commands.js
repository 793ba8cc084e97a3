// The edits, as commands that both a button and a key can run.
const OTHER_SIDE = { pro: "con", con: "pro" };
const ticked = new Map(); // by the sentence's number: the point under which it was ticked, or null

// A command with `byKeyOnly` has no button of its own here.
function commandButtons(commands, key) {
  return commands.filter((command) => command && !command.byKeyOnly).map((command) => {
    const node = keyed(`${key} ${command.key}`, button(command.label, command.run));
    node.title = `${command.title ?? command.label} (${command.key.toUpperCase()})`;
    node.setAttribute("aria-keyshortcuts", command.key);
    return node;
  });
}

// The points that `first` names lead, then those of the same side, the largest first.
function pointOptions(question, stance, except = [], first = []) {
  const sizes = new Map();
  for (const comment of question.comments) {
    for (const point of new Set(comment.sentences.flatMap((one) => one.points))) sizes.set(point, (sizes.get(point) ?? 0) + 1);
  }
  const order = (point) => 2 * first.includes(point.cluster) + (point.stance === stance);
  const size = (point) => sizes.get(point.cluster) ?? 0;
  return question.points
    .filter((point) => !point.hidden && !except.includes(point.cluster))
    .sort((one, other) => order(other) - order(one) || size(other) - size(one))
    .map((point) => ({
      name: point.name,
      note: [point.stance !== "none" && STANCE_NAMES[point.stance], number(size(point))].filter(Boolean).join(" · "),
      stance: point.stance,
      point: point.cluster,
    }));
}

const sidesOf = (question, first) => (question.sides ? [first, OTHER_SIDE[first]] : ["none"]);

// The focus goes with a point that has moved, and never to another one that the same key would change.
function follow(number) {
  const point = map.points.get(number);
  if (!focusPoint(point)) withKey(`question ${point.question.place} points`)?.focus();
}

function pointCommands(entry) {
  if (entry.children) return broadCommands(entry);
  const point = entry.cluster;
  const rename = () => askText("Rename the point", "Name", (name) => edit("rename_point", { point, name }), { value: entry.name, subject: point });
  const merge = () => {
    const siblings = entry.question.points.filter((one) => entry.parent !== null && one.parent === entry.parent);
    const options = pointOptions(entry.question, entry.stance, [point], siblings.map((one) => one.cluster));
    askChoice(`Merge “${entry.name}” into`, options, (into) => edit("merge_points", { points: [point], into: into.point }));
  };
  const tickAll = () => {
    tick(entry.sentences, point, true);
    say("Untick those that should stay, or search first to tick fewer. Then choose “Split off”.");
    remember(pointKey(entry), true);
    draw();
  };
  const flip = async () => {
    if (await edit("set_point_side", { point, stance: OTHER_SIDE[entry.stance] })) follow(point);
  };
  const accept = async () => {
    if (await edit("accept_candidate", { point })) follow(point);
  };
  return [
    entry.candidate && { key: "y", label: "Accept", title: "Make it one of the points", run: accept },
    { key: "r", label: "Rename", run: rename },
    { key: "m", label: "Merge", title: "Merge into another point", run: merge },
    { key: "g", label: "Broad point", title: "Put it under a broad point, or take it out", run: () => regroup(entry) },
    { key: "l", label: "More like these", run: () => offerMore(entry) },
    entry.count > 0 && { key: "t", label: "Tick all", title: "Tick its quotes, to move them or split them off", run: tickAll },
    entry.stance !== "none" && { key: "f", label: "Flip side", run: flip },
    { key: "c", label: "Commentary", run: () => askCommentary(entry.name, { point }, entry.commentary) },
    { key: "h", label: entry.hidden ? "Show again" : "Hide", run: () => edit("hide_point", { point, hidden: !entry.hidden }) },
  ];
}

// `here` is the point under which the sentences are listed, or null.
function quoteCommands(sentences, here) {
  const { question } = sentences[0].comment;
  const quotes = sentences.map((one) => one.number);
  const { stance, points } = sentences[0];
  const these = quotes.length > 1 ? plural(quotes.length, "quote") : `“${startOf(sentences[0].text, 110)}”`;
  const near = sentences.flatMap((one) => one.near);
  const add = (name, side) => edit("add_point", { topic: question.topic, stance: side, name, quotes });
  const newPoints = (name) => (name ? sidesOf(question, stance === "con" ? "con" : "pro") : [])
    .map((side) => ({ name: `New point: ${name}`, note: question.sides && STANCE_NAMES[side], stance: side, newName: name }));

  const move = () => {
    const out = sentences.some((one) => one.points.length) ? [{ name: here === null ? "No point" : "Out of this point", point: null }] : [];
    const save = (to) => (to.newName ? add(to.newName, to.stance) : edit("move_quotes", { quotes, point: to.point, leaving: here }));
    askChoice(`Move ${these} to`, [...out, ...pointOptions(question, stance, [here], near)], save, newPoints);
  };
  const also = () => {
    const already = points.filter((point) => sentences.every((one) => one.points.includes(point)));
    const options = pointOptions(question, stance, already, near).filter((option) => [stance, "none"].includes(option.stance));
    if (!options.length) return say("There is no other point on this quote's side. Move it, or add a point first.");
    askChoice(`Also count ${these} under`, options, (under) => edit("set_further_point", { quotes, point: under.point }));
  };
  const split = () => askText(`Split off ${these}`, "Name of the new point", (name) => edit("split_point", { point: here, quotes, name }));
  const changeSide = () => {
    const sides = ["pro", "con", "none"].filter((side) => sentences.some((one) => one.stance !== side));
    const options = sides.map((one) => ({ name: STANCE_NAMES[one], stance: one }));
    askChoice(`The side of ${these}`, options, (side) => edit("set_side", { quotes, stance: side.stance }));
  };
  // Words that several people share need pinning only once.
  const isPinned = sentences.some((one) => one.pinned);
  const distinct = [...groupedBy(sentences, (one) => one.text).values()].map(([first]) => first.number);
  const pin = () => edit("pin_quotes", { quotes: isPinned ? quotes : distinct, pinned: !isPinned });
  return [
    { key: "m", label: "Move", title: "Move to another point", run: move },
    { key: "a", label: "Also", title: "Also count under a further point", run: also },
    here !== null && { key: "s", label: "Split off", title: "Split off as a new point", run: split },
    question.sides && { key: "f", label: "Side", title: "Change the side", run: changeSide },
    points.length > 0 && { key: "p", label: isPinned ? "Unpin" : "Pin", title: "Pin for the report, or unpin", run: pin },
  ];
}

function commentCommands(comment) {
  const exclude = () => {
    const details = { comment: comment.number };
    const reason = element("input");
    ask(`Exclude ${reference(comment)} from every count`, [
      answerField("Reason (optional)", reason),
      map.closed.length > 0 && tickBox("with closed answers", "Also exclude the closed answer that it explains. If this is their last comment, exclude all their closed answers",
        false, (isOn) => (details.closed_answers = isOn)),
    ], () => edit("exclude_comment", { ...details, reason: reason.value }), { submit: "Exclude" });
  };
  const positions = POSITIONS.map((position, place) => ({
    key: String(place + 1),
    label: map.position_names[position],
    position,
    run: () => edit("set_position", { comment: comment.number, position }),
  }));
  return [...(comment.question.sides ? positions : []), { key: "x", label: "Exclude", run: exclude }];
}

// It has no key, and the focus starts on Cancel, since it cannot be undone.
function eraseButton({ number: comment, person }, cited) {
  const confirm = () => {
    const others = [...map.comments.values()].filter((one) => one.person === person && one.number !== comment);
    ask(`Erase ${cited}`, [
      element("p", "", "For a data-protection request: all that this person wrote is removed from every file of the map",
        others.length > 0 && `, with their ${plural(others.length, `other ${map.noun}`)}`, ". ", element("b", "", "This cannot be undone.")),
      element("p", "soft", "Your own copy of the survey, and reports that you have exported, still hold it. To leave a comment out of the counts, exclude it."),
    ], () => edit("erase_comment", { comment }), { submit: "Erase for good" });
    byId("prompt").querySelector(".buttons [type=button]").focus();
  };
  return keyed(`erase ${comment}`, button("Erase…", confirm));
}

// For someone who wrote nothing, and so has no comment to open.
function eraseRespondent() {
  const [id, row, file] = [element("input"), Object.assign(element("input"), { type: "number", min: 1 }), element("input")];
  ask("Erase a respondent", [
    element("p", "", "For a data-protection request: all that this person sent, ticked or written, is removed from every file of the map. ",
      element("b", "", "This cannot be undone.")),
    field("Their id", id),
    field("Or their row", row, "As your spreadsheet numbers it"),
    field("The file's name", file, "Only if the map was made from several"),
  ], () => edit("erase_respondent", { id: id.value.trim() || null, sheet_row: row.value || null, file: file.value.trim() || null }), { submit: "Erase for good" });
}

function tick(sentences, here, isOn) {
  // A command needs one question's quotes.
  if (tickedSentences()[0]?.comment.question !== sentences[0].comment.question) ticked.clear();
  for (const sentence of sentences) {
    if (isOn) ticked.set(sentence.number, here);
    else ticked.delete(sentence.number);
  }
  drawTicked();
}

function tickedSentences() {
  if (!ticked.size) return [];
  return [...map.comments.values()].flatMap((comment) => comment.sentences.filter((one) => ticked.has(one.number)));
}

function tickedCommands() {
  const sentences = tickedSentences();
  const places = [...new Set(ticked.values())];
  return sentences.length ? quoteCommands(sentences, places.length === 1 && map.points.has(places[0]) ? places[0] : null) : [];
}

function untickAll() {
  ticked.clear();
  draw();
}

function drawTicked() {
  const commands = tickedCommands();
  fill(byId("ticked"), commands.length > 0 && [
    `${plural(ticked.size, "sentence")} ticked`, commandButtons(commands, "ticked"), button("Untick", untickAll)]);
}

// Makes a quote a stop for J and K, with these commands.
function withCommands(node, commands, ...before) {
  Object.assign(node, { commands, tabIndex: -1 });
  return [element("span", "actions", before, commandButtons(commands, node.dataset.key))];
}

const keysOnly = (commands) => commands.map((command) => ({ ...command, byKeyOnly: true }));
const openCommand = (comment) => ({ key: "enter", byKeyOnly: true, run: () => go({ comment: comment.key }) });

function positionButtons(comment) {
  const commands = commentCommands(comment);
  return commandButtons(commands, "whole").map((node, at) => {
    if (commands[at].position) node.ariaPressed = String(commands[at].position === comment.position);
    return node;
  });
}

Object.assign(extras, {
  question: (question) => [element("p", "tools", "Open a point to correct it or its quotes.",
    keyed(`add ${question.place}`, button("New point", () => addPoint(question))),
    keyed(`duplicates ${question.place}`, button("Likely duplicates", () => offerDuplicates(question))),
    !question.commentary && keyed(`commentary ${question.place}`, button("Add commentary", () => writeOnQuestion(question))))],
  commentary: commentaryButtons,
  point: (point) => [commandButtons(pointCommands(point), pointKey(point)), element("span", "", `Point ${point.cluster}`)],
  broadPoint: (entry) => commandButtons(pointCommands(entry), broadKey(entry)),
  comment: (node, comment) => withCommands(node, [...commentCommands(comment), openCommand(comment)]),
  sentence: (node, sentence) => withCommands(node, quoteCommands([sentence], null)),
  wholeComment: (comment) => [element("p", "buttons", positionButtons(comment), eraseButton(comment, reference(comment))), commentMessage],
  quote(node, sentences, here) {
    const box = Object.assign(element("input"), { type: "checkbox", ariaLabel: "Tick this quote" });
    box.checked = sentences.every((one) => ticked.has(one.number));
    box.onchange = () => tick(sentences, here, box.checked);
    const { comment } = sentences[0];
    const unfold = { key: "enter", byKeyOnly: true, run: () => node.querySelector("summary").click() };
    const ofComment = commentsOf(sentences).size === 1 ? [...keysOnly(commentCommands(comment)), openCommand(comment)] : [unfold];
    const ticking = { key: " ", byKeyOnly: true, run: () => box.click() };
    return withCommands(node, [...quoteCommands(sentences, here), ...ofComment, ticking], box);
  },
});
