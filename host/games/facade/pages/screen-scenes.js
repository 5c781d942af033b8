// Facade on the room screen: a row of flowers, and above it the stage.

import { h } from "/dom.js";
import { change, isScored, letter, petalsOf, roundName, told, topicOf } from "./round.js";
import { colourOf, flower, petalRain } from "/flower.js";
import { counted, listed, winning } from "/words.js";

const WIDTH = 1000;
const STEPS = [
  ["CardDrawn", "Reflection cards"],
  ["PetalsWon", "Petals gather"],
  ["PetalsLost", "Petals fall"],
  ["Aimed", "Who aimed at whom?"],
];

export function scene({ link: { frame: { view, seats } } }) {
  const stage = stageOf(view);
  return { kicker: roundName(view), ...stage, body: [h("div.stage", stage.body), stage.key !== "vetoes" && garden(view, seats)] };
}

function stageOf(view) {
  const { phase, revealed } = view;
  const topic = topicOf(view);
  if (phase === "writing") return { key: "writing", lead: "The topic", title: topic, body: reflectionCards(view) };
  if (phase === "vote") {
    const note = h("p.note", `${view.flag ? "This one may have a thorn. " : ""}${counted(view.undecided.length, "vote")} to come.`);
    return { key: "vote", title: "Keep it or veto it?", body: [letter(revealed.find(({ author }) => author === view.challenged)), note] };
  }
  if (phase === "veto_window" && view.reading === null) {
    return { key: "vetoes", title: topic, body: h("div.letters", { "--columns": Math.ceil(revealed.length / 2) }, revealed.map((shown) => letter(shown))) };
  }
  if (!isScored(view)) {
    const shown = spotlit(view);
    return { key: "reveal", title: topic, body: shown ? letter(shown) : h("div.envelope", { "aria-hidden": true }) };
  }
  if (view.announced) {
    const title = STEPS.find(([kind]) => view.announced.includes(kind))?.[1] ?? "Who is defended?";
    return { key: "scoring", title, body: arrows(view) };
  }
  if (phase === "over") return { key: "winner", title: winning(view.winners), body: champions(view) };
  if (phase === "applause") return { key: "scoring", title: `Applause decides: ${listed(view.winners)}`, body: arrows(view) };
  return { key: "scoring", title: view.round ? "The petals" : "Say something kind", body: arrows(view) };
}

const spotlit = (view) => (view.phase === "writing" || isScored(view) ? null : view.revealed.find(({ author }) => author === (view.challenged ?? view.reading)));

function reflectionCards(view) {
  const held = view.round_players.flatMap((player) => view.hands[player].map((card) => h("li.reflection", h("small", player), " ", card.text)));
  return h("ul.held", held);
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
        { key: admirer, class: reason, "--colour": colourOf(place(admirer)), "--nth": nth++ },
        h("circle", { cx: from, cy: height - 6, r: 6 }),
        h("path.line", { d: `M${from} ${height - 6}C${from} ${top} ${to} ${top} ${to} ${height - 18}`, pathLength: 1 }),
        h("path.head", { d: `M${to - 10} ${height - 22}h20l-10 20Z` }),
      );
    });
  });
  const label = aims.filter(({ admirers }) => admirers.length).map(({ admirers, target }) => `${listed(admirers)} aimed at ${target}.`);
  return h("svg.arrows", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label.join(" ") || "No arrows yet." }, arcs);
}

function champions(view) {
  return [
    h("div.champions", view.winners.map((player) => flower(view.petals[player], view.seated.indexOf(player), view.petals[player]))),
    petalRain(),
  ];
}

function garden(view, seats) {
  const shown = spotlit(view);
  const defended = told(view, "Defended")[0]?.players ?? [];
  const [lost, won] = [told(view, "PetalsLost"), told(view, "PetalsWon")];
  const finished = view.phase === "over" && !view.announced;
  const plant = (player, place) => {
    const petals = petalsOf(view, player);
    const [loss, gain] = finished ? [0, 0] : [-change(lost, player), change(won, player)];
    const domed = !finished && defended.includes(player);
    const flying = (count, way) => h("span", Array.from({ length: count }, (_, nth) => h("i.loose", { class: way, "--nth": nth })));
    const dim = shown && ![shown.author, shown.target].includes(player);
    const tags = finished ? [view.winners.includes(player) && "winner"] : tagsOf(view, player, seats, shown, domed);
    return h(
      "li",
      { key: player, class: [domed && "defended", dim && "dim"].filter(Boolean).join(" "), "--colour": colourOf(place), "--to-pool": (view.seated.length / 2 - place - 0.5) / view.seated.length },
      h("div.bloom", flower(petals, place, petals), flying(loss, "falling"), flying(gain, "gathering"), loss > 0 && h("span.loss", `−${loss}`), gain > 0 && h("span.gain", `+${gain}`)),
      h("b", player),
      h("span.unseen", counted(petals, "petal")),
      h("span.tag", tags.filter(Boolean).join(" · ")),
    );
  };
  return h("ul.garden", view.seated.map(plant));
}

function tagsOf(view, player, seats, shown, domed) {
  if (view.phase === "writing") {
    const onPhone = seats.some(({ name, phone }) => name === player && phone === "here");
    return [view.round_players.includes(player) && (view.handed_in.includes(player) ? "✓ sealed" : onPhone ? "writing…" : "no phone")];
  }
  if (shown) return [shown.author === player && "from", shown.target === player && "to"];
  return [domed && "defended", told(view, "CardDrawn").some((drawn) => drawn.player === player) && "card"];
}
