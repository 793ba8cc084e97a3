// The third step: the run, which goes on without this page.
const POLL_MILLISECONDS = 500;

function drawProgress({ draft }) {
  const cancel = () => inTurn(async () => {
    await request("draft/run", undefined, "DELETE");
    await showStep();
  });
  return element("div", "narrow",
    title(draft.adds_to ? "Adding late responses" : "Making the map"),
    element("p", "soft", own("", startOf(draft.files.join(", "), 300))),
    element("label", "field", Object.assign(element("span"), { id: "stage" }), Object.assign(element("progress"), { max: 100 })),
    element("p", "soft", "Each question has a few such steps, and the first run also fetches the models. You can close this page and come back."),
    element("p", "buttons", button("Cancel", cancel)));
}

function updateProgress({ step, percent: done, counts }) {
  byId("stage").textContent = [step || "Reading the file and loading the models", counts.replace("/", " of ")].filter(Boolean).join(": ");
  const bar = document.querySelector("progress");
  if (done === null || done === 100) bar.removeAttribute("value");
  else bar.value = done;
}
