// A phone before and between games.

import { button, form, h } from "./dom.js";
import { flower } from "./flower.js";

const WHERE = { here: "on a phone", gone: "phone is away", none: "by voice" };

export function seatList(seats) {
  return h(
    "ul.seats",
    seats.map(({ name, phone }) => h("li", { key: name, class: phone }, h("b", name), " ", h("span", WHERE[phone]))),
  );
}

const smile = (nth) => h("img.face", { src: `smile-${nth}.svg`, alt: "" });

export const bouquet = () =>
  h("div.bouquet", { "aria-hidden": true }, smile(1), flower(7, 0), smile(2), flower(9, 2), smile(3));

export function chooseSeat({ seats, takes_names, asks_for }, send) {
  if (asks_for) {
    const body = h("p", `Another player has to let this phone take ${asks_for}’s seat. It is on their phones now.`);
    return { key: "asking", title: "Asking the table", body };
  }
  const open = seats.filter(({ phone }) => phone !== "here");
  const sit = (name) => send({ type: "sit", name });
  const label = ({ name, phone }) => (phone === "gone" ? `${name}, on a new phone` : name);
  const field = { id: "name", maxlength: 40, autocomplete: "given-name", required: true };
  const body = [
    h("div.buttons.stacked", open.map((seat) => button(label(seat), () => sit(seat.name), { key: seat.name }))),
    takes_names &&
      form(
        (sent) => sit(sent.elements.name.value),
        h("label", { for: "name" }, "Your name"),
        h("input", field),
        h("button.primary", "Take a seat"),
      ),
    !takes_names && !open.length && h("p", "Every seat has a phone. New players can join before the next game."),
  ];
  return { key: "seat", title: "Who are you?", body };
}

export function lobby({ seat, seats }) {
  return { key: "lobby", title: `You’re in, ${seat}`, body: [bouquet(), h("h2", "At the table"), seatList(seats)] };
}

export function requests(frame, send) {
  const answer = (seat, allowed) => () => send({ type: "let_in", seat, allowed });
  return (frame?.requests ?? []).map((seat) =>
    h(
      "div.panel",
      { key: seat },
      h("p", `A new phone asks for ${seat}’s seat. Is it ${seat}’s?`),
      h("div.buttons", button("Let it in", answer(seat, true)), button("Keep it out", answer(seat, false))),
    ),
  );
}
