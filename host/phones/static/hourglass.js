import { byId, draw, h } from "./dom.js";
import { words } from "./words.js";

const GLASS = "M10 8H50C50 34 34 42 33 50C34 58 50 66 50 92H10C10 66 26 58 27 50C26 42 10 34 10 8Z";

/** It runs on from the latest frame. A secret timer shows its sand and nothing else. */
export const drawHourglass = ({ frame }) => draw(byId("timer"), frame?.timer && hourglass(frame));

function hourglass({ timer, receivedAt }) {
  const left = Math.max(0, timer.left - (timer.running ? (performance.now() - receivedAt) / 1000 : 0));
  const sand = 34 * Math.min(1, left / timer.seconds);
  const seconds = Math.ceil(left);
  const label = timer.secret ? (left ? words("timer.running") : words("timer.empty")) : words("timer.left", { seconds });
  return h(
    "div.hourglass",
    { role: "img", "aria-label": label, class: !timer.secret && seconds <= 10 && "nearly" },
    h(
      "svg",
      { viewBox: "0 0 60 100" },
      h("clipPath", { id: "glass" }, h("path", { d: GLASS })),
      h(
        "g.sand",
        { "clip-path": "url(#glass)" },
        h("rect", { y: 50 - sand, width: 60, height: sand }),
        h("path", { d: `M0 100V${68 + sand}L30 ${58 + sand}L60 ${68 + sand}V100Z` }),
        timer.running && left > 0 && h("rect", { x: 29, y: 50, width: 2, height: 42 }),
      ),
      h("path.glass", { d: GLASS }),
      h("path.frame", { d: "M5 5H55M5 95H55" }),
    ),
    !timer.secret && h("b", seconds),
  );
}
