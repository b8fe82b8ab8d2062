// On a phone, a tap on a picture enlarges it. It is then swiped sideways, under its sliders.
import { element } from "./elements.js";
import { say } from "./wording.js";

export function enlargeable(figure) {
  const scroller = figure.querySelector(".player, .window");
  const button = element("button", { type: "button", className: "enlarge" }, say("Enlarge"));
  button.setAttribute("aria-pressed", false);
  figure.append(button);

  function toggle(side) {
    button.setAttribute("aria-pressed", figure.classList.toggle("large"));
    scroller.scrollLeft = side * (scroller.scrollWidth - scroller.clientWidth);
  }
  button.onclick = () => toggle(0);
  scroller.addEventListener("click", (event) => {
    const onPicture = event.composedPath()[0].matches("[part=picture], img");
    if (onPicture && button.offsetParent) toggle(Math.round(event.clientX / innerWidth));
  });
}
