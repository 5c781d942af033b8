import { button, form, h } from "/dom.js";
import { recall, remember } from "/memory.js";
import { toggle } from "/menu.js";
import { bouquet } from "/seats.js";
import { capitalised, gameName, seatName, words } from "/words.js";
import { FACES, TRAITS } from "./data.js";
import { colours, headline, looksOf, numbered, picture, podium, results } from "./faces.js";

const HALFWAY = 0.5;

let filters = {};
let filtersFor = null;

export function scene(phone) {
  const { view, seat } = phone.link.frame;
  const act = (message) => phone.send({ ...message, deal: view.deal });
  const still = { starter: bouquet, over: podium }[view.phase];
  const shown = still ? { key: view.phase, body: still(view) } : { secret: secretOf(view, seat), ...playing({ ...phone, view, seat, act }) };
  return {
    kicker: gameName(view.variant),
    title: ownTitle(view, seat) ?? headline(view),
    score: Object.hasOwn(view.scores, seat) && h("span.score", words("top_face.points", { points: view.scores[seat] })),
    settings: !view.boxed && toggle(words("top_face.clues_setting"), view.by_clues.includes(seat), (on) => phone.send({ type: "clues", on })),
    choices: (question) => choices(question, view, seat),
    ...shown,
    body: [askForClues(phone, view, seat), shown.body],
  };
}

/** The first stop of the Tab key and of a screen reader, ahead of 36 cards. Like a skip link, it shows only with the focus. */
function askForClues(phone, view, seat) {
  const isOffered = !view.boxed && view.phase !== "over" && view.players.includes(seat) && !view.by_clues.includes(seat);
  return isOffered && button(words("top_face.clues_wanted"), () => phone.send({ type: "clues", on: true }), { class: "unseen for-clues" });
}

/** Ready, pass and the shout have buttons of their own, and only the maker may give a face up: in the race, by a swap. */
function choices(question, view, seat) {
  if (["face_ready", "all_ready", "shout", "nuts_shout", "window", "picks"].includes(question.kind)) return [];
  return question.kind === "call" && (view.active !== seat || (view.variant === "race" && view.phase === "guess")) ? [] : question.choices;
}

const claimed = (view, seat) => Object.keys(view.claims).filter((card) => view.claims[card] === seat);
const inWindow = (view) => view.phase === "clues" && view.may.includes("point");

/** A heading never asks for what this player cannot do. */
function ownTitle(view, seat) {
  const { phase } = view;
  if (phase === "over" || view.before_go) return null;
  if (!view.players.includes(seat)) return words("watching.next_round");
  if (inWindow(view)) return claimed(view, seat).length ? words("top_face.own.one_more") : words("top_face.own.which", view.riddle);
  if (view.active === seat) return words(`top_face.own.${view.boxed ? "boxed" : phase === "clues" ? "learn" : "make"}`);
  const hasPicked = !view.boxed && ["guess", "last_guess", "picks"].includes(phase) && !view.may.includes("point");
  return hasPicked || (phase === "ready" && view.ready.includes(seat)) ? words("top_face.own.waiting") : null;
}

function secretOf(view, seat) {
  const [cards, { riddle }] = [claimed(view, seat), view];
  if (inWindow(view) && cards.length) return words("top_face.clues.one_more");
  if (inWindow(view)) return view.picks_left > 1 && !view.questions ? `${view.riddle_news} ${words("top_face.clues.picks", { picks: view.picks_left })}` : view.riddle_news;
  if (view.card) return words("top_face.card.yours", { text: FACES[view.card - 1].description });
  return cards.length && !riddle ? words("top_face.clues.claimed", { cards }) : undefined;
}

/** On a `board`, everything is in view at once, in places that do not depend on what they hold. */
function playing(turn) {
  const { view, seat } = turn;
  const allAtOnce = view.variant === "all-nuts";
  const making = view.active === seat || (allAtOnce && view.players.includes(seat));
  const news = h("div.news.fit", Object.keys(view.colours).length ? colours(view) : results(view.results.filter((event) => !allAtOnce || event.maker === seat)));
  if (view.boxed) return { key: "boxed", body: [making && actions(turn), results(view.results)] };
  if (inWindow(view)) return { key: "clues", urgent: true, body: shortlist(turn) };
  if (making && (view.active || view.phase === "ready" || view.riddle)) return { key: "making", layout: "board", body: [news, secretCard(turn), actions(turn)] };
  const bar = making && h("div.bar", secretCard(turn), actions(turn));
  return { key: "guessing", layout: "board", body: [narrowing(turn), (!making || view.easy) && news, bar, grid(turn)] };
}

/** Pass has a place of its own, which no other button ever has. */
function actions({ view, act }) {
  const action = (type) => button(type === "shout" ? view.shout : words(`top_face.buttons.${type}`), () => act({ type }), { class: type, disabled: !view.may.includes(type) });
  return h("div.actions", action(["ready", "shout", "swap", "done"].find((type) => view.may.includes(type)) ?? "wait"), action("pass"));
}

