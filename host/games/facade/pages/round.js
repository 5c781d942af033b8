// What the phone and the room screen both say of a round of Facade.

import { h } from "/dom.js";
import { gameName, words } from "/words.js";

export const roundName = (view) => (view.is_tiebreak ? words("facade.tiebreak") : view.round ? words("facade.round", view) : gameName("facade"));

export const isScored = (view) => ["between_rounds", "applause", "over"].includes(view.phase);

export const isWon = (view) => view.phase === "over" && view.winners.length > 0;

/** The events of one kind in the scoring, once the host has come to them. Nothing is shown ahead of its telling. */
export function told(view, kind) {
  const reached = isScored(view) && (view.announced?.includes(kind) ?? true);
  return reached ? view.last_scoring.filter((event) => event.kind === kind) : [];
}

export function change(events, player) {
  const own = events.filter((event) => event.player === player);
  return own.reduce((sum, event) => sum + (event.petals ?? 0) - (event.paid ?? 0), 0);
}

/** Null at the end of the game, until the host has come to that player. */
export function petalsOf(view, player) {
  if (!Object.hasOwn(view.petals, player)) return null;
  const untold = view.announced ? view.last_scoring.filter(({ kind }) => !view.announced.includes(kind)) : [];
  return view.petals[player] - change(untold, player);
}

export const aimLines = (view) => told(view, "Aimed").flatMap((aim) => (aim.admirers.length ? words("facade.scoring.aimed", aim) : []));

/** One revealed compliment. Its words appear one by one, at about the pace of the host's voice. */
export function letter({ author, target, text, vetoed }, ...footer) {
  const spans = text.split(" ").map((word, index) => [h("span", { "--nth": index }, word), " "]);
  const instead = words(`facade.letter.${vetoed ? "vetoed" : target ? "unspoken" : "nothing"}`);
  return h(
    "div.letter.fit",
    { key: author },
    h("p.to", target && (target === author ? words("facade.letter.to_self") : words("facade.letter.to", { player: target }))),
    text ? h("p.words", spans) : h("p.words.none", instead),
    h("p.from", words("facade.letter.from", { player: author })),
    footer,
  );
}
