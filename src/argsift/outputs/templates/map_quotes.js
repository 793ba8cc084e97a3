// Lists of quotes. Users' text only ever becomes text nodes.
const QUOTES_AT_A_TIME = 10;
const CONTEXT_CHARACTERS = 220;
const COPIES_CITED = 20;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Draws a long list a part at a time, which keeps the page quick.
function appendInParts(parent, items, partSize, draw) {
  const more = element("button");
  let shown = 0;
  const showPart = () => {
    const nodes = items.slice(shown, (shown += partSize)).map(draw);
    more.before(...nodes);
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    if (shown >= items.length) more.remove();
    return nodes[0];
  };
  more.onclick = () => {
    const first = showPart();
    (first.querySelector("summary") ?? Object.assign(first, { tabIndex: -1 })).focus();
  };
  parent.append(more);
  showPart();
}

// The text of the same comment on one side of a sentence: `step` is -1 or 1.
function neighbours(sentence, step) {
  const parts = [];
  let length = 0;
  for (let at = sentence + step; commentOf(at) === commentOf(sentence); at += step) {
    if (length > CONTEXT_CHARACTERS) break;
    parts.push(textOf(at));
    length += textOf(at).length + 1;
  }
  return (step < 0 ? parts.reverse() : parts).join(" ");
}

// A search takes only some of a comment's sentences, so it supplies the text around each.
function context(sentence, step) {
  const text = data.around?.[sentence][step < 0 ? 0 : 1] ?? neighbours(sentence, step);
  if (text.length < CONTEXT_CHARACTERS) return text;
  if (step < 0) return "… " + text.slice(-CONTEXT_CHARACTERS).replace(/^\S*\s/, "");
  return text.slice(0, CONTEXT_CHARACTERS).replace(/\s\S*$/, "") + " …";
}

function citation(sentence) {
  const { source, row, id } = data.comments;
  const comment = commentOf(sentence);
  const file = data.sources.length > 1 || !row[comment] ? data.sources[source[comment]] : "";
  const place = id[comment] ? `id ${id[comment]}` : row[comment] && `row ${row[comment]}`;
  return [file, place, data.groups[groupOf(sentence)]].filter(Boolean).join(", ");
}

// They are worked out for the main level of detail alone.
function furtherPoints(sentence) {
  const { levels, main, further } = currentTopic();
  const places = currentLevel() === levels[main] ? (further[sentence] ?? []) : [];
  return places.map((place) => element("span", "further soft", `Also near: ${levels[main].points[place].name}`));
}

function quote(copies) {
  const [sentence] = copies;
  const cited = copies.slice(0, COPIES_CITED).map(citation).join(" · ");
  const times = copies.length > 1 ? `${number(copies.length)} times: ` : "";
  const doubt = isDoubtful(sentence) ? element("b", "", "Side uncertain. ") : "";
  return element(
    "blockquote", "",
    context(sentence, -1), " ", element("mark", "", textOf(sentence)), " ", context(sentence, 1),
    element("cite", "", doubt, times, cited, copies.length > COPIES_CITED ? " …" : ""),
    ...furtherPoints(sentence),
  );
}

// A heading that opens to its quotes, with identical ones shown once.
function withQuotes(className, heading, sentences) {
  const details = element("details", `point ${className}`, element("summary", "", ...heading));
  details.addEventListener("toggle", () => {
    const copies = new Map();
    for (const sentence of sentences) {
      if (!copies.has(textOf(sentence))) copies.set(textOf(sentence), []);
      copies.get(textOf(sentence)).push(sentence);
    }
    const list = details.appendChild(element("div", "quotes"));
    appendInParts(list, [...copies.values()], QUOTES_AT_A_TIME, quote);
  }, { once: true });
  return details;
}
