// What the analyst wrote, or a language model drafted, around the figures.
const paragraphs = (text) => text.split(/\n\s*\n/).map((one) => Object.assign(element("p", "", one), { dir: "auto" }));
const written = (text) => text && element("div", "written", paragraphs(text));

function drawOpening() {
  const { title, author, date, introduction, summary } = map.writing;
  document.title = document.title.replace(byId("title").textContent, () => title || map.title);
  byId("title").textContent = title || map.title;
  fill(byId("opening"),
    (author || date) && element("p", "soft", [author, date].filter(Boolean).join(" · ")),
    written(introduction),
    summary && [element("h2", "", "Summary"), written(summary)]);
}

// It speaks of the whole question, so under a filter it would contradict the figures.
function drawCommentary(question) {
  if (!question.commentary || isFiltered(question)) return null;
  const { text, drafted_by: model } = question.commentary;
  return element("div", model ? "commentary drafted" : "commentary",
    element("div", "part-top", heading(2, "", model ? "Draft summary" : "Commentary"), extras.commentary(question)),
    model && element("p", "warning", `Written by a language model (${model}). No person has checked it.`),
    written(text));
}
