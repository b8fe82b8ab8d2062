// Every term of the query must occur in a section. search.py writes SECTIONS and GLOSSARY.
import { element } from "./elements.js";
import { key, spelt, WORD } from "./words.js";

const MOST = 50;
const box = document.querySelector("[name=q]");
const sections = SECTIONS.map(([path, page, heading, passages]) => ({
  path, page, heading,
  top: spelt(heading),
  passages: passages.map(([anchor, text]) => ({ anchor, text, words: spelt(text) })),
}));

// A long term may be the start of a word: "ridge" finds "ridgeless", but never "bridge".
const open = (words) => (/\w{4} $/.test(words) ? words.trimEnd() : words);
const terms = (query) => query.split(/[\s,，、]+/).map(spelt).filter((words) => words.trim()).map(open);
const count = (words, term) => words.split(term).length - 1;

function find(query) {
  const [wanted, phrase] = [terms(query), open(spelt(query))];
  return sections.flatMap((section) => {
    const words = section.passages.map((passage) => passage.words).join("");
    if (!wanted.length || !wanted.every((term) => (section.top + words).includes(term))) return [];
    const worth = (term) => 3 * count(section.top, term) + Math.log1p(count(words, term));
    const spoils = section.path.startsWith("solutions/"); // last, since an excerpt gives the answer away
    const score = [phrase, ...wanted].reduce((sum, term) => sum + worth(term), -1000 * spoils);
    const hits = (passage) => [phrase, ...wanted].filter((term) => passage.words.includes(term)).length;
    const best = section.passages.reduce((a, b) => (hits(b) > hits(a) ? b : a));
    return { section, score, wanted, ...best };
  });
}

// The text in pieces, with a mark on each run of words that spells a term.
function marked(text, wanted) {
  const pieces = text.split(WORD); // a word at each odd place
  const result = [...pieces];
  for (const term of wanted) {
    const length = term.trim().split(" ").length;
    for (let i = 1; i < pieces.length; i += 2) {
      const run = Array.from({ length }, (_, k) => i + 2 * k);
      if (!` ${run.map((k) => key(pieces[k] ?? "")).join(" ")} `.startsWith(term)) continue;
      for (const k of run) result[k] = element("mark", {}, pieces[k]);
    }
  }
  return result;
}

function item({ section, anchor, text, wanted }) {
  const pieces = marked(text, wanted);
  const start = Math.max(0, pieces.findIndex((piece) => piece instanceof Element) - 24);
  const excerpt = [start ? "…" : "", ...pieces.slice(start, start + 80), pieces.length > start + 80 ? "…" : ""];
  const link = element("a", { href: `${section.path}#${anchor}` }, ...marked(section.heading, wanted));
  return element("li", {}, link, element("small", {}, section.page), element("p", {}, ...excerpt));
}

function search() {
  const query = box.value.trim();
  // A Chinese term of the glossary also finds the English text.
  const english = query.replace(/\p{sc=Han}+/gu, (term) => ` ${GLOSSARY[term] ?? term} `);
  const either = new Map([...find(english), ...find(query)].map((hit) => [hit.section, hit]));
  const found = [...either.values()].sort((a, b) => b.score - a.score);
  document.getElementById("results").replaceChildren(...found.slice(0, MOST).map(item));
  document.getElementById("count").textContent =
    !query ? "Type in the box above, in English or Chinese."
    : !found.length ? `No section matches “${query}”.`
    : found.length > MOST ? `${found.length} sections match “${query}”. These are the best ${MOST}.`
    : `Sections that match “${query}”: ${found.length}.`;
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.oninput = () => {
  search();
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
};
search();
