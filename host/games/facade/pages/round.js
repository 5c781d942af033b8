// What the phone and the room screen both say of a round of Facade.

import { h } from "/dom.js";
import { capitalised, counted, listed } from "/words.js";

export const roundName = (view) => (view.is_tiebreak ? "Tie-break" : view.round ? `Round ${view.round} of ${view.rounds}` : "Facade");

export const topicOf = (view) => capitalised(view.topic);

export const isScored = (view) => ["between_rounds", "applause", "over"].includes(view.phase);

/** The events of one kind in the scoring, once the host has come to them. Nothing is shown ahead of its telling. */
export function told(view, kind) {
  const reached = isScored(view) && (view.announced?.includes(kind) ?? true);
  return reached ? view.last_scoring.filter((event) => event.kind === kind) : [];
}

export function change(events, player) {
  const own = events.filter((event) => event.player === player);
  return own.reduce((sum, event) => sum + (event.petals ?? 0) - (event.paid ?? 0), 0);
}

export function petalsOf(view, player) {
  const untold = view.announced ? view.last_scoring.filter(({ kind }) => !view.announced.includes(kind)) : [];
  return view.petals[player] - change(untold, player);
}

export function scoringLines(view) {
  const defended = told(view, "Defended").map(({ players }) => (players.length ? `Defended: ${listed(players)}` : "Nobody is defended"));
  return [
    ...defended,
    ...told(view, "Aimed").flatMap(({ admirers, target }) => (admirers.length ? `${listed(admirers)} aimed at ${target}` : [])),
    ...told(view, "PetalsLost").map(({ player, paid }) => `${player} loses ${counted(paid, "petal")}`),
    ...told(view, "PetalsWon").map(({ player, petals }) => `${player} wins ${counted(petals, "petal")}`),
    ...told(view, "CardDrawn").map(({ player }) => `${player} draws a card`),
  ];
}

/** One revealed compliment. Its words appear one by one, at about the pace of the host's voice. */
export function letter({ author, target, text, vetoed }, ...footer) {
  const words = text.split(" ").map((word, index) => [h("span", { "--nth": index }, word), " "]);
  const instead = vetoed ? "Vetoed" : target ? "With compliments" : "Nothing this time";
  return h(
    "div.letter",
    { key: author, class: text.length > 150 ? "long" : text.length > 70 && "middling" },
    h("p.to", target ? `To ${target === author ? "myself" : target},` : ""),
    text ? h("p.words", words) : h("p.words.none", instead),
    h("p.from", `from ${author}`),
    footer,
  );
}
