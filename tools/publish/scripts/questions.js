// A question keeps the choices that the reader has opened, by their English text.
import { all } from "./elements.js";
import { keep, recall } from "./kept.js";

export function question(box) {
  const { name } = box.dataset;
  const choices = all("details", box);
  const label = (choice) => choice.querySelector("summary").dataset.choice;
  for (const choice of choices) {
    choice.open = recall("question", name)?.includes(label(choice));
    // Not on `toggle`: a search opens folds too, and that is no answer.
    choice.querySelector("summary").addEventListener("click", () => {
      const opened = choices.filter((each) => (each === choice ? !each.open : each.open));
      keep("question", name, opened.map(label));
    });
  }
}
