// Quotes, and whole comments. No one's words are ever shown under another's id.
const QUOTES_AT_FIRST = 5;
const GROUPS_CITED = 3; // the whole comment shows all
const CONTEXT_CHARACTERS = 180;
const PREVIEW_CHARACTERS = 600;
const STANCE_NAMES = { pro: "For", con: "Against", none: "No argument" };
const sideClass = (stance) => (stance === "none" ? "theme" : stance);

function reference(comment) {
  const file = map.severalSources || !comment.row ? comment.source : "";
  const place = comment.id ? `id ${comment.id}` : comment.row ? `row ${comment.row}` : "";
  return [file, place].filter(Boolean).join(", ");
}

function citation(comment, key) {
  const opener = keyed(`cite ${key}`, link(reference(comment), { comment: comment.key }));
  opener.title = `Open the whole ${map.noun}`;
  return element("cite", "", opener, comment.groups.filter(Boolean).slice(0, GROUPS_CITED).map((group) => ` · ${group}`));
}

const said = (sentence) => element("span", "said", search.marked(sentence.text));

// Some sentences of one comment, amid that comment's other words.
function inContext(sentences) {
  const { comment } = sentences[0];
  const nodes = [];
  let around = "";
  for (const sentence of comment.sentences) {
    around += sentence.lead;
    if (!sentences.includes(sentence)) {
      around += sentence.text;
      continue;
    }
    const isLong = around.length > 2 * CONTEXT_CHARACTERS;
    const middle = isLong ? startOf(around, CONTEXT_CHARACTERS) + endOf(around, CONTEXT_CHARACTERS).slice(1) : around;
    nodes.push(search.marked(nodes.length ? middle : endOf(around, CONTEXT_CHARACTERS)), said(sentence));
    around = "";
  }
  return own("words", nodes, search.marked(startOf(around + comment.tail, CONTEXT_CHARACTERS)));
}

function pointLinks(label, points) {
  const links = points.map((point, at) => [at ? "; " : "", link(point.name.replace(/\.$/, ""), { point: point.cluster }, revealPoint)]);
  return points.length > 0 && element("span", "further", `${label} `, links);
}

function quoteNotes(sentences, here) {
  const elsewhere = (numbers) => shownPoints([...new Set(numbers)]).filter((point) => point.cluster !== here);
  const also = elsewhere(sentences.flatMap((one) => one.points));
  const near = elsewhere(sentences.flatMap((one) => one.near)).filter((point) => !also.includes(point));
  return [
    sentences.every((one) => one.uncertain) && tag("Side uncertain"),
    sentences.every((one) => one.formText) && tag("Form letter"),
    sentences.some((one) => one.pinned) && tag("Pinned"),
    sentences.some((one) => one.edited) && tag("Changed by a person"),
    pointLinks("Also counted under:", also),
    pointLinks("Also near:", near),
  ];
}

// One comment's sentences. `here` is the number of the point that they are listed under, if any.
function drawQuote(key, sentences, here) {
  const ownKey = `${key} ${sentences[0].number}`;
  const footer = element("footer", "", citation(sentences[0].comment, ownKey), quoteNotes(sentences, here));
  const node = keyed(ownKey, element("blockquote", "", inContext(sentences), footer));
  footer.append(...extras.quote(node, sentences, here));
  return node;
}

// Words that several comments share stand alone, and unfold to each comment's own context.
function drawSharedQuote(key, copies, here) {
  const ownKey = `${key} shared ${copies[0][0].number}`;
  const words = own("words", copies[0].map((sentence, at) => [at ? " … " : "", said(sentence)]));
  const footer = element("footer", "", quoteNotes(copies.flat(), here));
  const each = disclosure(`copies ${ownKey}`, "copies", `The same words in ${plural(copies.length, map.noun)}`,
    () => inParts(ownKey, copies, 4 * QUOTES_AT_FIRST, (copy) => drawQuote(key, copy, here)));
  const node = keyed(ownKey, element("blockquote", "", words, footer, each));
  footer.append(...extras.quote(node, copies.flat(), here));
  return node;
}

function quoteList(key, sentences, here = null) {
  const byComment = [...groupedBy(sentences, (sentence) => sentence.comment).values()];
  const best = (copy) => copy.reduce((rank, one) => Math.max(rank, one.rank + (one.pinned ? 1e4 : 0)), -Infinity);
  byComment.sort((one, other) => best(other) - best(one));
  const quotes = [...groupedBy(byComment, (copy) => copy.map((one) => one.text).join("\n")).values()];
  const fewer = `${plural(byComment.length, map.noun)} in ${plural(quotes.length, "quote")}: the same words are shown once.`;
  return [
    quotes.length < byComment.length && element("p", "soft", fewer),
    inParts(key, quotes, QUOTES_AT_FIRST, (copies) =>
      (copies.length > 1 ? drawSharedQuote(key, copies, here) : drawQuote(key, copies[0], here))),
  ];
}

