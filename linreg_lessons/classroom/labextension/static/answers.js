// Keeps a question's open choices in its cell's metadata, and opens them whenever it is shown again.
// That needs no kernel, and outlasts the output, which running the cell replaces.
(() => {
  const RECORD = "linreg_lessons", VERSION = 1; // as in checker/markup.py

  // The cell that shows this question, and the record of its output.
  function find(app, quiz) {
    const holder = (widgets) => [...(widgets ?? [])].find((widget) => widget.node.contains(quiz));
    const cell = holder(holder(app.shell.widgets("main"))?.content?.widgets);
    const outputs = cell?.outputArea?.widgets;
    const record = outputs && cell.model.outputs.get(outputs.indexOf(holder(outputs)))?.metadata[RECORD];
    if (record?.version !== VERSION || !record.question) return null;
    const answers = cell.model.getMetadata(RECORD)?.answers ?? {};
    return { model: cell.model, answers, folds: quiz.querySelectorAll("details"), ...record };
  }

  function keep({ model, answers, folds, question, choices }) {
    const open = choices.filter((_, shown) => folds[shown].open);
    model.setMetadata(RECORD, { version: VERSION, answers: { ...answers, [question]: open } });
  }

  function restore({ answers, folds, question, choices }) {
    choices.forEach((place, shown) => (folds[shown].open ||= answers[question]?.includes(place)));
  }

  function activate(app) {
    const seen = new WeakSet(), quizzes = document.getElementsByClassName("linreg-quiz");
    new MutationObserver(() => {
      for (const quiz of quizzes) {
        const found = !seen.has(quiz) && find(app, quiz);
        if (found) seen.add(quiz), restore(found);
      }
    }).observe(document.body, { childList: true, subtree: true });

    function toggled({ target }) {
      const quiz = target.closest(".linreg-quiz"), found = quiz && find(app, quiz);
      if (found) keep(found);
    }
    document.addEventListener("toggle", toggled, { capture: true }); // it does not bubble
  }

  const plugin = { id: "linreg-lessons-answers:keep", autoStart: true, activate };
  (globalThis._JUPYTERLAB ??= {})["linreg-lessons-answers"] = { init() {}, get: async () => () => plugin };
})();
