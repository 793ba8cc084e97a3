// "Worth checking": label the comments that the model is least sure of, and let it learn.
const MOST_IN_QUEUE = 1000;
const skipped = new Set();
let preview = null; // of learning, for one revision
let answering = false;

// One thing to answer. A second key press waits for the next card, and is dropped until then.
function card(top, text, commands, ...below) {
  const once = (run) => async () => {
    if (answering) return;
    answering = true;
    try {
      await run();
    } finally {
      answering = false;
      withKey("card")?.focus({ preventScroll: true });
    }
  };
  const guarded = commands.map((command) => ({ ...command, run: once(command.run) }));
  const labelled = guarded.map((command) => ({ ...command, title: command.label, label: [element("kbd", "", capitalised(command.key)), command.label] }));
  const words = Object.assign(element("p", "full-text", text), { dir: "auto", tabIndex: 0 });
  const node = element("div", "card", top, words, below, element("p", "buttons", commandButtons(labelled, "card")));
  return keyed("card", Object.assign(node, { commands: guarded, tabIndex: -1 }));
}

function queueCard(comment) {
  const commands = commentCommands(comment);
  const skip = async () => {
    skipped.add(comment.number);
    screenData = null;
    await redraw().catch(report);
  };
  const agree = commands.find((command) => command.position === comment.position);
  return card(
    element("p", "soft", citation(comment, "queue"), map.questions.length > 1 && ` · ${comment.question.claim ?? comment.question.title}`),
    textOf(comment).trim(),
    [...commands, { key: "s", label: "Skip", run: skip }, { key: "enter", label: "Agree", run: agree.run, byKeyOnly: true }],
    element("p", "notes", "The model says", positionNotes(comment), element("span", "soft", "Enter agrees.")));
}

async function showPreview() {
  say("Working out what would change…", { stays: true });
  await inTurn(async () => {
    const answer = await get("learning");
    if (answer.revision !== state.revision) await reload();
    preview = answer;
    say("");
    draw();
    withKey("apply learning")?.focus();
  });
}

function drawPreview() {
  const { labels, positions, sides, points_before: before, points_after: after, not_applied: stale } = preview;
  const name = (position) => map.position_names[position].toLowerCase();
  const side = (stance) => STANCE_NAMES[stance].toLowerCase();
  const moves = [
    ...groupedBy(positions, (row) => `Positions from ${name(row.before)} to ${name(row.after)}`),
    ...groupedBy(sides, (row) => `Sentences from ${side(row.before)} to ${side(row.after)}`),
  ];
  const apply = () => {
    say("Learning…", { stays: true });
    edit("learn");
  };
  const dismiss = () => {
    preview = null;
    draw();
  };
  const change = (row) => element("blockquote", row.after, own("words said", startOf(row.text, PREVIEW_CHARACTERS)),
    map.comments.has(row.comment) && element("footer", "", citation(map.comments.get(row.comment), `preview ${row.comment}`)));
  return [
    element("p", "", element("b", "",
      `From ${plural(labels, "label")}, ${plural(positions.length, "position")} and the side of ${plural(sides.length, "sentence")} would change.`),
      before !== after && ` There would be ${plural(after, "point")} in place of ${number(before)}.`),
    stale.length > 0 && element("p", "warning", `These edits would no longer apply: ${stale.map((one) => one.description).join("; ")}`),
    moves.map(([move, rows]) => disclosure(`preview ${move}`, "part", `${move} (${number(rows.length)})`,
      () => inParts(`preview ${move}`, rows, COMMENTS_AT_FIRST, change))),
    element("p", "buttons", keyed("apply learning", button("Apply these changes", apply, "primary")), button("Not now", dismiss)),
  ];
}

const queueScreen = {
  name: "Worth checking",
  load: () => get("queue", { count: Math.min(MOST_IN_QUEUE, skipped.size + 1), ...(chosenQuestion() && { topic: chosenQuestion().topic }) }),
  draw(rows) {
    if (!(chosenQuestion() ? [chosenQuestion()] : map.questions).some((question) => question.sides)) {
      return [questionChoice("All"), element("p", "", "An open question has no positions to check. Correct its themes in the map.")];
    }
    const next = rows.map((row) => map.comments.get(row.comment)).find((comment) => comment && !skipped.has(comment.number));
    const labelled = state.edits?.positions_checked ?? 0;
    return [
      element("p", "soft", `Your answer is final for its ${map.noun}, and can teach the model about the rest.`),
      questionChoice("All"),
      next ? queueCard(next) : element("p", "", skipped.size ? "Only those that you skipped are left." : "Nothing is left to check."),
      element("h3", "", "Learn from your labels"),
      element("p", "", `You have labelled ${plural(labelled, map.noun)}. Learning never overrules them, and can be undone.`),
      preview?.revision === state.revision ? drawPreview()
        : element("p", "buttons", keyed("preview", Object.assign(button("Show what would change", showPreview), { disabled: !labelled }))),
    ];
  },
};
