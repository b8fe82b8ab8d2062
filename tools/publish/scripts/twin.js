// The link to the other language leads to the reader's place, which `place` gives as an address's end.
export function twin(place) {
  const link = document.querySelector("#twin[data-alike]");
  if (!link) return;
  const page = link.href;
  // Before the click too, for a reader who copies the link or opens it in a new tab.
  for (const event of ["pointerenter", "pointerdown", "focus", "click"]) {
    link.addEventListener(event, () => (link.href = page + place()));
  }
}