// Only a sure match stands as a typical quote. The others are counted, and unfold below.
function pointQuotes(key, entry) {
  const points = (entry.children ?? [entry]).map((point) => point.cluster);
  const isSure = (one) => one.pinned || one.edited || (one.typical && points.includes(one.points[0]));
  const sure = entry.sentences.filter(isSure);
  const quoted = commentsOf(sure);
  const others = entry.sentences.filter((one) => !quoted.has(one.comment));
  return [
    others.length > 0 && quoted.size > 0 && element("p", "soft", `A sure match in ${number(quoted.size)} of its ${plural(entry.count, map.noun)}:`),
    quoteList(key, entry.sentences.filter((one) => quoted.has(one.comment)), entry.cluster),
    others.length > 0 && disclosure(`${key} less sure`, "rest", `Less sure matches (${plural(commentsOf(others).size, map.noun)})`,
      () => quoteList(`${key} less sure`, others, entry.cluster)),
  ];
}

function positionNotes(comment) {
  if (!comment.question.sides) return [];
  const { closed_answer: answer, decided_by: decider, position } = comment;
  return [
    element("span", `position ${position}`, map.position_names[position]),
    comment.uncertain && tag("Uncertain"),
    decider === "label" && tag("Set by a person"),
    decider === "edit" && tag("Follows its corrected quotes"),
    decider === "language model" && tag("Read by a language model"),
    decider === "closed answer" && tag("By the closed answer"),
    answer && answer !== position && tag(`Closed answer: ${map.position_names[answer].toLowerCase()}`),
  ];
}

// A comment in a list: its start, or the sentences that a search found in a long one.
function drawComment(key, comment) {
  const text = textOf(comment);
  const found = search.sentencesOf(comment);
  const byMatches = text.length > PREVIEW_CHARACTERS && found.length < comment.sentences.length;
  const words = byMatches ? inContext(found) : own("words said", search.marked(startOf(text, PREVIEW_CHARACTERS)));
  const ownKey = `${key} ${comment.number}`;
  const footer = element("footer", "", citation(comment, ownKey), positionNotes(comment), comment.campaign && tag("Form letter"));
  const node = keyed(ownKey, element("blockquote", comment.question.sides ? comment.position : "none", words, footer));
  footer.append(...extras.comment(node, comment));
  return node;
}

function drawSentence(sentence) {
  const { sides } = sentence.comment.question;
  const footer = element("footer", "",
    sides && element("span", `position ${sentence.stance}`, STANCE_NAMES[sentence.stance]),
    sentence.uncertain && tag("Side uncertain"),
    sentence.formText && tag("Form letter"),
    sentence.pinned && tag("Pinned"),
    pointLinks("Counted under:", shownPoints(sentence.points)));
  const className = sides || !isInPoint(sentence) ? sentence.stance : "theme";
  const node = keyed(`sentence ${sentence.number}`, element("blockquote", className, own("words", said(sentence)), footer));
  footer.append(...extras.sentence(node, sentence));
  return node;
}

function drawWholeComment() {
  const dialog = byId("whole");
  const comment = linkedComment();
  if (!comment) return dialog.close();
  const title = Object.assign(element("h2", "", capitalised(`${map.noun}: ${reference(comment)}`)), { id: "whole-heading" });
  const facts = [
    comment.id && comment.row && `Row ${comment.row}`,
    ...map.groups.map((group, place) => `${group.name}: ${comment.groups[place] ?? "none"}`),
    map.hasSections && comment.question.title,
  ];
  fill(dialog,
    element("div", "dialog-top", title, keyed("close", button("Close", () => dialog.close()))),
    element("p", "soft", facts.filter(Boolean).join(" · ")),
    element("p", "notes", positionNotes(comment), comment.campaign && tag("Form letter")),
    extras.wholeComment(comment),
    Object.assign(element("p", "full-text", search.marked(textOf(comment).trim())), { dir: "auto" }),
    element("h3", "", "How it was read"),
    element("section", "", inParts(`sentences ${comment.number}`, comment.sentences, 100, drawSentence)));
  if (!dialog.open) dialog.showModal();
}
