// "Export": the downloads. A copy to publish first shows every word of the respondents that it holds.
const EXPORTS = [
  ["docx", "Word report", "The findings for each question, with charts, points, quotes and the method."],
  ["xlsx", "Excel workbook", "Points, points by group, and respondents by point."],
  ["labels", "Labels (CSV)", "Your labels as a table to train on. It holds the full text."],
];
const ITEM_NAMES = { quote: "Quote", name: "Name of a point", letter: "Form letter", label: "Label", writing: "Introduction or commentary" };
let wordTemplate = null;
let onlyMasked = false;

function download(format) {
  say("Writing the file…", { stays: true });
  inTurn(async () => {
    const response = await request(`export?format=${format}&publish=${state.publish}`, (format === "docx" && wordTemplate) || undefined);
    const [, name] = response.headers.get("content-disposition").match(/filename="(.*)"/);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(element("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const warnings = JSON.parse(response.headers.get("x-warnings"));
    say([`Downloaded ${name}.`, ...warnings].join(" "), { stays: warnings.length > 0 });
  });
}

function drawDownloads() {
  const useTemplate = (file) => {
    wordTemplate = file;
    draw();
  };
  return [
    element("div", "log", EXPORTS.filter(([format]) => format !== "labels" || !state.publish).map(([format, name, holds]) =>
      element("div", "", element("span", "", holds), keyed(`download ${format}`, button(name, () => download(format)))))),
    element("p", "buttons soft", wordTemplate
      ? [`The Word report takes the styles of ${wordTemplate.name}.`, keyed("template", button("Use argsift's own", () => useTemplate(null)))]
      : ["Your organisation's styles:", filePicker("template", "Choose a Word template", ([file]) => useTemplate(file), { accept: ".docx" })]),
  ];
}

// The server counts in characters, and a JavaScript string in halves of an emoji.
function withMasks(key, { text, masks, quote }) {
  const characters = [...text];
  const part = (start, end) => characters.slice(start, end).join("");
  const pieces = masks.map(({ start, end, label }, at) => {
    const words = part(start, end);
    const unmask = button([element("s", "", words), ` ${label}`], () => edit("mask_words", { words, masked: false, quote }), "mask");
    return [part(masks[at - 1]?.end ?? 0, start), keyed(`${key} mask ${start}`, Object.assign(unmask, { title: "Publish these words", ariaLabel: `Unmask “${words}”, masked as ${label}` }))];
  });
  return own("words said", pieces, part(masks.at(-1)?.end ?? 0));
}

function askMask({ text, quote }) {
  const selected = getSelection().toString().trim();
  const words = Object.assign(element("input"), { required: true, value: text.includes(selected) ? selected : "" });
  let isEverywhere = true;
  const save = () => (text.toLowerCase().includes(words.value.trim().toLowerCase())
    ? edit("mask_words", { words: words.value.trim(), masked: true, quote: isEverywhere ? null : quote })
    : say("This text does not have those words.", { problem: true }));
  ask("Mask words", [
    element("p", "full-text", own("", text)),
    answerField("The words", words),
    quote !== null && tickBox("everywhere", "Wherever they stand in the report", true, (isOn) => (isEverywhere = isOn)),
  ], save, { submit: "Mask" });
}

function drawItem(item, at) {
  const key = `item ${item.kind} ${item.quote ?? at}`;
  const drop = () => edit("drop_quotes", { quotes: [item.quote], dropped: !item.dropped });
  const about = [ITEM_NAMES[item.kind], item.kind === "quote" && item.point && `under “${startOf(item.point, 70)}”`].filter(Boolean).join(" ");
  return focusable(key, element("div", `item is-${item.kind} ${item.dropped ? "dropped" : ""}`,
    element("div", "", item.dropped ? own("words", item.text) : withMasks(key, item), element("span", "soft", about, " ", item.dropped && tag("Dropped"))),
    element("p", "tools",
      !item.dropped && keyed(`${key} mask`, button("Mask words…", () => askMask(item))),
      item.quote !== null && keyed(`${key} drop`, button(item.dropped ? "Put back" : "Drop", drop)))));
}

function drawPublication(items) {
  const kept = items.filter((item) => !item.dropped);
  const masked = kept.filter((item) => item.masks.length);
  const narrow = (isOn) => {
    onlyMasked = isOn;
    draw();
  };
  const titleOf = (topic) => map.questions.find((one) => one.topic === topic)?.title ?? "Headings, answers and groups";
  const listed = (onlyMasked ? masked : items).toSorted((one, other) => (one.topic === null) - (other.topic === null));
  return [
    element("h3", "", "What will be published"),
    element("p", "", `${plural(kept.length, "text")}, ${number(masked.length)} with masks. The model that finds names misses some, so read them all.`),
    element("p", "soft", "Click a mask to lift it. A dropped quote is replaced by the next best, and its writer still counts."),
    tickBox("only masked", "Show only those with masks", onlyMasked, narrow),
    [...groupedBy(listed, (item) => item.topic)].map(([topic, own]) =>
      [element("h4", "", titleOf(topic)), element("div", "log", own.map((item) => drawItem(item, items.indexOf(item))))]),
    element("h3", "", "Download the copy to publish"),
  ];
}

const exportScreen = {
  name: "Export",
  // The choice must stay within reach even if the model cannot be had.
  load: async () => (state.publish ? get("publication").catch((problem) => ({ problem: problem.message })) : null),
  draw(items) {
    const choose = async (publish) => {
      if (publish) say("Looking for names and addresses. The first time, this fetches a model.", { stays: true });
      if (!(await edit("set_publishing", { publish }))) draw();
    };
    return [
      element("p", "soft", "Each has your edits, as does report.html in the map's folder."),
      tickBox("publish", "Make a copy fit to publish: no ids, full text or small groups, and with names, addresses and contact details masked", state.publish, choose),
      items?.problem ? remark({ text: items.problem, warning: true }) : [items && drawPublication(items), drawDownloads()],
    ];
  },
};
