// Who is at the table, and a phone before and between games.

import { history } from "./captions.js";
import { button, form, h } from "./dom.js";
import { flower } from "./flower.js";
import { recall } from "./memory.js";
import { gameName, seatName, words } from "./words.js";

const MOST_SEATS = 8;
const LINES_FOR_A_WATCHER = 8;

const smile = (nth) => h("img.face", { src: `smile-${nth}.svg`, alt: "" });

export const bouquet = () => h("div.bouquet", { "aria-hidden": true }, smile(1), flower(7, 0), smile(2), flower(9, 2), smile(3));

export const nameTag = (name) => h("b.name.fit", seatName(name));

export const seatList = (seats) =>
  h("ul.seats", seats.map(({ name, phone }) => h("li", { key: name, class: phone }, nameTag(name), " ", h("span", words(`seats.phone.${phone}`)))));

export function chooseSeat({ seats, asks_for }, send) {
  if (asks_for) {
    const body = [h("p", words("seats.asking", { player: asks_for })), button(words("seats.cancel"), () => send({ type: "stand" }))];
    return { key: "asking", title: words("seats.asking_title"), body };
  }
  const option = ({ name, phone }) =>
    button(phone === "none" ? seatName(name) : words("seats.new_phone", { player: name }), () => send({ type: "sit", name, moving: phone !== "none" }));
  const [free, taken] = [seats.filter(({ phone }) => phone !== "here"), seats.filter(({ phone }) => phone === "here")];
  const partners = seats.flatMap((seat) => seat.partners).map((name) => ({ name, phone: "none" }));
  const body = [
    h("div.buttons.stacked", [...free, ...partners].map(option)),
    free.length > 0 && h("p.hint", words("seats.newcomer")),
    form(
      (sent) => send({ type: "sit", name: sent.elements.name.value }),
      h("label", { for: "name" }, words("seats.name")),
      h("input", { id: "name", maxlength: 40, autocomplete: "given-name", required: true, defaultValue: recall("name") }),
      h("button.primary", words("seats.sit")),
    ),
    taken.length > 0 && h("details", h("summary", words("seats.changing")), h("div.buttons.stacked", taken.map(option))),
  ];
  return { key: "seat", title: words("seats.title"), body, isAtRest: true };
}

export function lobby({ seat, seats }) {
  const body = [bouquet(), h("h2", words("seats.at_the_table")), seatList(seats), seats.length > MOST_SEATS && h("p", words("seats.pairs"))];
  return { key: "lobby", title: words("seats.in", { player: seat }), body, isAtRest: true };
}

/** For one who has left, or is waiting for a seat or for the next game. */
export function watching({ link: { frame, lines }, send }) {
  const body = [
    frame.watching === "no_seat" && button(words("watching.deal_me_in"), () => send({ type: "command", meaning: "is_back" })),
    h("h2", words("menu.history")),
    history(lines.slice(-LINES_FOR_A_WATCHER)),
  ];
  return { key: "watching", title: words(`watching.${frame.watching}`), body, isAtRest: true };
}

export function tally({ games, wins }) {
  const row = ([name, count]) => h("li", nameTag(name), " ", h("span", words("tally.wins", { wins: count })));
  const results = games.map(({ key, winners }) => h("li", words("tally.game", { text: gameName(key), players: winners })));
  return wins.length > 0 && h("div.tally", h("h2", words("tally.title")), h("ol.seats", wins.map(row)), h("ol.games.fit", results));
}

export function requests(frame, send) {
  const answer = (label, seat, allowed) => button(label, () => send({ type: "let_in", seat, allowed }));
  return frame.requests.map((seat) =>
    h(
      "div.panel",
      { key: seat },
      h("p", words("seats.request", { player: seat })),
      h("div.buttons", answer(words("seats.let_in"), seat, true), answer(words("seats.keep_out"), seat, false)),
    ),
  );
}