function secretCard({ view, link, render }) {
  const about = [link.room.code, view.round, view.card].join();
  const covered = recall("covered") === about;
  const turnOver = () => {
    remember("covered", covered ? null : about);
    render();
  };
  const label = covered ? words("top_face.card.show") : words("top_face.card.hide");
  const cover = h("button.cover", { type: "button", onclick: turnOver, "aria-label": label }, covered ? h("span", label) : view.card && picture(view.card));
  return view.card && h("div.secret", h("div.square", cover), h("p.fit", covered ? words("top_face.card.face_down") : FACES[view.card - 1].description));
}

function cardButton({ view, seat, act, complain }, card, finder) {
  const holder = finder ?? view.claims[card];
  const held = holder === seat ? words("top_face.grid.yours") : holder;
  const idle = !view.may.includes("point");
  const onclick = ({ currentTarget, clientX, clientY, detail }) => {
    const box = currentTarget.getBoundingClientRect();
    const away = Math.hypot(clientX - box.x - box.width / 2, clientY - box.y - box.height / 2) / (box.width / 2);
    if (idle) complain(view.before_go ? headline(view) : words("top_face.grid.not_now"));
    else act({ type: "point", card, off_centre: detail && !view.riddle ? Math.min(1, away) : HALFWAY }); // a key has no finger to measure
  };
  const looks = { class: finder ? "found" : holder && (holder === seat ? "mine" : "claimed"), "aria-label": `${card}. ${held ? `${seatName(held)}. ` : ""}${looksOf(card)}` };
  return h("button.card", { type: "button", key: card, "aria-disabled": idle, onclick, ...looks }, numbered(card, held));
}

function shortlist(turn) {
  const { riddle, riddle_news, questions } = turn.view;
  const option = (card) => h("li", cardButton(turn, card), h("p", { "aria-hidden": true }, looksOf(card)));
  const done = button(words("top_face.buttons.done"), () => turn.act({ type: "done" }));
  return [h("p.panel", riddle_news), questions && asking(turn), h("ul.shortlist", riddle.shortlist.map(option)), done];
}

/** In the player's own words, or from a list that says how many of their cards would answer yes. */
function asking({ view, act }) {
  const ask = (text) => act({ type: "ask", text });
  const offer = ([text, count]) => button(words("top_face.asking.offer", { text: capitalised(text), count, cards: view.riddle.shortlist.length }), () => ask(text));
  const about = ([feature, offers]) => h("details", { key: `${feature} ${view.riddle.questions}` }, h("summary", capitalised(feature)), h("div.offers", Object.entries(offers).map(offer)));
  return h(
    "div.asking",
    form(
      (sent) => ask(sent.elements.question.value) && sent.reset(),
      h("label", { for: "question" }, words("top_face.asking.label")),
      h("input", { id: "question", maxlength: 200, autocomplete: "off", required: true, placeholder: words("top_face.asking.example") }),
      h("button.primary", words("top_face.asking.ask")),
    ),
    h("div.features", Object.entries(view.questions).map(about)),
  );
}

const fits = (card) => Object.entries(filters).every(([feature, value]) => !value || FACES[card - 1].features[feature] === value);
const isNarrowed = () => Object.values(filters).some(Boolean);

function narrowing({ view, render }) {
  if (filtersFor !== view.deal) [filters, filtersFor] = [{}, view.deal];
  const filter = ([feature, values]) => {
    const onchange = (event) => {
      filters[feature] = event.target.value;
      render();
    };
    const options = Object.entries({ "": { label: words("top_face.grid.any") }, ...values }).map(([value, { label }]) => h("option", { value }, label));
    return h("div", h("label", { for: feature }, capitalised(feature)), h("select", { id: feature, value: filters[feature] ?? "", onchange }, options));
  };
  const left = h("p", { role: "status" }, isNarrowed() && words("top_face.grid.left", { cards: view.grid.filter(fits).length }));
  return h("details.narrow", h("summary", words("top_face.grid.narrow")), h("div.filters", Object.entries(TRAITS).map(filter)), left);
}

/** A card that has gone leaves a gap, so the others stay put. The one just found stays, to answer a late finger. */
function grid(turn) {
  const place = ({ number }) => {
    const finder = turn.view.active && turn.view.results.find(({ card }) => card === number)?.finder;
    const shown = isNarrowed() ? !finder && fits(number) && turn.view.grid.includes(number) : finder || turn.view.grid.includes(number);
    return shown ? cardButton(turn, number, finder || undefined) : !isNarrowed() && h("span.gap");
  };
  return h("div.square", h("div.grid", { role: "group", "aria-label": words("top_face.grid.title") }, FACES.map(place)));
}
