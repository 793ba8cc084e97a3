// Searching comments, and marking what was found.
const LETTER = String.raw`[\p{L}\p{N}]`;
const PLAIN = /^[ -_a-~\n]*$/; // ASCII that folding only makes lower case
// These scripts put no spaces between words.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
// A phrase in quotation marks, or a word. A comma parts words, unless it is inside a number.
const TERM = /"([^"]+)"|(?:[^\s",;，、]|(?<=\d),(?=\d))+/g;
const AROUND_A_WORD = /^[(['¿¡]+|[.:!?)\]']+$/g;

// Letter case, accents and the style of quotation marks and dashes make no difference.
function fold(text) {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad]/g, "").toLowerCase()
    .replace(/[‘’ʼ`]/g, "'").replace(/[“”„]/g, '"').replace(/[‐–—]/g, "-")
    .replaceAll("ß", "ss").replaceAll("ς", "σ");
}

// A word matches from its start. Words in quotation marks match whole, and in that order.
function termPattern(term, whole) {
  const literal = term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  if (UNSPACED.test(term)) return literal;
  const start = new RegExp(`^${LETTER}`, "u").test(term) ? `(?<!${LETTER})` : "";
  return start + literal + (whole ? `(?!${LETTER})` : "");
}

class Search {
  constructor(query) {
    this.query = fold(query).trim();
    this.terms = [...this.query.matchAll(TERM)]
      .map(([word, phrase]) => [word.replace(AROUND_A_WORD, "") || word, phrase])
      .filter(([word, phrase]) => (phrase ?? word).trim())
      .map(([word, phrase]) => ({
        word: phrase ? null : word,
        pattern: new RegExp(termPattern((phrase ?? word).trim(), Boolean(phrase)), "u"),
      }));
    this.anyTerm = new RegExp(this.terms.map((term) => term.pattern.source).join("|"), "gu");
  }

  namesComment(comment) {
    const id = (comment.foldedId ??= fold(comment.id ?? ""));
    return this.query === `row ${comment.row}` || (id !== "" && [id, `id ${id}`].includes(this.query));
  }

  matches(comment) {
    if (!this.terms.length || this.namesComment(comment)) return true;
    comment.folded ??= fold(textOf(comment));
    return this.terms.every((term) => term.word === comment.foldedId || term.pattern.test(comment.folded));
  }

  // Of a matching comment: those that have a term, or all if it was found by something else.
  sentencesOf(comment) {
    if (!this.terms.length || this.namesComment(comment)) return comment.sentences;
    const found = comment.sentences.filter((one) => (one.folded ??= fold(one.text)).search(this.anyTerm) >= 0);
    return found.length ? found : comment.sentences;
  }

  marked(text) {
    if (!this.terms.length) return [text];
    // Folding changes lengths, so each folded character keeps its place in the text.
    let folded = "";
    const places = [];
    let place = 0;
    for (const character of text) {
      folded += fold(character);
      while (places.length < folded.length) places.push(place);
      place += character.length;
    }
    const nodes = [];
    let done = 0;
    for (const match of folded.matchAll(this.anyTerm)) {
      const start = Math.max(done, places[match.index]);
      const end = places[match.index + match[0].length] ?? text.length;
      nodes.push(text.slice(done, start), element("mark", "", text.slice(start, end)));
      done = Math.max(start, end);
    }
    return [...nodes, text.slice(done)];
  }
}
let search = new Search("");
