// Reads [[tex, displayMode], ...] as JSON, and writes [[html, ...], [error, ...]].
const katex = require("katex");

const trust = ({ command }) => ["\\htmlData", "\\htmlClass"].includes(command);
// KaTeX gives \max as two elements, which is invalid MathML where a subscript must be one.
const grouped = (html) => html.replace(/<mi>\w+<\/mi><mo>\u2061<\/mo>/g, "<mrow>$&</mrow>");
const errors = [];
const formulas = JSON.parse(require("fs").readFileSync(0, "utf8")).map(([tex, displayMode]) => {
  const options = { displayMode, trust, strict: false, output: process.argv[2] };
  try {
    return grouped(katex.renderToString(tex, options));
  } catch (error) {
    errors.push(error.message);
    return katex.renderToString(tex, { ...options, throwOnError: false });
  }
});
process.stdout.write(JSON.stringify([formulas, errors]));
