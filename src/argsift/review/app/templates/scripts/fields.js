// Labelled controls. Each calls `changed` with its new value.
function field(label, control, hint) {
  return element("label", "field", element("span", "", label), control, hint && element("span", "soft", hint));
}

function textBox(key, value, changed, { tag = "input", ...attributes } = {}) {
  const box = Object.assign(element(tag), { value: value ?? "", dir: "auto", autocomplete: "off", ...attributes });
  box.onchange = () => changed(box.value.trim());
  return keyed(key, box);
}

// `options` are pairs of a value and its words.
function dropDown(key, options, value, changed, attributes = {}) {
  const select = element("select", "", options.map(([one, text]) => new Option(text, one)));
  return keyed(key, Object.assign(select, { value: value ?? "", onchange: () => changed(select.value), ...attributes }));
}

function tickBox(key, label, checked, changed) {
  const box = Object.assign(element("input"), { type: "checkbox", checked, onchange: () => changed(box.checked) });
  return element("label", "tick", keyed(key, box), element("span", "", label));
}

// A button that opens the browser's choice of files.
function filePicker(key, label, picked, { className = "", ...attributes } = {}) {
  const input = Object.assign(element("input"), { type: "file", hidden: true, ...attributes });
  input.onchange = () => {
    const files = [...input.files];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) picked(files);
  };
  return [keyed(key, button(label, () => input.click(), className)), input];
}
