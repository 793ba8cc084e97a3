// Draws the page, and again whenever a control changes.
const POINTS_AT_A_TIME = 15;
const byId = (id) => document.getElementById(id);
const currentTopic = () => data.topics[byId("topic").selectedIndex];
const currentLevel = () => currentTopic().levels.at(-1 - byId("detail").valueAsNumber);

function drawPoint(point, longest, total) {
  const bar = element("span", "bar");
  bar.style.width = `${(100 * point.comments) / longest}%`;
  const count = `${plural(point.comments, data.noun)} (${percent(point.comments, total)})`;
  const heading = [
    element("span", "name", point.name),
    element("span", "measure", bar, element("span", "", count)),
    element("span", "soft", point.key_phrases.replaceAll("; ", " · ")),
  ];
  return withQuotes("", heading, point.sentences);
}

function drawRest(parent, title, sentences) {
  if (!sentences.length) return;
  const heading = [element("span", "name", `${title} (${number(sentences.length)})`)];
  parent.append(withQuotes("rest", heading, sentences));
}

function drawPoints() {
  const topic = currentTopic();
  const group = byId("group").selectedIndex - 1;
  const query = byId("search").value.trim();
  const inGroup = (sentence) => group < 0 || groupOf(sentence) === group;
  const matches = searchFor(query);
  const balance = drawBalance(topic.sentences.filter(inGroup), data.groups[group]);
  const { points, rest } = pointsOf(topic, currentLevel(), (at) => inGroup(at) && matches(at));

  // A listed key point that nobody makes is a finding; one that a filter empties is not.
  const shown = query || group >= 0 ? points.filter((point) => point.comments) : points;
  const longest = Math.max(1, points[0]?.comments ?? 0);
  for (const side of ["pro", "con"]) {
    const own = shown.filter((point) => point.stance === side);
    const empty = rest[side].length ? "No point is made here more than once." : "No arguments found.";
    byId(side).replaceChildren(own.length ? "" : element("p", "soft", empty));
    appendInParts(byId(side), own, POINTS_AT_A_TIME, (point) => drawPoint(point, longest, balance.total));
    drawRest(byId(side), "Arguments that joined no point", rest[side]);
  }
  byId("none").replaceChildren();
  drawRest(byId("none"), "Text that makes no argument on this topic", rest.none);

  const covered = points.reduce((sum, point) => sum + point.sentences.length, 0);
  const all = covered + rest.pro.length + rest.con.length;
  byId("coverage").textContent =
    (query ? `Only text that matches “${query}”. ` : "") +
    `${number(covered)} of ${plural(all, "argument")} (${percent(covered, all)}) ` +
    `fall into ${plural(shown.length, "point")}.`;
}

function drawBalance(sentences, groupName) {
  const balance = balanceOf(sentences);
  const doubts = sentences.filter(isDoubtful).length;
  const arguing = balance.total - balance.none;
  byId("overview").textContent =
    (groupName ? `${groupName} only. ` : "") +
    `Arguments were found in ${number(arguing)} of ${plural(balance.total, data.noun)}.` +
    (doubts ? ` The side of ${plural(doubts, "argument")} is uncertain; their quotes are marked.` : "");
  const legend = Object.entries(LEANINGS).map(([leaning, words]) =>
    element("li", leaning, element("b", "", percent(balance[leaning], balance.total)),
      ` ${words} (${number(balance[leaning])})`));
  byId("balance").replaceChildren(balanceBar(balance), element("ul", "legend", ...legend));
  return balance;
}

function drawLevel() {
  drawPoints();
  byId("groups").hidden = !data.groups.length;
  if (data.groups.length) byId("group-tables").replaceChildren(...compareGroups(currentTopic(), currentLevel()));
}

function drawTopic() {
  const { name, levels, main } = currentTopic();
  byId("title").textContent = name;
  byId("detail-control").hidden = levels.length < 2;
  byId("detail").max = levels.length - 1;
  byId("detail").value = levels.length - 1 - main;
  drawLevel();
}

let typing;
byId("search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(drawPoints, 150);
};
byId("group").onchange = drawPoints;
byId("detail").oninput = drawLevel;
byId("topic").onchange = drawTopic;
byId("map").hidden = false;
drawTopic();
