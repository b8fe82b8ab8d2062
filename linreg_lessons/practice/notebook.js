
// The browser's end of live.py, which puts this text after view.js.
function attach(el, model, ask) {
  const host = el.appendChild(make("div", { textContent: model.get("waiting") }));
  function show(first) {
    if (first.error) host.textContent = first.error;
    else mount(host, { ...first, words: { ...first.words, waiting: model.get("waiting") } }, ask);
  }
  // A review is asked for from here, since it goes by the learner's clock and not the kernel's.
  if (model.get("first").cards) show(model.get("first"));
  else ask({ ...model.get("request"), now: now() }).then(show);

  // JupyterLab takes Enter, the arrows and letters from whatever has the focus, unless that is
  // marked. It keeps Ctrl+S, Shift+Enter and Escape.
  function shareKeys({ target, ctrlKey, metaKey, shiftKey, key }) {
    const labs = ((ctrlKey || metaKey) && key === "s") || (shiftKey && key === "Enter") || key === "Escape";
    if (host.contains(target)) target.toggleAttribute("data-lm-suppress-shortcuts", !labs);
  }
  addEventListener("keydown", shareKeys, { capture: true });

  // A link to a section opens in this JupyterLab, whose address ends in this notebook's path.
  host.addEventListener("click", ({ target }) => {
    const link = target.closest("a"), folder = location.pathname.match(/\/tree\/(.*\/)?/);
    if (!link || !folder) return;
    const [file, heading] = link.getAttribute("href").split("#");
    const args = { path: decodeURIComponent(folder[1] ?? "") + file, id: `#${decodeURIComponent(heading)}` };
    Object.assign(link.dataset, { commandlinkerCommand: "rendermime:handle-local-link", commandlinkerArgs: JSON.stringify(args) });
  });

  return () => removeEventListener("keydown", shareKeys, { capture: true });
}
