// The plan, a column of the file to a row: its first answers, and how it is taken.
const TEXT_ROLES = ["sides", "open", "explanation", "text"];
const EXPLAINED_ROLES = ["closed", "sides", "open"];
const ANSWER_SIDES = [["", "No side"], ["pro", "For"], ["con", "Against"], ["mixed", "Undecided"], ["none", "No position"]];
const explainable = (column) => choices.plan.columns.filter((one) => one.column !== column.column && EXPLAINED_ROLES.includes(one.role));

function setRole(column, role) {
  const { columns } = choices.plan;
  const before = explainable(column).filter((one) => columns.indexOf(one) < columns.indexOf(column));
  const explains = role === "explanation" ? (before.at(-1) ?? explainable(column)[0]).column : null;
  Object.assign(column, { role, explains, reason: "" });
  for (const other of columns) {
    if (other.explains === column.column && !EXPLAINED_ROLES.includes(role)) Object.assign(other, { role: choices.topic ? "text" : "open", explains: null });
  }
}

function drawAnswers(column, change) {
  return column.answers.map((answer, at) => {
    const key = `${column.column} answer ${answer}`;
    const setSide = (side) => change((own) => (side ? (own.positions[answer] = side) : delete own.positions[answer]));
    const up = button("↑", () => change((own) => own.answers.splice(at - 1, 2, answer, own.answers[at - 1])));
    return element("div", "answer", own("", answer),
      dropDown(key, ANSWER_SIDES, column.positions[answer], setSide, { ariaLabel: `The side of “${answer}”` }),
      keyed(`${key} up`, Object.assign(up, { ariaLabel: `Move “${answer}” up`, disabled: at === 0 })));
  });
}

function drawColumnDetails(column, change, isOpen) {
  const set = (name) => (value) => change((one) => (one[name] = value));
  const [isText, isClosed] = [TEXT_ROLES.includes(column.role), column.role === "closed"];
  const isWorded = isClosed || ["sides", "open", "group"].includes(column.role);
  const codes = Array.isArray(column.code_frame) ? column.code_frame.join("\n") : "";
  const setCodes = (text) => set("code_frame")(text ? text.split("\n").map((line) => line.trim()).filter(Boolean) : null);
  const content = [
    isWorded && !column.box && field("The question in the report", textBox(`${column.column} wording`, column.wording, set("wording"), { placeholder: column.column })),
    isClosed && !column.box && drawAnswers(column, change),
    isText && typeof column.code_frame !== "string" &&
      field("Your own codes", textBox(`${column.column} codes`, codes, setCodes, { tag: "textarea", rows: 3 }), "One to a line. With none, argsift finds the points."),
  ].filter(Boolean);
  const summary = isText ? (isWorded ? "Wording and codes" : "Codes") : isClosed ? "Wording and answers" : "Wording";
  return content.length > 0 && Object.assign(element("details", "", element("summary", "", summary), content), { open: isOpen });
}

function drawColumn(column, { cells, roles }, isOpen) {
  // By name, since the plan is replaced whenever the server has completed it.
  const change = (alter) => changeChoices(() => alter(choices.plan.columns.find((one) => one.column === column.column)));
  const offered = Object.entries(roles).filter(([role]) => role === column.role ||
    !["empty", "document", ...(choices.topic ? ["sides", "open", "topic"] : []), !explainable(column).length && "explanation"].includes(role));
  const explained = explainable(column).map((one) => [one.column, startOf(one.column, 80)]);
  const isAnalysed = [...TEXT_ROLES, "closed", "group"].includes(column.role);
  return element("div", `planned ${isAnalysed ? "analysed" : ""}`,
    element("div", "",
      element("h2", "", own("", column.column)),
      element("ul", "", (cells[column.column] ?? []).map((cell) => element("li", "", own("", cell))))),
    element("div", "",
      dropDown(`${column.column} role`, offered.map(([role, name]) => [role, capitalised(name)]), column.role,
        (role) => change((one) => setRole(one, role)), { ariaLabel: `How “${column.column}” is taken` }),
      column.reason && element("p", "soft", capitalised(column.reason)),
      column.role === "explanation" && field("Of the answer to",
        dropDown(`${column.column} explains`, explained, column.explains, (header) => change((one) => (one.explains = header)))),
      column.role === "closed" && tickBox(`${column.column} group`, "Compare all results by it", column.group,
        (isOn) => change((one) => (one.group = isOn))),
      drawColumnDetails(column, change, isOpen)));
}

// Only rows that have changed are drawn again, and none that is being typed in.
function drawColumns(preview) {
  const list = byId("columns");
  const drawn = new Map([...list.children].map((row) => [row.header, row]));
  const columns = choices.plan?.columns ?? [];
  const others = columns.map((one) => [one.column, EXPLAINED_ROLES.includes(one.role)]);
  const rows = columns.map((column) => {
    const [old, shown] = [drawn.get(column.column), JSON.stringify([column, others, preview.cells[column.column], Boolean(choices.topic)])];
    if (old?.shown === shown || old?.querySelector("textarea:focus, input:not([type]):focus")) return old;
    return Object.assign(drawColumn(column, preview, Boolean(old?.querySelector("[open]"))), { header: column.column, shown });
  });
  keepingFocus(() => {
    for (const row of drawn.values()) if (!rows.includes(row)) row.remove();
    rows.forEach((row, at) => list.children[at] === row || list.insertBefore(row, list.children[at] ?? null));
  });
  byId("column-titles").hidden = !rows.length;
}
