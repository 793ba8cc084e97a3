// The app's screens beside the map, and its start.
const EDITS_AT_FIRST = 50;
const EXPORTS = [
  ["docx", "Word report", "The findings for each question, with charts, points, quotes and the method."],
  ["xlsx", "Excel workbook", "Points, points by group, and respondents by point."],
  ["labels", "Labels (CSV)", "Your labels as a table to train on. It always holds the full text."],
];
let screenData = null; // what the server sent for a screen, and the `key` that it is good for
let forPublication = false;

function questionChoice(anyLabel) {
  if (map.questions.length < 2) return null;
  const options = map.questions.map((one) => new Option(one.topic, one.place + 1));
  const select = keyed("screen question", element("select", "", anyLabel && new Option(anyLabel, ""), options));
  select.value = chosenQuestion() ? view.get("question") : select.options[0].value;
  select.onchange = () => go({ question: select.value });
  return element("label", "", "Question ", select);
}

const historyScreen = {
  name: "History",
  load: () => get("history"),
  draw({ history: edits, excluded }) {
    const stale = state.edits?.not_applied ?? [];
    const list = (key, rows, drawRow) =>
      element("div", "log", inParts(key, rows, EDITS_AT_FIRST, (row) => focusable(`${key} ${row.comment ?? row.revision}`, element("div", "", drawRow(row)))));
    const time = (entry) => new Date(entry.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return [
      map.remarks.filter((one) => one.kind === "edits").map(remark),
      stale.length > 0 && [element("h3", "", "Edits that no longer apply"),
        list("stale", stale, (entry) => element("span", "", `${entry.description}: ${entry.reason}`))],
      excluded.length > 0 && [element("h3", "", `Excluded ${map.noun}s`), list("excluded", excluded, (row) => [
        element("span", "", own("", startOf(row.text, 200)), element("span", "soft", ` ${[row.id && `id ${row.id}`, row.reason].filter(Boolean).join(" · ")}`)),
        button("Include again", () => edit("include_comment", { comment: row.comment }))])],
      edits.length > 0 && [element("h3", "", "Edits, the latest first"), list("edits", [...edits].reverse(), (entry) => [
        element("span", "", entry.description, " ", entry.undone && tag("Undone")), element("span", "soft", time(entry))])],
    ];
  },
};

function download(format) {
  say("Writing the file…", { stays: true });
  inTurn(async () => {
    const response = await request(`export?format=${format}&publish=${forPublication && format !== "labels"}`);
    const [, name] = response.headers.get("content-disposition").match(/filename="(.*)"/);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(element("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const warnings = JSON.parse(response.headers.get("x-warnings"));
    say([`Downloaded ${name}.`, ...warnings].join(" "), { stays: warnings.length > 0 });
  });
}

const exportScreen = {
  name: "Export",
  load: async () => null,
  draw() {
    const box = Object.assign(element("input"), { type: "checkbox", checked: forPublication });
    box.onchange = () => (forPublication = box.checked);
    return [
      element("p", "soft", "Each has your edits, as does report.html in the map's folder."),
      element("label", "", box, " Make a copy fit to publish: no ids or full text, with e-mail addresses and phone numbers masked. Names may remain."),
      element("div", "log", EXPORTS.map(([format, name, holds]) =>
        element("div", "", element("span", "", holds), button(name, () => download(format))))),
    ];
  },
};

const SCREENS = new Map(Object.entries({ queue: queueScreen, sample: sampleScreen, history: historyScreen, export: exportScreen }));
const screenKey = () => [view.get("screen"), view.get("question"), state.revision].join(" ");

async function loadScreen() {
  const screen = SCREENS.get(view.get("screen"));
  const key = screenKey();
  if (!screen || screenData?.key === key) return;
  const data = await screen.load();
  if (key === screenKey()) screenData = { key, data };
}

drawScreen = () => {
  const screen = SCREENS.get(view.get("screen"));
  fill(byId("screens"), [[null, { name: "Map" }], ...SCREENS].map(([name, one]) => {
    const node = keyed(`screen ${name}`, link(one.name, { screen: name }, () => scrollTo(0, 0)));
    if (one === screen || (!screen && !name)) node.ariaCurrent = "page";
    return node;
  }));
  if (screen) ticked.clear();
  if (!byId("whole").open) fill(commentMessage);
  drawTicked();
  if (!screen) {
    fill(byId("screen"));
    return false;
  }
  const isLoaded = screenData?.key === screenKey();
  fill(byId("screen"), focusable("screen", element("h2", "", screen.name)), isLoaded && screen.draw(screenData.data));
  if (!isLoaded) {
    loadScreen().then(() => {
      draw();
      if (!document.activeElement.matches("select")) withKey("card")?.focus({ preventScroll: true });
    }, report);
  }
  return true;
};

inTurn(async () => {
  await loadMap();
  start();
  // The browser tried to restore the position before the map had arrived.
  if (unfolded.scroll) scrollTo(0, unfolded.scroll);
  let scrolling;
  addEventListener("scroll", () => {
    clearTimeout(scrolling);
    scrolling = setTimeout(() => remember("scroll", scrollY), TYPING_PAUSE);
  });
  addEventListener("keydown", onKey);
  document.addEventListener("visibilitychange", catchUp);
  byId("undo").onclick = () => edit("undo");
  byId("redo").onclick = () => edit("redo");
  byId("show-keys").onclick = () => byId("keys").showModal();
});
