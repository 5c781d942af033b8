// Facade on the room screen: a row of flowers, and above it the stage.

import { h } from "/dom.js";
import { colourOf, flower, petalRain } from "/flower.js";
import { nameTag } from "/seats.js";
import { capitalised, seatName, words } from "/words.js";
import { aimLines, change, isScored, isWon, letter, petalsOf, roundName, told } from "./round.js";

const WIDTH = 1000;
const STEPS = ["CardDrawn", "PetalsWon", "PetalsLost", "Aimed"];

export function scene({ link }) {
  const { view, seats } = link.frame;
  const stage = stageOf(view);
  return { kicker: roundName(view), ...stage, body: [h("div.stage", stage.body), stage.key !== "vetoes" && garden(view, seats)] };
}

function stageOf(view) {
  const { phase, revealed } = view;
  const [topic, shown] = [capitalised(view.topic), spotlit(view)];
  if (phase === "writing") return { key: "writing", lead: words("facade.topic"), title: topic, body: reflectionCards(view) };
  if (phase === "vote") {
    const note = h("p.note", view.flag && words("facade.vote.flagged"), " ", words("facade.vote.to_come", { votes: view.undecided.length }));
    return { key: "vote", title: words("facade.vote.title"), body: [letter(shown), note] };
  }
  if (phase === "veto_window" && !shown) {
    return { key: "vetoes", title: topic, body: h("div.letters", { "--columns": Math.ceil(revealed.length / 2) }, revealed.map((each) => letter(each))) };
  }
  if (!isScored(view)) return { key: "reveal", title: topic, body: shown ? letter(shown) : h("div.envelope", { "aria-hidden": true }) };
  if (isWon(view)) return { key: "winner", title: words("wins", { players: view.winners }), body: champions(view) };
  let title = view.round ? words("facade.scoring.title") : words("facade.begin");
  if (phase === "applause") title = words("facade.scoring.applause", { players: view.winners });
  if (view.announced) title = words(`facade.steps.${STEPS.find((kind) => view.announced.includes(kind)) ?? "Defended"}`);
  return { key: "scoring", title, body: arrows(view) };
}

const spotlit = (view) => (view.phase === "writing" || isScored(view) ? null : view.revealed.find(({ author }) => author === (view.challenged ?? view.reading)));

function reflectionCards(view) {
  const held = view.round_players.flatMap((player) => view.hands[player].map((card) => h("li.reflection", h("small", seatName(player)), " ", card.text)));
  return h("ul.held.fit", held);
}

/** An arc from each admirer to their target. Each lands at a spot of its own, so that the heads can be counted. */
function arrows(view) {
  const height = 215;
  const column = WIDTH / view.seated.length;
  const place = (player) => view.seated.indexOf(player);
  const aims = told(view, "Aimed").filter(({ target }) => place(target) >= 0);
  let nth = 0;
  const arcs = aims.flatMap(({ admirers, target, reason }) => {
    // Of those who come from one side, the nearest lands outermost, so their arcs do not cross.
    const side = (admirer) => 1 / (place(admirer) - place(target));
    const present = admirers.filter((admirer) => place(admirer) >= 0).sort((one, other) => side(one) - side(other));
    return present.map((admirer, index) => {
      const span = place(target) - place(admirer);
      const from = (place(admirer) + 0.5) * column + Math.sign(span) * 44;
      const to = (place(target) + 0.5) * column + (index - (present.length - 1) / 2) * Math.min(22, 70 / present.length);
      const top = height - 60 - 215 * Math.sqrt(Math.abs(span) / (view.seated.length - 1));
      return h(
        "g.arc",
        { key: admirer, class: reason, "--colour": colourOf(view.colours[admirer]), "--nth": nth++ },
        h("circle", { cx: from, cy: height - 6, r: 6 }),
        h("path.line", { d: `M${from} ${height - 6}C${from} ${top} ${to} ${top} ${to} ${height - 18}`, pathLength: 1 }),
        h("path.head", { d: `M${to - 10} ${height - 22}h20l-10 20Z` }),
      );
    });
  });
  return h("svg.arrows", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": aimLines(view).join(". ") || words("facade.scoring.no_arrows") }, arcs);
}

function champions(view) {
  return [
    h("div.champions", view.winners.map((player) => flower(view.petals[player], view.colours[player], view.petals[player]))),
    petalRain(),
  ];
}

function garden(view, seats) {
  const shown = spotlit(view);
  const defended = told(view, "Defended")[0]?.players ?? [];
  const [lost, won] = [told(view, "PetalsLost"), told(view, "PetalsWon")];
  const finished = isWon(view);
  const plant = (player, place) => {
    const petals = petalsOf(view, player);
    const [loss, gain] = finished ? [0, 0] : [-change(lost, player), change(won, player)];
    const domed = !finished && defended.includes(player);
    const flying = (count, way) => h("span", Array.from({ length: count }, (_, nth) => h("i.loose", { class: way, "--nth": nth })));
    const dim = shown && ![shown.author, shown.target].includes(player);
    const tags = finished ? [view.winners.includes(player) && "winner"] : tagsOf(view, player, seats, shown, domed);
    return h(
      "li",
      { key: player, class: [domed && "defended", dim && "dim"].filter(Boolean).join(" "), "--colour": colourOf(view.colours[player]), "--to-pool": (view.seated.length / 2 - place - 0.5) / view.seated.length },
      h("div.bloom", flower(petals ?? 0, view.colours[player], petals ?? "?"), flying(loss, "falling"), flying(gain, "gathering"), loss > 0 && h("span.loss", `−${loss}`), gain > 0 && h("span.gain", `+${gain}`)),
      nameTag(player),
      h("span.unseen", petals !== null && words("facade.petals", { petals })),
      h("span.tag", tags.filter(Boolean).map((tag) => words(`facade.tags.${tag}`)).join(" · ")),
    );
  };
  return h("ul.garden", view.seated.map(plant));
}

function tagsOf(view, player, seats, shown, domed) {
  if (view.phase === "writing") {
    const onPhone = seats.some(({ name, phone }) => name === player && phone === "here");
    return [view.round_players.includes(player) && (view.handed_in.includes(player) ? "sealed" : onPhone ? "writing" : "no_phone")];
  }
  if (shown) return [shown.author === player && "from", shown.target === player && "to"];
  return [domed && "defended", told(view, "CardDrawn").some((drawn) => drawn.player === player) && "card"];
}
