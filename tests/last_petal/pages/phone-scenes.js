import { button, h } from "/dom.js";
import { words } from "/words.js";

export function scene({ link, send }) {
  const { petals, yours } = link.frame.view;
  const pluck = (count) => button(words("last_petal.pluck", { count }), () => send({ type: "pluck", count }));
  return { key: `petals-${petals}`, title: words("last_petal.petals", { petals }), body: h("p", yours && [pluck(1), pluck(2)]) };
}
