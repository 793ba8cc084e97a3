// Sending edits. The page shows one only once the server has saved it.
const MESSAGE_SECONDS = 6;
let state = { revision: 0 };
let messageTimer;
// A dialog covers the page's own messages.
const [commentMessage, promptMessage] = [0, 1].map(() => Object.assign(element("div", "soft"), { role: "status" }));

// A problem stays until the next message.
function say(text, { problem = false, stays = problem } = {}) {
  clearTimeout(messageTimer);
  Object.assign(byId("message"), { textContent: text, className: problem ? "problem" : "" });
  fill(commentMessage, byId("whole").open && remark({ text, warning: problem }));
  if (problem && byId("prompt").open) fill(promptMessage, remark({ text, warning: true }));
  if (!stays) messageTimer = setTimeout(() => say("", { stays: true }), 1000 * MESSAGE_SECONDS);
}

function takeIn({ map: data, ...rest }) {
  state = rest;
  opening = state.opening;
  absorb(data);
}

async function loadMap() {
  const answer = await get("map");
  map.comments.clear();
  ticked.clear();
  takeIn(answer);
}

let reloads = 0;
async function reload() {
  await loadMap();
  reloads += 1;
  outdatePrompt();
  await redraw();
}

async function redraw() {
  await loadScreen();
  draw();
}

async function send(wanted, isFromPrompt) {
  try {
    takeIn(await (await request("edits", { revision: state.revision, edit: wanted })).json());
  } catch (problem) {
    if (problem.status !== 409) throw problem;
    await reload();
    if (isFromPrompt) return false;
    throw new Refusal("Not saved: the map was changed in another tab. This one is now up to date, so try again.");
  }
  if (wanted.action.startsWith("erase")) await loadMap();
  if (wanted.quotes || REPEATABLE.includes(wanted.action)) ticked.clear();
  if (isFromPrompt) byId("prompt").close();
  await redraw();
  say(`Saved: ${state.done}`);
  return true;
}

const REPEATABLE = ["undo", "redo"];
const waiting = new Set();

// Resolves to true if the edit was saved. One that is already on its way is not sent again.
async function edit(action, details = {}) {
  const wanted = { action, ...details };
  const text = JSON.stringify(wanted);
  if (waiting.has(text) && !REPEATABLE.includes(action)) return false;
  const [reloadsWhenAsked, isFromPrompt] = [reloads, byId("prompt").open];
  waiting.add(text);
  try {
    return await inTurn(() => reloads === reloadsWhenAsked && send(wanted, isFromPrompt));
  } finally {
    waiting.delete(text);
  }
}

function catchUp() {
  if (document.hidden) return;
  inTurn(async () => {
    if ((await get("state")).revision === state.revision) return;
    await reload();
    say("Brought up to date with the edits of another tab.");
  });
}
