// Links to a point or a comment: making them, following them, and saying when they lead nowhere.
let followed = null; // the key of a point that is drawn however far down its list it is

function copyableLink(key, changes) {
  const outcome = Object.assign(element("span"), { role: "status" });
  const node = keyed(`link ${key}`, Object.assign(element("a", "", "Link to this point"), { href: addressWith(changes) }));
  node.onclick = async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(unfolded, "", node.href);
    readView();
    try {
      await navigator.clipboard.writeText(node.href);
      outcome.textContent = "Copied.";
    } catch {
      outcome.textContent = "Copy it from the address bar.";
    }
  };
  return element("span", "own-link", outcome, " ", node);
}

const linkedComment = () => view.has("comment") && [...map.comments.values()].find((comment) => comment.key === view.get("comment"));

function linkedPoint() {
  if (view.has("point")) return map.points.get(Number(view.get("point")));
  return view.has("broad") && [...map.points.values()].find((point) => String(point.parent) === view.get("broad") && !point.hidden);
}

// Unfolds the lists that hold the point, and gives it the focus. Returns whether the filters leave it.
function focusPoint(point, key = pointKey(point)) {
  followed = pointKey(point);
  if (point.parent !== null) remember(broadKey(point), true);
  draw();
  // A broad point over one point alone is drawn as that point.
  const summary = withKey(key) ?? withKey(pointKey(point));
  summary?.focus({ preventScroll: true });
  summary?.scrollIntoView({ block: "nearest" });
  return Boolean(summary);
}

function revealPoint() {
  const point = linkedPoint();
  if (!point) return;
  const target = view.has("point") ? { point: point.cluster } : { broad: point.parent };
  const key = view.has("point") ? pointKey(point) : broadKey(point);
  remember(key, true);
  if (point.hidden) remember(`question ${point.question.place} hidden`, true);
  const isElsewhere = chosenQuestion() ? chosenQuestion() !== point.question : view.has("question") || point.question.place >= QUESTIONS_AT_FIRST;
  if (isElsewhere) go({ question: point.question.place + 1, ...target }, { replace: true });
  if (!focusPoint(point, key)) {
    go({ ...noFilters(), screen: null, ...target }, { replace: true });
    focusPoint(point, key);
  }
  document.activeElement.scrollIntoView({ block: "start" });
}

function reportDeadLink() {
  const missing = [
    view.has("comment") && !linkedComment() && `${map.noun}. It may have been excluded, erased or changed`,
    (view.has("point") || view.has("broad")) && !linkedPoint() && "point. It may have been merged or hidden",
    view.has("question") && view.get("question") !== CLOSED && !chosenQuestion() && "question. It may have been left out",
  ].find(Boolean);
  if (missing) fill(byId("dead-link"), remark({ text: `This map does not have the linked ${missing} since the link was made.`, warning: true }));
}
