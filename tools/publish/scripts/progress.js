// The home page says what is done in each chapter, and what is next.
import { all } from "./elements.js";
import { isRight, recall } from "./kept.js";
import { say } from "./wording.js";

export function progress() {
  const chapters = all("[data-work]").map((line) => {
    const { exercises, questions } = JSON.parse(line.dataset.work);
    const open = exercises.filter(({ name }) => !isRight(recall("exercise", name)));
    const answered = questions.filter((name) => recall("question", name)).length;
    const begun = answered || exercises.some(({ name }) => recall("exercise", name));
    line.textContent = say("Exercises right: {right} of {exercises}. Questions answered: {answered} of {questions}.", {
      right: exercises.length - open.length, exercises: exercises.length, answered, questions: questions.length,
    });
    line.classList.toggle("done", !open.length && answered === questions.length);
    return { open, begun };
  });

  // Go on from the last chapter that is begun, and then come back to what was skipped.
  const last = chapters.findLastIndex(({ begun }) => begun);
  if (last < 0) return;
  const [next] = [...chapters.slice(last), ...chapters].flatMap(({ open }) => open);
  const link = document.getElementById("next");
  link.textContent = next ? say("Next: {title}", next) : say("Every exercise is right. Take the course further");
  link.href = next?.link ?? "#notebooks";
}
