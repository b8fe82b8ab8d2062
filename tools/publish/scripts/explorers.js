// The course's player, fed from the packs that frames.py writes.
import { player } from "../../../linreg_lessons/drawing/player.js";
import { loadText, root } from "./files.js";

const MOST_PACKS = 8; // held at once: a phone has little memory
const packs = new Map(); // the least recently used first

function pack(path) {
  const loading = packs.get(path) ?? loadText(path).then(JSON.parse);
  packs.delete(path);
  packs.set(path, loading);
  if (packs.size > MOST_PACKS) packs.delete(packs.keys().next().value);
  return loading.catch((error) => (packs.delete(path), Promise.reject(error)));
}

export function explorer(figure, onmove) {
  const { statement, first, perPack } = JSON.parse(figure.querySelector("script").textContent);
  const { folder } = figure.dataset;
  const number = (place) =>
    place.reduceRight((sum, stop, i) => sum * statement.sliders[i].readouts.length + stop, 0);
  const path = (place) => `${folder}/${Math.floor(number(place) / perPack)}.js`;
  let reached = false; // a reader who only scrolls past pays for no frames

  async function feed(places, ahead) {
    if (ahead && !reached) return [];
    const { tags, frames } = await pack(path(places[0]));
    return places
      .filter((place) => path(place) === path(places[0]))
      .map((place) => frames[number(place) % perPack])
      .map((frame) => ({ ...frame, layer: frame.layer.map((i) => tags[i]).join("<") }));
  }

  const background = new URL(`${folder}/background.webp`, root);
  const shown = player(figure.querySelector(".player"), statement, { background, feed, frames: [first], onmove });
  function reach() {
    if (!reached) pack(path(shown.place())).catch(() => {}); // the player tells of it, if it matters
    reached = true;
  }
  for (const event of ["pointermove", "input", "click", "focusin"]) figure.addEventListener(event, reach);
  return shown;
}
