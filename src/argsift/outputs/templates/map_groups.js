// The balance of the sides, and the comparison between groups.
const GROUPS_COMPARED = 12;
const POINTS_COMPARED = 8;

function balanceBar(balance) {
  const bar = element("div", "balance");
  bar.setAttribute("aria-hidden", "true");
  for (const leaning of Object.keys(LEANINGS)) {
    if (balance[leaning]) bar.appendChild(element("span", leaning)).style.flex = balance[leaning];
  }
  return bar;
}

function table(headings, rows) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  const body = rows.map(({ className, name, cells }) => {
    const heading = Object.assign(element("th", "", name), { scope: "row" });
    return element("tr", className, heading, ...cells);
  });
  const grid = element("table", "", element("thead", "", head), element("tbody", "", ...body));
  return Object.assign(element("div", "scroll", grid), { tabIndex: 0 });
}

function compareGroups(topic, level) {
  const members = data.groups.map(() => []);
  for (const sentence of topic.sentences) members[groupOf(sentence)].push(sentence);
  const all = members
    .map((sentences, index) => ({ index, name: data.groups[index], ...balanceOf(sentences) }))
    .filter((group) => group.total)
    .sort((one, other) => other.total - one.total);
  const groups = all.slice(0, GROUPS_COMPARED);

  const balances = groups.map((group) => ({
    name: group.name,
    cells: [
      number(group.total),
      ...Object.keys(LEANINGS).map((leaning) => percent(group[leaning], group.total)),
      balanceBar(group),
    ].map((content) => element("td", "", content)),
  }));
  const { points } = pointsOf(topic, level, () => true);
  const shares = ["pro", "con"]
    .flatMap((side) => points.filter((point) => point.stance === side).slice(0, POINTS_COMPARED))
    .map((point) => ({
      className: point.stance,
      name: `${point.stance === "pro" ? "For" : "Against"}: ${point.name}`,
      cells: groups.map((group) => {
        const count = countComments(point.sentences.filter((at) => groupOf(at) === group.index));
        const cell = element("td", "", `${percent(count, group.total)} (${number(count)})`);
        const tint = Math.min(45, (120 * count) / group.total);
        cell.style.background = `color-mix(in srgb, var(--side) ${tint}%, white)`;
        return cell;
      }),
    }));
  const leftOut = `These are the ${GROUPS_COMPARED} largest of ${number(all.length)} groups.`;
  return [
    element("p", "soft", all.length > groups.length ? leftOut : ""),
    table(["Group", "Comments", ...Object.values(LEANINGS), "Balance"], balances),
    element("h3", "", "The largest points, as a share of each group's comments"),
    table(["Point", ...groups.map((group) => group.name)], shares),
  ];
}
