// The lists of points: for and against side by side, or an open question's themes.
const POINTS_AT_FIRST = 10;
const POINTS_PREVIEWED = 2; // under a folded broad point, whose heading alone says little
const pointKey = (point) => `point ${point.cluster}`;
const broadKey = (point) => `broad ${point.question.place} ${point.stance} ${point.parent}`;

function pointSummary(entry, scale) {
  const alone = entry.standsAlone && entry.parent_name && `Under “${entry.parent_name}”`;
  const check = entry.question.checked?.points?.find((one) => one.cluster === entry.cluster)?.precision;
  const withdrawn = entry.question.checked?.withdrawn?.some((one) => one.cluster === entry.cluster);
  const details = [
    alone,
    entry.children ? plural(entry.children.length, "point") : entry.key_phrases?.replaceAll("; ", ", "),
    entry.withoutCampaigns < entry.count && `${number(entry.withoutCampaigns)} without form letters`,
    entry.uncertain && `${number(entry.uncertain)} uncertain`,
    check && `checked: ${range(check)} fit`,
    withdrawn && "changed since it was checked",
  ];
  const drawn = element("span", "track", bar("", entry.count, entry.uncertain, scale.longest));
  drawn.setAttribute("aria-hidden", "true");
  return [
    own("name", entry.name),
    element("span", "count", element("b", "", number(entry.count)),
      element("span", "unseen", ` ${map.noun}${entry.count === 1 ? "" : "s"},`), " ",
      element("span", "share", percent(entry.count, scale.base))),
    drawn,
    entry.children && element("span", "preview", entry.children.slice(0, POINTS_PREVIEWED).map((child) => own("", child.name))),
    element("span", "details", details.filter(Boolean).join(" · ")),
  ];
}

// Commentary and pinned quotes show without opening anything.
function shownFolded(entry) {
  const pinned = entry.sentences.filter((sentence) => sentence.pinned);
  const quotes = pinned.map((sentence) => element("blockquote", "", own("words", said(sentence)),
    element("footer", "", citation(sentence.comment, `pinned ${entry.cluster ?? ""} ${sentence.number}`))));
  return (quotes.length > 0 || entry.commentary) && element("div", "pinned", written(entry.commentary), quotes);
}

function drawPoint(point, scale) {
  const key = pointKey(point);
  const details = disclosure(key, "", pointSummary(point, scale), () => [
    element("p", "tools", extras.point(point), copyableLink(key, { point: point.cluster })),
    written(point.commentary),
    point.count ? pointQuotes(key, point) : element("p", "soft", "Nobody makes this point."),
  ]);
  return Object.assign(element("div", "point", details, shownFolded(point)), { entry: point });
}

function drawEntry(entry, scale) {
  if (!entry.children) return drawPoint(entry, scale);
  const key = broadKey(entry);
  const summary = pointSummary(entry, scale);
  const content = () => [
    element("p", "tools", extras.broadPoint(entry), copyableLink(key, { broad: entry.parent })),
    written(entry.commentary),
    pointList(key, entry.children, scale),
    disclosure(`${key} all`, "rest", `All its quotes (${plural(entry.count, map.noun)})`, () => pointQuotes(`${key} quotes`, entry)),
  ];
  const details = printing ? disclosure(`printed ${key}`, "", summary, content, true) : disclosure(key, "", summary, content);
  return Object.assign(element("div", "point broad", details, shownFolded(entry)), { entry });
}

function pointList(key, entries, scale) {
  const isFollowed = (entry) => pointKey(entry) === followed || entry.children?.some(isFollowed);
  const first = printing ? Infinity : Math.max(POINTS_AT_FIRST, entries.findIndex(isFollowed) + 1);
  return inParts(key, entries, first, (entry) => drawEntry(entry, scale));
}

function drawRest(key, title, sentences) {
  if (!sentences.length) return null;
  const count = plural(commentsOf(sentences).size, map.noun);
  return disclosure(key, "rest", `${title} (${count})`, () => quoteList(key, sentences));
}

function drawSides(key, entries, scale, unplaced) {
  const columns = ["pro", "con"].map((side) => {
    const listed = entries.filter((entry) => entry.stance === side);
    const rest = unplaced.filter((sentence) => sentence.stance === side);
    const none = isFiltered() ? "No point here matches." : rest.length ? "No point is made more than once." : "No arguments found.";
    return element("div", `column ${side}`,
      heading(3, "side", STANCE_NAMES[side]),
      listed.length ? pointList(`${key} ${side}`, listed, scale) : element("p", "soft", none),
      drawRest(`${key} rest ${side}`, "Arguments in no point", rest));
  });
  return element("div", "sides", columns);
}

function drawLists(key, question, entries, scale, unplaced) {
  const themes = entries.filter((entry) => !question.sides || entry.stance === "none");
  return [
    question.sides && drawSides(key, entries, scale, unplaced),
    themes.length > 0 && element("div", "column theme",
      question.sides && heading(3, "side", "On neither side"),
      pointList(`${key} themes`, themes, scale)),
  ];
}

function drawPoints(selection, entries) {
  const { question, sentences, figures } = selection;
  const key = `question ${question.place}`;
  const shown = entries.filter((entry) => !entry.hidden);
  const hidden = entries.filter((entry) => entry.hidden);
  const listed = shown.filter((entry) => !entry.candidate);
  const candidates = shown.filter((entry) => entry.candidate);
  const scale = { base: figures.base, longest: entries[0]?.count };
  const unplaced = sentences.filter((sentence) => !isInPoint(sentence));
  const paler = shown.some((entry) => entry.uncertain) ? " Paler: the side is uncertain." : "";
  return element("div", "points",
    element("div", "part-top", focusable(`${key} points`, heading(2, "", question.sides ? "Points made" : "Themes")), extras.question(question)),
    element("p", "soft", `How many of the ${plural(figures.base, map.noun)} make each. One ${map.noun} can make several.${paler}`),
    drawLists(key, question, listed, scale, unplaced),
    !question.sides && !listed.length && element("p", "soft", isFiltered(question) ? "No theme matches." : "No theme comes up more than once."),
    element("div", "none",
      drawRest(`${key} rest none`, question.sides ? "Text that makes no argument" : "Text in no theme",
        unplaced.filter((sentence) => !question.sides || sentence.stance === "none")),
      hidden.length > 0 && disclosure(`${key} hidden`, "rest", `Hidden from the report (${plural(hidden.length, "point")})`,
        () => hidden.map((point) => element("div", sideClass(point.stance), drawPoint(point, scale))))),
    candidates.length > 0 && element("div", "candidates",
      heading(2, "", "Candidates for new points"),
      element("p", "soft", "These fit none of the points above, and were grouped among themselves."),
      drawLists(`${key} candidates`, question, candidates, scale, [])));
}
