// The comparison between groups.
const GROUPS_AT_FIRST = 25;
const GROUPS_PER_TABLE = { screen: 8, print: 6 };
const POINTS_COMPARED = 8; // of each side, until all are asked for

function table(key, caption, headings, rows) {
  const head = element("tr", "", headings.map((text) => Object.assign(element("th", "", text), { scope: "col" })));
  const body = rows.map(({ className, name, cells }) =>
    element("tr", className, Object.assign(element("th", "", name), { scope: "row" }), cells));
  const grid = element("table", "", element("caption", "", caption), element("thead", "", head), element("tbody", "", body));
  return keyed(`table ${key}`, Object.assign(element("div", "scroll", grid), { tabIndex: 0 }));
}

const comparisonTitle = ({ name }) => (name.includes(" ") ? `By “${name}”` : `By ${name}`);
const groupName = (group) => (group.isSmall ? `${group.name}\u00a0†` : group.name);
const shareCell = (count, base) =>
  element("td", count ? "" : "zero", percent(count, base), " ", element("span", "soft", `(${number(count)})`));

function positionsTable(key, column, groups) {
  const rows = groups.map((group) => ({
    className: group.isSmall ? "small" : "",
    name: groupName(group),
    cells: [
      element("td", "", number(group.tally.people)),
      POSITIONS.map((position) => shareCell(group.tally.counts[position], group.tally.people)),
      element("td", "drawn", balanceBar(group.tally)),
    ],
  }));
  const names = POSITIONS.map((position) => map.position_names[position]);
  return table(`${key} positions`, "Positions", [column.name, capitalised(`${map.person_noun}s`), ...names, "Balance"], rows);
}

// Each row has a `name`, and gives its `countIn` a group. Further groups get further tables.
function sharesByGroup(key, caption, corner, rows, groups) {
  const width = Math.ceil(groups.length / Math.ceil(groups.length / GROUPS_PER_TABLE[printing ? "print" : "screen"]));
  const tinted = (count, group) => {
    const cell = shareCell(count, group.base);
    const tint = Math.min(30, (60 * count) / (group.base || 1)) / (group.isSmall ? 2 : 1);
    cell.style.background = `color-mix(in srgb, var(--side) ${tint}%, white)`;
    return cell;
  };
  const tables = [];
  for (let at = 0; at < groups.length && rows.length; at += width) {
    const some = groups.slice(at, at + width);
    const headings = some.map((group) => [groupName(group), element("span", "base", `of ${number(group.base)}`)]);
    // A node can stand in only one table.
    const named = (row) => element("span", "", row.name).cloneNode(true);
    const body = rows.map((row) => ({ ...row, name: named(row), cells: some.map((group) => tinted(row.countIn(group), group)) }));
    tables.push(table(`${key} ${at}`, caption + (at ? " (further groups)" : ""), [corner, ...headings], body));
  }
  return tables;
}

function pointRows(entries, countsOf) {
  return entries.map((entry) => {
    const counts = countsOf(entry);
    const isFine = !entry.children && !entry.standsAlone;
    const side = entry.stance !== "none" && !isFine && element("span", "side-name", `${STANCE_NAMES[entry.stance]}: `);
    const example = entry.children && !entries.includes(entry.children[0]) && element("span", "base soft", `Such as: ${entry.children[0].name}`);
    const name = element("span", "", side, entry.name, example);
    return { className: `${sideClass(entry.stance)} ${isFine ? "fine" : ""}`, name, countIn: (group) => counts.get(group.name) ?? 0 };
  });
}

const smallBaseNote = () => element("p", "soft",
  `† A small base: fewer than ${plural(map.small_base, map.person_noun)}. Cite its counts, and not its shares.`);

function compareGroups(key, selection, entries, place) {
  const column = map.groups[place];
  const members = selection.figures.groups(place);
  const names = column.values.filter((name) => members.has(name));
  const limit = unfolded[`groups ${key}`] ?? GROUPS_AT_FIRST;
  const groups = names.slice(0, printing ? Math.max(limit, 10 * GROUPS_AT_FIRST) : limit).map((name) => {
    const { base, positions } = members.get(name);
    return { name, base, tally: positions, isSmall: positions.people < map.small_base };
  });

  const made = entries.filter((entry) => entry.count && !entry.hidden && !entry.candidate);
  const wantsAll = unfolded[`all points ${key}`];
  const most = POINTS_COMPARED * (selection.question.sides ? 1 : 2);
  const bySide = ["pro", "con", "none"].map((side) => made.filter((entry) => entry.stance === side));
  const every = bySide.flat().flatMap((entry) => [entry, ...(entry.children ?? [])]);
  const compared = wantsAll ? every : bySide.flatMap((listed) => listed.slice(0, most));
  const rows = pointRows(compared, (entry) => selection.figures.pointByGroup(entry, place));
  const writers = groups.filter((group) => group.base).map((group) => ({ ...group, isSmall: group.isSmall || group.base < map.small_base }));
  const redrawWith = (name, value) => () => {
    remember(`${name} ${key}`, value);
    draw();
  };
  const groupsLeft = names.length - groups.length;
  return [
    selection.question.sides && positionsTable(key, column, groups.filter((group) => group.tally.people)),
    sharesByGroup(key, `Points, as a share of each group's ${map.noun}s`, "Point", rows, writers),
    [...groups, ...writers].some((group) => group.isSmall) && smallBaseNote(),
    element("p", "more",
      compared.length < every.length && button("Compare every point", redrawWith("all points", true)),
      groupsLeft > 0 && button("Show more groups", redrawWith("groups", 4 * limit)),
      groupsLeft > 0 && element("span", "soft", `${plural(groupsLeft, "group")} not shown`)),
  ];
}

function drawGroups(selection, entries) {
  const hasFigures = selection.question.sides || entries.some((entry) => entry.count);
  if (!map.groups.length || !hasFigures || !selection.comments.length) return null;
  // Reasons are listed first by the answer that they explain.
  const explained = closedOf(selection.question).find((closed) => closed.group)?.group;
  const first = Math.max(0, map.groups.findIndex((column) => column.column === explained));
  const comparisons = map.groups.map((column, place) => {
    const key = `question ${selection.question.place} group ${place}`;
    const content = () => compareGroups(key, selection, entries, place);
    return disclosure(printing ? `printed ${key}` : key, "part", comparisonTitle(column), content, printing || place === first);
  });
  return element("div", "groups", heading(2, "", "Groups"), comparisons.splice(first, 1), comparisons);
}
