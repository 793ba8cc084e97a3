// Shows the step that the server is at, so a reload or a restart comes back to the same one.
let beingMade = null; // the folder of the map whose run this page is watching
let polling;

const title = (text) => focusable("title", element("h1", "", text));

function say(text, { problem = false } = {}) {
  Object.assign(byId("message"), { textContent: text, className: problem ? "problem" : "" });
}

async function showStep() {
  clearTimeout(polling);
  const overview = await get("start");
  const { draft, progress } = overview;
  const isRunning = progress?.state === "running";
  const watched = beingMade;
  beingMade = isRunning ? draft.out : null;
  if (!isRunning || !watched) {
    fill(byId("step"), (isRunning ? drawProgress : draft ? drawPlan : drawHome)(overview));
    withKey("title").focus();
  }
  if (isRunning) {
    updateProgress(progress);
    polling = setTimeout(() => inTurn(showStep), POLL_MILLISECONDS);
  } else if (draft) await showPreview();
  else if (watched) return openMap(watched);
  say("");
}

// Once a map is open, the bare address shows that.
history.replaceState(null, "", `/start${location.search}`);
for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag);
inTurn(showStep);
