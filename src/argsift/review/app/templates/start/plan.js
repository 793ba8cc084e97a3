// The second step: check how the file is read, and start the run. The server keeps each choice.
let choices = null;
let firstCells = {}; // by header
let changesMade = 0;

function changeChoices(alter) {
  alter();
  const turn = (changesMade += 1);
  inTurn(async () => {
    // A later change saves this one too.
    if (turn !== changesMade) return;
    try {
      await request("draft", choices, "PUT");
    } catch (problem) {
      if (problem.status !== 400) throw problem;
      return drawOutcome({ problem: problem.message });
    }
    await showPreview();
  });
}

async function showPreview() {
  const turn = changesMade;
  const preview = await get("draft/preview");
  if (turn !== changesMade) return;
  choices.plan = preview.plan ?? choices.plan;
  firstCells = preview.cells ?? firstCells;
  drawColumns({ ...preview, cells: firstCells });
  drawOutcome(preview);
  byId("reading").open ||= !choices.plan;
}

function drawOutcome({ problem, texts, late, notice }) {
  const agree = (isOn) => changeChoices(() => (choices.drops_earlier = isOn));
  keepingFocus(() => fill(byId("outcome"),
    problem ? remark({ text: problem, warning: true })
      : texts === 0 ? element("p", "", "No column holds text to map. The closed answers will be counted.")
      : element("p", "", `${plural(texts, "text")} will be mapped`, late ? `, ${number(late.new)} of them new. Your edits are kept.` : "."),
    late?.missing > 0 && element("div", "warning",
      `${plural(late.missing, "answer")} of the map ${late.missing === 1 ? "is" : "are"} not in what you chose, and would leave it. ` +
      "Choose the whole new export, or the earlier file together with the late one.",
      tickBox("drops", "Leave them out", choices.drops_earlier, agree)),
    notice && remark({ text: notice, warning: true })));
  byId("run").disabled = Boolean(problem) || (late?.missing > 0 && !choices.drops_earlier);
}

function choiceBox(name, attributes, afterwards) {
  return textBox(name, choices[name], (value) => changeChoices(() => {
    const before = choices[name];
    choices[name] = value || null;
    afterwards?.(before);
  }), attributes);
}

function languageModelFields({ llm_url: url, llm_budget: budget }) {
  const fields = [
    element("p", "soft", "It reads the comments that argsift is least sure of, names the points and drafts a summary. " +
      "A key is taken from ARGSIFT_LLM_KEY where the app was started."),
    field("Model", choiceBox("llm"), "Its name on the server. With none, no text is sent anywhere."),
    field("Server", choiceBox("llm_url", { type: "url", placeholder: url })),
    field("Most texts to send", choiceBox("llm_budget", { type: "number", min: 1, placeholder: budget })),
  ];
  return Object.assign(element("details", "", element("summary", "", "Use a language model"), fields), { open: Boolean(choices.llm) });
}

function drawPlan({ draft, folder, progress, defaults }) {
  choices = draft.choices;
  const isNew = !draft.adds_to;
  const guessAgain = () => (choices.plan = null);
  const withId = (id, node) => Object.assign(node, { id });
  const act = (path, method) => () => inTurn(async () => {
    await request(path, undefined, method);
    await showStep();
  });
  // A click on the button first saves the field that it leaves, and that may show a problem.
  const run = () => inTurn(() => {
    if (!byId("run").disabled) act("draft/run", "POST")();
  });
  return [
    title(isNew ? "Check how the file is read" : "Add late responses"),
    element("p", "soft", own("", startOf(draft.files.join(", "), 300)), !isNew && ` → ${draft.adds_to}`),
    progress && Object.assign(remark({ text: progress.message, warning: true }), { role: "alert" }),
    isNew && element("div", "narrow", field("Topic", choiceBox("topic", { maxLength: 300 }, (before) => (before && choices.topic) || guessAgain()),
      "Only if the file's headers are not the questions. Such as: Should the High Street close to cars?")),
    Object.assign(element("div", "planned titles", element("div", "", "Column, and its first answers"), element("div", "", "Taken as")),
      { id: "column-titles", hidden: true }),
    Object.assign(element("fieldset"), { id: "columns", disabled: !isNew }),
    element("div", "narrow",
      withId("reading", element("details", "", element("summary", "", "If the file is misread"),
        field("Hidden or filtered rows", dropDown("hidden_rows", [["", "Ask"], ["read", "Count them"], ["skip", "Leave them out"]], choices.hidden_rows,
          (value) => changeChoices(() => (choices.hidden_rows = value || null)))),
        isNew && field("The column with the text", choiceBox("text_column", {}, guessAgain), "If argsift cannot tell."),
        field("Sheet", choiceBox("sheet", {}, guessAgain), "If a workbook has several."),
        field("Encoding", choiceBox("encoding", { placeholder: "cp1250" }, guessAgain), "If the letters above look wrong."))),
      languageModelFields(defaults),
      isNew && field("The map's folder", choiceBox("out", { required: true }), `In ${folder}`)),
    element("div", "go",
      Object.assign(element("div"), { id: "outcome", role: "status" }),
      element("p", "buttons",
        withId("run", button(isNew ? "Make the map" : "Add them", run, "primary")),
        button("Choose another file", act("draft", "DELETE")))),
  ];
}
