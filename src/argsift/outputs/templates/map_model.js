// The map's data, and counts over it. Sentences and comments are referred to by number.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const STANCES = { p: "pro", c: "con", n: "none" };
const LEANINGS = { pro: "only for", both: "both sides", con: "only against", none: "no argument" };

const textOf = (sentence) => data.texts[data.sentences.text[sentence]];
const commentOf = (sentence) => data.sentences.comment[sentence];
const stanceOf = (sentence) => STANCES[data.sentences.stance[sentence]];
const isDoubtful = (sentence) => data.sentences.doubtful[sentence];
const groupOf = (sentence) => data.comments.group[commentOf(sentence)];
const countComments = (sentences) => new Set(sentences.map(commentOf)).size;

const number = (count) => count.toLocaleString("en");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
function percent(part, whole) {
  const share = whole ? (100 * part) / whole : 0;
  return share > 0 && share < 0.5 ? "<1%" : `${Math.round(share)}%`;
}

// How many comments argue only for, only against, for both sides or not at all.
function balanceOf(sentences) {
  const sides = new Map();
  for (const sentence of sentences) {
    const side = { pro: 1, con: 2, none: 0 }[stanceOf(sentence)];
    sides.set(commentOf(sentence), (sides.get(commentOf(sentence)) ?? 0) | side);
  }
  const balance = { pro: 0, both: 0, con: 0, none: 0, total: sides.size };
  for (const side of sides.values()) balance[["none", "pro", "con", "both"][side]] += 1;
  return balance;
}

// A level's points, largest first, and the sentences in none; only those that `keep` accepts.
function pointsOf(topic, level, keep) {
  const points = level.points.map((point) => ({ ...point, sentences: [] }));
  const rest = { pro: [], con: [], none: [] };
  topic.sentences.forEach((sentence, place) => {
    if (!keep(sentence)) return;
    (points[level.membership[place]]?.sentences ?? rest[stanceOf(sentence)]).push(sentence);
  });
  for (const point of points) point.comments = countComments(point.sentences);
  return { points: points.sort((one, other) => other.comments - one.comments), rest };
}

let lowerCaseTexts;
function searchFor(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return () => true;
  lowerCaseTexts ??= data.texts.map((text) => text.toLowerCase());
  const hits = lowerCaseTexts.map((text) => words.every((word) => text.includes(word)));
  return (sentence) => hits[data.sentences.text[sentence]];
}
