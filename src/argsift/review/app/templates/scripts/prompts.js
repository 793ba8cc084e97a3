// Asking for a name or a choice. Each resolves to null if the person cancels.
const OPTIONS_LISTED = 60;
const MAX_NAME_CHARACTERS = 500;

// `onSubmit` returns the answer, or null if there is none yet.
function ask(title, label, input, content, onSubmit) {
  const dialog = byId("prompt");
  Object.assign(input, { id: "answer", autocomplete: "off", maxLength: MAX_NAME_CHARACTERS, dir: "auto" });
  const form = element("form", "",
    Object.assign(element("h2", "", startOf(title, 160)), { id: "prompt-heading" }),
    Object.assign(element("label", "", label), { htmlFor: "answer" }), input, content,
    element("p", "buttons", element("button", "primary", "Save"), button("Cancel", () => dialog.close())));
  fill(dialog, form);
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    // The last prompt's close event can arrive after this one has opened.
    dialog.onclose = () => dialog.open || resolve(null);
    form.onsubmit = (event) => {
      event.preventDefault();
      const answer = onSubmit();
      if (answer === null) return;
      dialog.close();
      resolve(answer);
    };
  });
}

function askText(title, label, value = "", { required = true } = {}) {
  const input = Object.assign(element("input"), { value, required });
  return ask(title, label, input, [], () => (input.value.trim() || (required ? null : "")));
}

// Options have a `name`, and may have a `note` and a `stance`. `orElse` makes more from what is typed.
function askChoice(title, options, orElse) {
  const input = Object.assign(element("input"), { role: "combobox", ariaExpanded: "true" });
  input.setAttribute("aria-controls", "options");
  const list = Object.assign(element("ul"), { id: "options", role: "listbox", ariaLabel: "Choices" });
  let listed = [];
  let chosen = 0;
  const choose = (place) => {
    chosen = place;
    [...list.children].forEach((item, at) => (item.ariaSelected = String(at === chosen)));
    input.setAttribute("aria-activedescendant", listed.length ? `option-${chosen}` : "");
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  };
  input.oninput = () => {
    const { terms } = new Search(input.value);
    const matching = options.filter((option) => terms.every((term) => term.pattern.test(fold(`${option.name} ${option.note ?? ""}`))));
    listed = [...matching.slice(0, OPTIONS_LISTED), ...(orElse?.(input.value.trim()) ?? [])];
    fill(list, listed.map((option, at) => {
      const item = element("li", option.stance && sideClass(option.stance), own("", option.name), element("span", "soft", option.note));
      const onclick = () => {
        choose(at);
        input.form.requestSubmit();
      };
      return Object.assign(item, { id: `option-${at}`, role: "option", onclick });
    }));
    choose(0);
  };
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !listed.length) return;
    event.preventDefault();
    choose((chosen + step + listed.length) % listed.length);
  };
  input.oninput();
  const hint = `Type to narrow the list${orElse ? ", or to name a new point" : ""}. The arrow keys choose.`;
  return ask(title, hint, input, list, () => listed[chosen] ?? null);
}
