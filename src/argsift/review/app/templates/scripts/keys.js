// The keyboard: moving between points and quotes, and running the commands of the one in focus.
const STOPS = "summary, blockquote[tabindex], .card";

function stops() {
  const scope = byId("whole").open ? byId("whole") : document.querySelector("main");
  return [...scope.querySelectorAll(`${STOPS}, .more button:first-child`)].filter(isDisplayed);
}

function step(direction) {
  const all = stops();
  const current = all.includes(document.activeElement) ? document.activeElement : document.activeElement.closest(STOPS);
  const from = current ?? document.activeElement;
  const inSight = (node) => node.getBoundingClientRect().top > byId("bar").offsetHeight;
  const following = (node) => (from === document.body ? inSight(node) : from.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
  const next = direction > 0 ? all.find(following) : all.findLast((node) => node !== current && !following(node));
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

function commandsInFocus(target) {
  const holder = target.closest("blockquote, .point, .card");
  const ownCommands = holder?.entry ? pointCommands(holder.entry) : (holder?.commands ?? []);
  if (byId("whole").open) return [...ownCommands, ...commentCommands(linkedComment())];
  if (view.has("screen")) return document.querySelector(".card")?.commands ?? [];
  const question = target.closest(".question")?.question ?? chosenQuestion() ?? map.questions[0];
  return [
    ...tickedCommands(),
    ...ownCommands,
    question && { key: "n", run: () => addPoint(question) },
    { key: "/", run: () => byId("search").focus() },
    ticked.size > 0 && { key: "escape", run: untickAll },
  ];
}

function onKey(event) {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (event.repeat && key === "enter" && target.matches("button")) event.preventDefault();
  if (byId("prompt").open || byId("keys").open || event.altKey) return;
  if (target.matches("select, textarea, input:not([type=checkbox], [type=radio])")) {
    if (target.id === "search" && key === "arrowdown") step(1);
    return;
  }
  const undo = () => edit(event.shiftKey ? "redo" : "undo");
  const withControl = event.ctrlKey || event.metaKey;
  // Buttons, links and summaries keep their own use of these two.
  const isTaken = ["enter", " "].includes(key) && target.matches("a, button, summary, input");
  if (isTaken || (!withControl && !byId("use-keys").checked)) return;
  const commands = withControl ? [{ key: "z", run: undo }, { key: "y", run: () => edit("redo") }] : [
    { key: "j", run: () => step(1), repeats: true },
    { key: "k", run: () => step(-1), repeats: true },
    { key: "u", run: undo },
    { key: "?", run: () => byId("keys").showModal() },
    ...commandsInFocus(target),
  ];
  const command = commands.find((one) => one && one.key === key);
  if (!command) return;
  event.preventDefault();
  // A key that is held down must not label one comment after another.
  if (command.repeats || !event.repeat) command.run();
}
