// This page's notebook, with the reader's code in it.
import { element } from "./elements.js";
import { loadText } from "./files.js";
import { say } from "./wording.js";

const button = document.getElementById("download");
let text;

// `exercises` are those of exercises.js. Each cell's source comes back as one string.
export async function notebook(exercises) {
  const whole = JSON.parse((text ??= await loadText(`${button.dataset.notebook}.js`)));
  for (const cell of whole.cells) {
    const exercise = exercises.find(({ id }) => id === cell.id);
    cell.source = exercise ? exercise.code().trimEnd() + exercise.check : cell.source.join("");
  }
  return whole;
}

export function offerNotebook(exercises) {
  button?.addEventListener("click", async () => {
    try {
      const json = JSON.stringify(await notebook(exercises), null, 1);
      const href = URL.createObjectURL(new Blob([json], { type: "application/x-ipynb+json" }));
      element("a", { href, download: button.dataset.notebook.split("/").pop() }).click();
    } catch {
      alert(say("The notebook did not load. Check your connection, and try again."));
    }
  });
}
