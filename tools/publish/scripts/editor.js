// CodeMirror, in a script of its own, which a page loads when an exercise comes near.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, defaultHighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

document.currentScript.editor = (parent, doc, { label, onchange, oncheck }) => {
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(defaultHighlightStyle),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      history(),
      keymap.of([
        { key: "Shift-Enter", run: () => (oncheck(), true) },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onchange(`${update.state.doc}`)),
    ],
  });
  return (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
};
