// The first step: choose or drop a file, or go back to a map.
function sendFiles(files, addsTo = null) {
  say(`Reading ${files.map((file) => file.name).join(", ")}…`);
  inTurn(async () => {
    await request("draft", { files: files.map(({ name, size }) => ({ name, size })), adds_to: addsTo });
    for (const file of files) await request(`draft/files/${encodeURIComponent(file.name)}`, file, "PUT");
    await showStep();
  });
}

async function openMap(folder) {
  say("Opening the map…");
  await request("open", { folder });
  location.assign(`/${location.search}`);
}

function drawRecent({ folder, name, questions, changed, takes_late_responses: takesMore }) {
  const about = startOf(questions[0] ?? "", 120) + (questions.length > 1 ? " and other questions" : "");
  const when = new Date(1000 * changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const node = element("div", "recent",
    element("div", "", element("p", "", element("b", "", name), " ", own("", about)), element("p", "soft", `${when} · ${folder}`)),
    element("p", "buttons",
      button("Open", () => inTurn(() => openMap(folder))),
      takesMore && filePicker(`late ${folder}`, "Add late responses", (files) => sendFiles(files, folder), { multiple: true })));
  return Object.assign(node, { role: "group", ariaLabel: name });
}

function drawHome({ recent }) {
  return [
    title("Map a survey or a consultation"),
    element("p", "", "argsift counts the closed questions, and finds the points that people make in their own words."),
    element("div", "drop",
      filePicker("choose", "Choose a file", sendFiles, { multiple: true, className: "primary" }),
      element("p", "", "or drop it here"),
      element("p", "soft", "An export as it is, in Excel, CSV or JSON. Letters in Word, PDF or plain text work too.")),
    recent.length > 0 && [element("h2", "", "Recent maps"), recent.map(drawRecent)],
  ];
}

// Anywhere else, a browser would leave the page to show the dropped file.
function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop" && document.querySelector(".drop")) sendFiles([...event.dataTransfer.files]);
}
