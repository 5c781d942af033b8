// The deck, and what the phone and the room screen both say of Top Face!

import { FACES, TRAITS } from "./data.js";
import { h } from "/dom.js";
import { counted } from "/words.js";

const PICTURES = FACES.map(({ svg }) => `data:image/svg+xml,${encodeURIComponent(svg)}`);

export const faceOf = (number) => FACES[number - 1];
export const picture = (number, alt = "") => h("img.face", { src: PICTURES[number - 1], alt, draggable: "false" });
export const looksOf = (number) => {
  const { colour, ...features } = faceOf(number).features;
  const made = Object.entries(features).map(([feature, value]) => TRAITS[feature][value]).filter((trait) => trait.make);
  return `${made.map((trait) => trait.clue).join(" ")} ${TRAITS.colour[colour].label}.`;
};
export const turnName = (view) => (view.round ? `${view.variant === "all-nuts" ? "Round" : "Turn"} ${view.round}` : "");

export function resultOf({ maker, finder }) {
  return finder ? `${finder} found ${maker}’s face` : `Nobody found ${maker}’s face`;
}

export function results(view) {
  const result = (event) => h("li", { class: !event.finder && "missed" }, event.card && picture(event.card), h("span", resultOf(event)));
  return h("ul.results", { key: JSON.stringify(view.results), class: view.results.length > 1 && "many" }, view.results.map(result));
}

export function colours(view) {
  const hints = Object.entries(view.colours).map(([player, colour]) => h("li", `${player}: ${TRAITS.colour[colour].label.toLowerCase()}`));
  return hints.length > 0 && h("ul.colours", hints);
}

export function standings(view) {
  const ranked = Object.entries(view.scores).sort((one, other) => other[1] - one[1]);
  const row = ([player, score], nth) =>
    h("li", { class: view.winners.includes(player) && "won", "--share": score / (ranked[0][1] || 1), "--nth": ranked.length - nth }, h("b", player), " ", h("i"), h("span", counted(score, "point")));
  return h("ol.podium", ranked.map(row));
}

/** What is going on, for somebody who has nothing to do. */
export function headline(view) {
  const { active, peeker } = view;
  const titles = {
    starter: "Make your most original face!",
    eyes_shut: `Eyes shut, all but ${peeker}`,
    peek: `Eyes shut, all but ${peeker}`,
    clues: "Clues come first",
    ready: active ? `${active} is up` : "Learn your faces",
    sand: "Make your face, and look!",
    shout: `${active} is up`,
    guess: `Find ${active}’s face!`,
    last_guess: "Time’s up: last card!",
    matches: "Who found whom?",
    dispute: "Who holds that card?",
    picks: "Grab two cards!",
  };
  return titles[view.phase];
}
