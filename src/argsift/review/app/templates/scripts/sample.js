// "Check a sample": answer for comments drawn at random, without seeing the model's answer.
const SAMPLE_SIZE = 100;
const MIN_SAMPLE = 20;
const sampledQuestion = () => chosenQuestion() ?? map.questions[0];

function drawingForm(question, drawn) {
  const size = Object.assign(element("input"), { type: "number", min: MIN_SAMPLE, value: SAMPLE_SIZE, required: true });
  const form = element("form", "buttons",
    element("label", "", drawn ? "How many more " : "How many ", size),
    element("button", drawn ? "" : "primary", drawn ? "Draw more" : "Draw the sample"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    await edit("draw_sample", { topic: question.topic, size: drawn + size.valueAsNumber });
    withKey("card")?.focus();
  };
  return form;
}

function sampleCard(question, comment, quote) {
  if (comment) {
    const answers = POSITIONS.map((position, place) => ({
      key: String(place + 1),
      label: map.position_names[position],
      run: () => edit("check_comment", { comment: comment.comment, position }),
    }));
    return card(element("p", "soft", "What is this writer's position on: ", own("", question.claim ?? question.title)), comment.text, answers);
  }
  const answer = (key, label, fits) => ({ key, label, run: () => edit("check_quote", { point: quote.point, quote: quote.quote, fits }) });
  return card(element("p", "", "Does this quote make the point ", element("b", "", `“${quote.name}”`), "?"),
    quote.text, [answer("y", "Yes", true), answer("n", "No", false)]);
}

function sampleResults(checked) {
  const cell = (text) => element("td", "", text);
  const figure = (name, interval) => ({ name, cells: [percent(interval.estimate), range(interval)].map(cell) });
  const accuracies = [
    checked.accuracy && figure("The model's position was yours", checked.accuracy),
    checked.side_accuracy && figure("Where both took a side, it was the same", checked.side_accuracy),
    ...checked.points.map((point) => figure(`Quotes that fit “${map.points.get(point.cluster).name}”`, point.precision)),
  ].filter(Boolean);
  return [
    checked.shares && table("shares", `Shares of all ${plural(checked.comments, map.noun)}`, ["Position", "Best estimate", "95% interval"],
      POSITIONS.map((position) => figure(map.position_names[position], checked.shares[position]))),
    accuracies.length > 0 && table("accuracy", "Accuracy", ["Measure", "Estimate", "95% interval"], accuracies),
    element("p", "soft", "The report now gives these figures. They describe those who responded, and not the public."),
  ];
}

// Any answer can be changed, as a slip would otherwise stay in the figures.
function drawGivenAnswers(comments, quotes) {
  const row = (key, words, options, value, changed) =>
    element("div", "", element("span", "", words), dropDown(key, options, value, changed, { ariaLabel: "Your answer" }));
  const positions = POSITIONS.map((one) => [one, map.position_names[one]]);
  const given = [
    ...comments.filter((one) => one.answer !== null).map(({ comment, text, answer }) => () =>
      row(`answer ${comment}`, own("", startOf(text, PREVIEW_CHARACTERS)), positions, answer, (position) => edit("check_comment", { comment, position }))),
    ...quotes.filter((one) => one.fits !== null).map(({ point, name, quote, text, fits }) => () =>
      row(`answer ${point} ${quote}`, [own("", text), element("span", "soft base", `Under “${name}”`)], [["true", "Fits"], ["false", "Does not fit"]], String(fits),
        (answer) => edit("check_quote", { point, quote, fits: answer === "true" }))),
  ].reverse();
  return given.length > 0 && disclosure("given answers", "part", `Change an answer (${number(given.length)})`,
    () => element("div", "log", inParts("given answers", given, EDITS_AT_FIRST, (drawRow) => drawRow())));
}

function drawWithdrawn({ name, reason, answers_needed: needed }) {
  const way = needed ? ` ${capitalised(plural(needed, "more answer"))} will restore it.` : "";
  return remark({ text: `The checked figure${name ? ` of “${name}”` : ""} is withdrawn. ${reason}${way}`, warning: true });
}

function drawNextCheck(question, { comments, quotes, checked }) {
  const [comment, quote] = [comments.find((one) => one.answer === null), quotes.find((one) => one.fits === null)];
  if (!comments.length && !quotes.length) return element("p", "", "The model decided nothing here that could be checked.");
  if (!comment && !quote) {
    return [element("h3", "", "Checked figures"), sampleResults(checked), drawingForm(question, comments.length || quotes.length)];
  }
  const rows = comment ? comments : quotes;
  const done = rows.filter((one) => (comment ? one.answer : one.fits) !== null).length;
  const progress = Object.assign(element("progress"), { max: rows.length, value: done });
  const step = `${comment ? capitalised(map.noun) : "Quote"} ${number(done + 1)} of ${number(rows.length)}`;
  return [
    element("label", "", step, comment && quotes.length > 0 && `, then ${plural(quotes.length, "quote")} of the largest points`, progress),
    sampleCard(question, comment, quote),
    (checked.shares || checked.points.length > 0) && disclosure("figures so far", "part", "The figures so far", () => sampleResults(checked)),
  ];
}

const sampleScreen = {
  name: "Check a sample",
  load: async () => sampledQuestion() && get("sample", { topic: sampledQuestion().topic }),
  draw(sample) {
    const question = sampledQuestion();
    if (!question) return element("p", "", "Closed answers are counted exactly, so there is nothing to check.");
    return [
      element("p", "soft", "Your answers on a random sample give each figure a measured error. " +
        "The model's answers are hidden, and none can be skipped. Your answer also sets that comment's position."),
      questionChoice(null),
      sample.checked ? [sample.checked.withdrawn.map(drawWithdrawn), drawNextCheck(question, sample), drawGivenAnswers(sample.comments, sample.quotes)]
        : drawingForm(question, 0),
    ];
  },
};
