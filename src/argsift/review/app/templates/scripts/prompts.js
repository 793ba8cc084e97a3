// Asking for a name or a choice. A prompt stays open until its edit is saved, so a refusal loses nothing.
const OPTIONS_LISTED = 60;
const MAX_NAME_CHARACTERS = 500;
let draft = null; // what was typed into a prompt that another tab's edit overtook

// `subject` tells this prompt from others with its title.
function ask(title, content, save, { submit = "Save", subject = "", wide = false } = {}) {
  const dialog = byId("prompt");
  const form = element("form", "",
    Object.assign(element("h2", "", startOf(title, 160)), { id: "prompt-heading" }), content, promptMessage,
    element("p", "buttons", element("button", "primary", submit), button("Cancel", () => dialog.close())));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!form.isOutdated) save();
  };
  const origin = keysAround(document.activeElement);
  dialog.onclose = () => isFocusLost() && focusFirstOf(origin);
  fill(promptMessage);
  fill(dialog, form);
  Object.assign(dialog, { subject: `${title} ${subject}`, className: wide ? "wide" : "" });
  dialog.showModal();
  const input = byId("answer");
  if (input && draft?.subject === dialog.subject) {
    input.value = draft.text;
    input.oninput?.();
    draft = null;
  }
  if (input?.matches("input")) input.select();
}

// What the open prompt is about may have changed, so it must not save.
function outdatePrompt() {
  const form = byId("prompt").open && byId("prompt").firstChild;
  if (!form) return;
  form.isOutdated = form.querySelector(".primary").disabled = true;
  draft = byId("answer") && { subject: byId("prompt").subject, text: byId("answer").value };
  const text = "Not saved: the map was changed in another tab. Close this, look at the map, and ask again. What you typed is kept.";
  fill(promptMessage, remark({ text, warning: true }));
}

function answerField(label, input) {
  Object.assign(input, { id: "answer", autocomplete: "off", dir: "auto" });
  if (input.matches("input")) input.maxLength = MAX_NAME_CHARACTERS;
  return [Object.assign(element("label", "", label), { htmlFor: "answer" }), input];
}

function askText(title, label, save, { value = "", required = true, ...options } = {}) {
  const input = Object.assign(element("input"), { value, required });
  ask(title, answerField(label, input), () => save(input.value.trim()), options);
}

// Options have a `name`, and may have a `note` and a `stance`. `orElse` makes more from what is typed.
function askChoice(title, options, save, orElse) {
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
  const hint = `Type to narrow the list${orElse ? ", or to name a new one" : ""}. The arrow keys choose.`;
  ask(title, [answerField(hint, input), list], () => listed[chosen] && save(listed[chosen]));
}
