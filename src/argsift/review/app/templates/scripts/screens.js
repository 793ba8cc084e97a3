// The app's screens beside the map, and its start.
const EDITS_AT_FIRST = 50;
let screenData = null; // what the server sent for a screen, and the `key` that it is good for

function questionChoice(anyLabel) {
  if (map.questions.length < 2) return null;
  const options = map.questions.map((one) => new Option(one.title, one.place + 1));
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
      element("p", "tools", keyed("erase respondent", button("Erase a respondent…", eraseRespondent))),
      stale.length > 0 && [element("h3", "", "Edits that no longer apply"),
        list("stale", stale, (entry) => element("span", "", `${entry.description}: ${entry.reason}`))],
      excluded.length > 0 && [element("h3", "", `Excluded ${map.noun}s`), list("excluded", excluded, (row) => [
        element("span", "", own("", startOf(row.text, 200)), element("span", "soft", ` ${[row.id && `id ${row.id}`, row.reason].filter(Boolean).join(" · ")}`)),
        element("span", "tools", button("Include again", () => edit("include_comment", { comment: row.comment })),
          eraseButton({ number: row.comment, person: row.person }, row.id ? `id ${row.id}` : `this ${map.noun}`))])],
      edits.length > 0 && [element("h3", "", "Edits, the latest first"), list("edits", [...edits].reverse(), (entry) => [
        element("span", "", entry.description, " ", entry.undone && tag("Undone")), element("span", "soft", time(entry))])],
    ];
  },
};

const SCREENS = new Map(Object.entries({ queue: queueScreen, sample: sampleScreen, write: writingScreen, history: historyScreen, export: exportScreen }));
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
  fill(byId("screen"), focusable("screen", element("h2", "", screen.name)), isLoaded ? screen.draw(screenData.data) : element("p", "soft", "Loading…"));
  if (!isLoaded) {
    loadScreen().then(() => {
      draw();
      if (!document.activeElement.matches("select")) withKey("card")?.focus({ preventScroll: true });
    }, report);
  }
  return true;
};

byId("all-maps").href = `/start${location.search}`;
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
