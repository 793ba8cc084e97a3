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
    return card(element("p", "soft", "What is this writer's position on: ", own("", question.claim ?? question.topic)), comment.text, answers);
  }
  const answer = (key, label, fits) => ({ key, label, run: () => edit("check_quote", { point: quote.point, quote: quote.quote, fits }) });
  return card(element("p", "", "Does this quote make the point ", element("b", "", `“${quote.name}”`), "?"),
    quote.text, [answer("y", "Yes", true), answer("n", "No", false)]);
}

function sampleResults(question, checked) {
  const cell = (text) => element("td", "", text);
  const figure = (name, interval, ...before) => ({ name, cells: [...before, percent(interval.estimate), range(interval)].map(cell) });
  const shareOf = (position) => percent(question.comments.filter((one) => one.position === position).length, question.comments.length);
  const accuracies = [
    checked.accuracy && figure("The model's position was yours", checked.accuracy),
    checked.side_accuracy && figure("Where both took a side, it was the same", checked.side_accuracy),
    ...checked.points.map((point) => figure(`Quotes that fit “${map.points.get(point.cluster).name}”`, point.precision)),
  ].filter(Boolean);
  return [
    checked.shares && table("shares", `Shares of all ${plural(checked.comments, map.noun)}`, ["Position", "In the map", "Corrected", "95% interval"],
      POSITIONS.map((position) => figure(map.position_names[position], checked.shares[position], shareOf(position)))),
    accuracies.length > 0 && table("accuracy", "Accuracy", ["Measure", "Estimate", "95% interval"], accuracies),
    element("p", "soft", "The report now gives these figures. They describe those who responded, and not the public."),
  ];
}

const sampleScreen = {
  name: "Check a sample",
  load: () => get("sample", { topic: sampledQuestion().topic }),
  draw({ comments, quotes, checked }) {
    const question = sampledQuestion();
    const intro = [
      element("p", "soft", "Your answers on a random sample give each figure a measured error. " +
        "The model's answers are hidden, none can be skipped, and yours here change no count and teach it nothing."),
      questionChoice(null),
    ];
    if (!checked) return [intro, drawingForm(question, 0)];
    const [comment, quote] = [comments.find((one) => one.answer === null), quotes.find((one) => one.fits === null)];
    if (!comment && !quote) {
      const isEmpty = !comments.length && !quotes.length;
      return [intro, isEmpty ? element("p", "", "The model decided nothing here that could be checked.") : [
        element("h3", "", "Checked figures"), sampleResults(question, checked),
        drawingForm(question, comments.length || quotes.length)]];
    }
    const rows = comment ? comments : quotes;
    const done = rows.filter((one) => (comment ? one.answer : one.fits) !== null).length;
    const progress = Object.assign(element("progress"), { max: rows.length, value: done });
    const step = `${comment ? capitalised(map.noun) : "Quote"} ${number(done + 1)} of ${number(rows.length)}`;
    return [
      intro,
      element("label", "", step, comment && quotes.length > 0 && `, then ${plural(quotes.length, "quote")} of the largest points`, progress),
      sampleCard(question, comment, quote),
      (checked.shares || checked.points.length > 0) && disclosure("figures so far", "part", "The figures so far", () => sampleResults(question, checked)),
    ];
  },
};
