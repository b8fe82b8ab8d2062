// Sizing a slide's type and picture, on the screen and on paper. A slide is 1280 × 720.
import { all } from "./elements.js";

const [LARGEST, SMALLEST, SMALLEST_ON_PAPER] = [42, 28, 14]; // the type
const [LOW, HIGH] = [320, 600]; // a picture

// The largest whole number in a range at which `works` is true, or the lowest. That one is left set.
function largest(low, high, works) {
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (works(middle)) low = middle;
    else high = middle - 1;
  }
  works(low);
}

// The type comes first, and a picture takes the room that is left. `states` open the folds.
function size(sheet, smallest, states) {
  const boxes = [sheet, ...all(".formula, .table, pre", sheet)];
  const fitsNow = () =>
    sheet.scrollHeight <= sheet.clientHeight && boxes.every((box) => box.scrollWidth <= box.clientWidth + 2);
  const fitsWith = (name) => (pixels) => {
    sheet.style.setProperty(name, `${pixels}px`);
    return states.every((enter) => (enter(), fitsNow()));
  };
  sheet.style.setProperty("--tall", `${LOW}px`);
  largest(smallest, LARGEST, fitsWith("font-size"));
  if (sheet.querySelector("figure")) largest(LOW, HIGH, fitsWith("--tall"));
}

// On the screen a slide must fit whichever answer is open.
export function fit(sheet) {
  const choices = all("details", sheet);
  const opened = choices.filter((choice) => choice.open);
  size(sheet, SMALLEST, [{}, ...choices].map((choice) => () => (choice.open = true)));
  for (const choice of choices) choice.open = opened.includes(choice);
}

// On paper every slide is laid out at once, with all its folds open: see deck.css.
export function fitPaper() {
  for (const sheet of all(".sheet")) size(sheet, SMALLEST_ON_PAPER, [() => {}]);
}
