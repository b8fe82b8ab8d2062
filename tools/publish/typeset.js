// Reads [[tex, displayMode], ...] as JSON, and writes [[html, error or null], ...].
const { readFileSync } = require("fs");
const katex = require("katex");

const trust = ({ command }) => ["\\htmlData", "\\htmlClass"].includes(command);
// KaTeX gives \max as two elements, which is invalid MathML where a subscript must be one.
const grouped = (html) => html.replace(/<mi>\w+<\/mi><mo>\u2061<\/mo>/g, "<mrow>$&</mrow>");

// Formulas are most of a page's bytes, so they lose what a browser makes no use of.
const css = readFileSync(require.resolve("katex/dist/katex.css"), "utf8");
const unstyled = ["mord", "mop", "mbin", "mrel", "mopen", "mclose", "mpunct", "minner", "mtight"]
  .filter((name) => !new RegExp(`\\.${name}[^\\w-]`).test(css));
const tidy = { class: (names) => names.split(" ").filter((name) => !unstyled.includes(name)).join(" "),
  style: (style) => style.replace(/;$/, "").replace(/\b0\./g, ".") };
function attribute(_, name, value) {
  const short = tidy[name](value);
  return !short ? "" : /^[\w.:;-]+$/.test(short) ? ` ${name}=${short}` : ` ${name}="${short}"`;
}
const compact = (html) =>
  html
    .replace(/<\/?semantics>|<annotation.*?<\/annotation>|(?<=<math) xmlns="[^"]*"/gs, "")
    .replace(/<span [^>]*>/g, (tag) => tag.replace(/ (class|style)="([^"]*)"/g, attribute));

const formulas = JSON.parse(readFileSync(0, "utf8")).map(([tex, displayMode]) => {
  const options = { displayMode, trust, strict: false, output: process.argv[2] };
  try {
    return [compact(grouped(katex.renderToString(tex, options))), null];
  } catch (error) {
    return [katex.renderToString(tex, { ...options, throwOnError: false }), error.message];
  }
});
process.stdout.write(JSON.stringify(formulas));
