// Numbers and lists as a reader sees them.
"use strict";

function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

const NUMBER_FORMAT = new Intl.NumberFormat("en");
const number = (count) => NUMBER_FORMAT.format(count);
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

// As `percent` in remarks.py.
function percent(part, whole = 1) {
  const share = whole ? (100 * part) / whole : 0;
  if (share > 0 && share < 0.5) return "<1%";
  return share >= 99.5 && share < 100 ? ">99%" : `${Math.round(share)}%`;
}
const range = ({ low, high }) => `${Math.round(100 * low)}% to ${Math.round(100 * high)}%`;

const HALF_CHARACTER = /\p{Cs}/gu; // what a cut leaves of an emoji
const startOf = (text, length) => (text.length <= length ? text : `${text.slice(0, length).replace(/\s\S*$/, "").replace(HALF_CHARACTER, "")} …`);
const endOf = (text, length) => (text.length <= length ? text : `… ${text.slice(-length).replace(/^\S*\s/, "").replace(HALF_CHARACTER, "")}`);
