// The comparison between groups.
const GROUPS_AT_FIRST = 25;
const GROUPS_PER_TABLE = { screen: 8, print: 6 }; // further groups get further tables
const POINTS_COMPARED = 8; // of each side, until all are asked for

function table(key, caption, headings, rows) {
  const head = element("tr", "", headings.map((text) => Object.assign(element("th", "", text), { scope: "col" })));
  const body = rows.map(({ className, name, cells }) =>
    element("tr", className, Object.assign(element("th", "", name), { scope: "row" }), cells));
  const grid = element("table", "", element("caption", "", caption), element("thead", "", head), element("tbody", "", body));
  return keyed(`table ${key}`, Object.assign(element("div", "scroll", grid), { tabIndex: 0 }));
}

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

function pointsTable(key, groups, entries, countsOf, isFirst) {
  const rows = entries.map((entry) => {
    const counts = countsOf(entry);
    const cells = groups.map((group) => {
      const count = counts.get(group.name) ?? 0;
      const cell = shareCell(count, group.base);
      const tint = Math.min(30, (60 * count) / group.base) / (group.isSmall ? 2 : 1);
      cell.style.background = `color-mix(in srgb, var(--side) ${tint}%, white)`;
      return cell;
    });
    const side = entry.stance !== "none" && element("span", "side-name", `${STANCE_NAMES[entry.stance]}: `);
    const isFine = !entry.children && !entry.standsAlone;
    const example = entry.children && !entries.includes(entry.children[0]) && element("span", "base soft", `Such as: ${entry.children[0].name}`);
    return { className: `${sideClass(entry.stance)} ${isFine ? "fine" : ""}`, name: [!isFine && side, entry.name, example], cells };
  });
  const headings = groups.map((group) => [groupName(group), element("span", "base", `of ${number(group.base)}`)]);
  const caption = `Points, as a share of each group's ${map.noun}s${isFirst ? "" : " (further groups)"}`;
  return table(`${key} ${groups[0].name}`, caption, ["Point", ...headings], rows);
}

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
  const perTable = GROUPS_PER_TABLE[printing ? "print" : "screen"];
  const width = Math.ceil(groups.length / Math.ceil(groups.length / perTable));
  const pointTables = [];
  for (let at = 0; at < groups.length && compared.length; at += width) {
    pointTables.push(pointsTable(key, groups.slice(at, at + width), compared, (entry) => selection.figures.pointByGroup(entry, place), at === 0));
  }
  const redrawWith = (name, value) => () => {
    remember(`${name} ${key}`, value);
    draw();
  };
  const groupsLeft = names.length - groups.length;
  return [
    selection.question.sides && positionsTable(key, column, groups),
    pointTables,
    groups.some((group) => group.isSmall) && element("p", "soft",
      `† A small base: fewer than ${plural(map.small_base, map.person_noun)}. Cite its counts, and not its shares.`),
    element("p", "more",
      compared.length < every.length && button("Compare every point", redrawWith("all points", true)),
      groupsLeft > 0 && button("Show more groups", redrawWith("groups", 4 * limit)),
      groupsLeft > 0 && element("span", "soft", `${plural(groupsLeft, "group")} not shown`)),
  ];
}

function drawGroups(selection, entries) {
  const hasFigures = selection.question.sides || entries.some((entry) => entry.count);
  if (!map.groups.length || !hasFigures || !selection.comments.length) return null;
  const comparisons = map.groups.map((column, place) => {
    const key = `question ${selection.question.place} group ${place}`;
    const content = () => compareGroups(key, selection, entries, place);
    return disclosure(printing ? `printed ${key}` : key, "part", `By ${column.name}`, content, printing || place === 0);
  });
  return element("div", "groups", heading(2, "", "Groups"), comparisons);
}
