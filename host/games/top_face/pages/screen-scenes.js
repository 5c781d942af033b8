import { FACES } from "./data.js";
import { h } from "/dom.js";
import { colours, faceOf, headline, looksOf, picture, results, standings, turnName } from "./faces.js";
import { petalRain } from "/flower.js";
import { counted, winning } from "/words.js";

const LIDS = "M12 14q22 22 44 0M18 20l-6 8M34 25v10M50 20l6 8M84 14q22 22 44 0M90 20l-6 8M106 25v10M122 20l6 8M52 54q18 16 36 0";
const AUDIENCE = [16, 6, 21, 11, 25];

export function scene({ link: { frame: { view } } }) {
  const kicker = turnName(view);
  const audience = h("div.bouquet", { "aria-hidden": true }, AUDIENCE.map((number) => picture(number)));
  if (view.phase === "over") return { key: "podium", title: winning(view.winners), body: [standings(view), audience, petalRain()] };
  const title = headline(view);
  if (view.phase === "eyes_shut" || view.phase === "peek") {
    const words = view.card ? faceOf(view.card).description : "No peeking!";
    return { key: "peek", kicker, title, body: h("div.peek", view.card ? picture(view.card) : h("svg.lids", { viewBox: "0 0 140 70", "aria-hidden": true }, h("path", { d: LIDS })), h("p", words)) };
  }
  if (view.boxed || view.phase === "starter") return { key: "referee", kicker, title, body: [audience, notes(view)] };
  return { key: "table", kicker, title, body: [grid(view), notes(view)] };
}

function notes(view) {
  const facesAreUp = ["sand", "guess", "last_guess", "picks"].includes(view.phase);
  const open = Object.entries(view.scores).map(([player, score]) => `${player} ${score}`);
  return h(
    "div.notes",
    view.variant === "race" && view.finds > 0 && h("p.finds", `${counted(view.finds, "face")} found`),
    view.variant === "all-nuts" && view.phase === "ready" && h("p", `${view.ready.length} of ${view.players.length} ready`),
    colours(view),
    open.length > 0 && h("p.open", open.join(" · ")),
    facesAreUp && !view.finds ? !view.boxed && !view.easy && guessers(view) : results(view),
  );
}

function guessers(view) {
  const picks = (player) => Object.keys(view.claims).filter((card) => view.claims[card] === player);
  const row = (player) => h("li", h("b", player), " ", h("span", picks(player).map((card) => `#${card}`).join(" ") || "?"));
  return h("ul.guessers", view.players.filter((player) => player !== view.active).map(row));
}

function grid(view) {
  const card = ({ number }) => {
    if (!view.grid.includes(number)) return h("span.gap");
    const holder = view.claims[number];
    return h("div.card", { class: holder && "claimed" }, picture(number, looksOf(number)), h("span.number", number), holder && h("span.finger", holder));
  };
  return h("div.grid", FACES.map(card));
}
