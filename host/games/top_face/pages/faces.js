// The deck, and what the phone and the room screen both say of Top Face!

import { h } from "/dom.js";
import { nameTag } from "/seats.js";
import { seatName, words } from "/words.js";
import { FACES, TRAITS } from "./data.js";

const PICTURES = FACES.map(({ svg }) => `data:image/svg+xml,${encodeURIComponent(svg)}`);

export const picture = (number, alt = "") => h("img.face", { src: PICTURES[number - 1], alt, draggable: "false" });

export function looksOf(number) {
  const { colour, ...features } = FACES[number - 1].features;
  const made = Object.entries(features).map(([feature, value]) => TRAITS[feature][value]).filter((trait) => trait.make);
  return `${made.map((trait) => trait.clue).join(" ")} ${TRAITS.colour[colour].label}.`;
}

export const numbered = (card, holder, alt) => [picture(card, alt), h("span.number", card), holder && h("span.finger.fit", seatName(holder))];

export function results(events) {
  const result = (event) => h("li", event.card && h("div.card", numbered(event.card)), h("span", event.finder ? words("top_face.found", event) : words("top_face.missed", event)));
  return h("ul.results", events.map(result));
}

export function colours(view) {
  const hints = Object.entries(TRAITS.colour).map(([colour, { label }]) => ({ text: label, players: view.players.filter((player) => view.colours[player] === colour) }));
  return h("ul.colours", hints.map((hint) => hint.players.length > 0 && h("li", words("top_face.colour", hint))));
}

/** It fills from last place to first, as the host names them. */
export function podium(view) {
  const ranked = Object.entries(view.placed).sort((one, other) => other[1] - one[1]);
  const row = ([player, points]) =>
    h("li", { class: view.winners.includes(player) && "won", "--share": points / (ranked[0][1] || 1) }, nameTag(player), " ", h("i"), h("span", words("top_face.points", { points })));
  return ranked.length ? h("ol.podium", ranked.map(row)) : results(view.results);
}

/** What is going on, for somebody who has nothing to do. */
export function headline(view) {
  if (view.winners.length) return words("wins", { players: view.winners });
  const moment = view.before_go ? "before_go" : view.phase === "ready" && !view.active ? "all_ready" : view.phase;
  return words(`top_face.headline.${moment}`, view);
}
