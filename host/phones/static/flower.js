// A player's score, as a flower with that many petals.

import { h } from "./dom.js";

const COLOURS = ["#ff8fab", "#ffd166", "#8fd3ff", "#c9a7ff", "#ffa770", "#8be0b0", "#fff0dc", "#ff7b7b"];
const STEM = "M-2 18H2V66C6 53 18 49 29 50C26 62 14 69 2 69V72H-2V69C-14 69 -26 62 -29 50C-18 49 -6 53 -2 66Z";
const FEWEST_PLACES = 7;
const MOST_IN_A_RING = 13;

export const colourOf = (number) => COLOURS[number % COLOURS.length];

/** A few petals fan out from the top, and faint outlines stand for those still to be won. */
function ring(count, size, offset) {
  const places = Math.max(count, FEWEST_PLACES);
  const petal = (_, index) =>
    h("path.petal", {
      d: "M0 -8C-21 -20 -17 -43 0 -48C17 -43 21 -20 0 -8Z",
      class: index >= count && "bare",
      "--turn": `${((index + offset - (count - 1) / 2) * 360) / places}deg`,
      "--size": size,
    });
  return h("g", Array.from({ length: places }, petal));
}

export function flower(petals, colour, label) {
  const inner = petals > MOST_IN_A_RING ? Math.floor(petals / 2) : 0;
  return h(
    "svg.flower",
    { viewBox: "-50 -50 100 100", "aria-hidden": true, "--colour": colourOf(colour) },
    label !== undefined && h("path.stem", { d: STEM }),
    ring(petals - inner, 1, 0),
    inner > 0 && ring(inner, 0.76, petals % 2 ? 0 : 0.5),
    h("circle", { r: label === undefined ? 12 : 19 }),
    h("text", { y: 8.5 }, label),
  );
}

export function petalRain() {
  const petal = (_, nth) => h("i.loose", { "--nth": nth, "--across": (nth * 37) % 100, "--colour": colourOf(nth) });
  return h("div.rain", { "aria-hidden": true }, Array.from({ length: 28 }, petal));
}
