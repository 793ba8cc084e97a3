// The analyst's own words: the "Write" screen, and commentary on questions and points.
const REPORT_PARTS = [["title", "Title"], ["author", "Author"], ["date", "Date"], ["introduction", "Introduction", 8], ["summary", "Summary", 8]];
const PARAGRAPH_HINT = "A blank line starts a new paragraph.";

function askWriting(title, label, value, rows, save) {
  const box = Object.assign(element(rows ? "textarea" : "input"), { value: value ?? "" }, rows && { rows });
  ask(title, answerField(label, box), () => save(box.value.trim()), { wide: Boolean(rows) });
}

function askCommentary(name, target, value, hint = "") {
  askWriting(`Commentary on “${name}”`, `${PARAGRAPH_HINT} ${hint}`, value, 8, (text) => edit("write_commentary", { ...target, text }));
}

function commentaryTarget({ topic, commentary }) {
  return { topic, ...(commentary?.drafted_by && { drafted_by: commentary.drafted_by }) };
}

function writeOnQuestion(question) {
  const hint = "[point 3] stands for the name and count of point 3, and [quote 3] for its best quote. An open point shows its number.";
  askCommentary(question.title, commentaryTarget(question), question.commentary?.source, hint);
}

function commentaryButtons(question) {
  const { source, drafted_by: isDraft } = question.commentary;
  const keep = (text) => () => edit("write_commentary", { ...commentaryTarget(question), text });
  return element("p", "tools",
    isDraft && [button("Accept", keep(source)), button("Discard", keep(""))],
    keyed(`commentary ${question.place}`, button("Edit", () => writeOnQuestion(question))));
}

const writingScreen = {
  name: "Write",
  load: async () => null,
  draw() {
    const row = (key, label, text, note, run) => element("div", "",
      element("div", "", element("b", "", label), " ", note && tag(note), text ? written(startOf(text, PREVIEW_CHARACTERS)) : element("p", "soft", "Nothing yet")),
      keyed(`write ${key}`, Object.assign(button(text ? "Edit" : "Write", run), { ariaLabel: `${text ? "Edit" : "Write"}: ${label}` })));
    const parts = REPORT_PARTS.map(([part, label, rows]) => row(part, label, map.writing[part], null,
      () => askWriting(label, rows ? PARAGRAPH_HINT : label, map.writing[part], rows, (text) => edit("write_report", { part, text }))));
    const questions = map.questions.map((one) =>
      row(one.place, one.title, one.commentary?.text, one.commentary?.drafted_by && "Model-written draft", () => writeOnQuestion(one)));
    return [
      element("p", "soft", "This goes into the page and the Word report, and is kept through reruns. To write on a point, open it in the map."),
      element("div", "log", parts),
      questions.length > 0 && [element("h3", "", "Commentary on each question"), element("div", "log", questions)],
    ];
  },
};
