// An exercise in the page: its editor, its buttons and its verdict.
import { all, element } from "./elements.js";
import { loadScript } from "./files.js";
import { isRight, keep, recall, watch } from "./kept.js";
import { notebook } from "./notebook.js";
import * as python from "./python.js";
import { language, say } from "./wording.js";

export const exercises = [];
let codeMirror;

// The code cells above an exercise, as in_page.py takes them.
async function earlier(id) {
  const cells = (await notebook(exercises)).cells.filter((cell) => cell.cell_type === "code");
  return cells.slice(0, cells.findIndex((cell) => cell.id === id)).map((cell) => {
    const other = exercises.find((each) => each.id === cell.id);
    return other ? { code: other.code(), title: other.title, start: other.start } : { code: cell.source };
  });
}

function verdict({ printed, notes, error, html }) {
  return [
    printed && element("pre", { className: "printed" }, printed),
    ...notes.map((note) => element("p", { className: "notice" }, note)),
    error && element("pre", { className: "notice" }, error),
    html && element("div", { innerHTML: html }), // the checker has escaped the learner's text
  ].filter(Boolean);
}

export function exercise(box) {
  const { name, cell: id, check: call, title } = box.dataset;
  const part = (selector) => box.querySelector(selector);
  const [listing, result, loading] = ["pre.code", ".result", ".loading"].map(part);
  const start = listing.textContent;
  let work, replaceText, checked;

  function show(next) {
    work = next;
    if (listing.textContent !== work.code) listing.textContent = work.code; // this is what prints
    part(".passed").hidden = !isRight(work);
    result.classList.toggle("stale", checked !== work.code);
  }

  function change(changes) {
    show({ ...work, ...changes });
    keep("exercise", name, work);
  }

  function restore() {
    show(recall("exercise", name) ?? { code: start });
    replaceText?.(work.code);
  }

  function busy(on) {
    for (const button of all(".exercise .check")) button.disabled = on;
    part(".stop").disabled = !on;
    box.setAttribute("aria-busy", on);
    loading.hidden = true;
  }

  function onprogress(share) {
    loading.hidden = share === null;
    part("progress").value = share ?? 1;
    result.textContent = share === null ? say("Checking…") : "";
  }

  async function check() {
    if (location.protocol === "file:") return void (part(".folder").hidden = false);
    if (part(".check").disabled) return;
    const answer = (checked = work.code);
    show(work);
    busy(true);
    try {
      const reply = await python.check({ earlier: await earlier(id), answer, check: call, language }, onprogress);
      result.replaceChildren(...verdict(reply));
      change({ passed: reply.right ? answer : null });
    } catch (error) {
      result.replaceChildren(element("p", { className: "notice" }, error.message));
    }
    busy(false);
  }

  part(".check").onclick = check;
  part(".stop").onclick = python.stop;
  part(".again").onclick = () => {
    if (work.code === start || !confirm(say("Throw your code for this exercise away?"))) return;
    change({ code: start });
    replaceText?.(start);
    result.replaceChildren();
  };

  const near = new IntersectionObserver(async (entries) => {
    if (!entries.at(-1).isIntersecting) return;
    const script = await (codeMirror ??= loadScript("static/editor.js").catch(() => (codeMirror = null)));
    if (!script) return result.replaceChildren(say("The editor did not load. Check your connection, and reload."));
    const onchange = (code) => code === work.code || change({ code });
    replaceText ??= script.editor(part(".editor"), work.code, { label: title, onchange, oncheck: check });
    near.disconnect();
  }, { rootMargin: "300px" });
  near.observe(box);

  restore();
  watch("exercise", name, restore);
  exercises.push({ id, title, start, check: call, code: () => work.code });
}
