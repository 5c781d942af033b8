import { h } from "/dom.js";
import { petalRain } from "/flower.js";
import { seatName, words } from "/words.js";
import { FACES } from "./data.js";
import { colours, headline, looksOf, numbered, picture, podium, results } from "./faces.js";

const LIDS = "M12 14q22 22 44 0M18 20l-6 8M34 25v10M50 20l6 8M84 14q22 22 44 0M90 20l-6 8M106 25v10M122 20l6 8M52 54q18 16 36 0";
const AUDIENCE = [16, 6, 21, 11, 25];

export function scene({ link: { frame, online } }) {
  const { view, flash } = frame;
  const kicker = view.round > 0 && (view.variant === "all-nuts" ? words("top_face.round", view) : words("top_face.turn", view));
  const always = { kicker, title: headline(view) };
  const audience = h("div.bouquet", { "aria-hidden": true }, AUDIENCE.map((number) => picture(number)));
  if (flash && online) {
    const face = FACES.find(({ description }) => flash.includes(description));
    const title = view.phase === "peek" ? always.title : words("top_face.for_one");
    return { kicker, key: "peek", title, body: h("div.peek", face && picture(face.number), h("p", flash)) };
  }
  if (view.phase === "over") return { ...always, key: "podium", body: [h("div.notes.fit", podium(view)), view.winners.length > 0 && petalRain()] };
  if (view.phase === "eyes_shut" || view.phase === "peek") {
    const lids = h("div.lids", h("svg", { viewBox: "0 0 140 70", "aria-hidden": true }, h("path", { d: LIDS })), h("p", words("top_face.no_peeking")));
    return { ...always, key: "wide", body: [lids, notes(view)] };
  }
  const hasNoGrid = view.boxed || view.phase === "starter" || (view.phase === "ready" && !view.active && view.results.length > 0);
  return hasNoGrid ? { ...always, key: "wide", body: [audience, notes(view)] } : { ...always, key: "table", body: [grid(view), notes(view)] };
}

function notes(view) {
  const facesAreUp = ["sand", "guess", "last_guess", "picks"].includes(view.phase);
  const picks = (player) => Object.keys(view.claims).filter((card) => view.claims[card] === player);
  const row = (player) => h("li", h("b", seatName(player)), " ", h("span", picks(player).map((card) => `#${card}`).join(" ")), " ", h("em", Object.hasOwn(view.scores, player) && view.scores[player]));
  return h(
    "div.notes.fit",
    view.variant === "race" && view.finds > 0 && h("p.finds", words("top_face.finds", view)),
    !view.active && view.phase === "ready" && h("p", words("top_face.ready", { ready: view.ready.length, players: view.players.length })),
    colours(view),
    (!facesAreUp || (view.active && view.finds > 0)) && results(view.results),
    h("ul.roster", view.players.filter((player) => Object.hasOwn(view.scores, player) || picks(player).length > 0).map(row)),
  );
}

function grid(view) {
  const holder = (card) => view.claims[card];
  const place = ({ number }) => (view.grid.includes(number) ? h("div.card", { class: holder(number) && "claimed" }, numbered(number, holder(number), looksOf(number))) : h("span.gap"));
  return h("div.grid", FACES.map(place));
}
