import { FACES, TRAITS } from "./data.js";
import { button, h } from "/dom.js";
import { colours, faceOf, headline, looksOf, picture, results, standings } from "./faces.js";
import { toggle } from "/menu.js";
import { capitalised, counted, gameName, winning } from "/words.js";

const BUTTONS = { shout: "TOP FACE!", ready: "Ready", pass: "Pass", swap: "Swap" };
const HALFWAY = 0.5;

let filters = {};
let filtersFor = null;
let hidden = null; // the card that its maker has covered

export function scene(phone) {
  const { view, seat } = phone.link.frame;
  const act = (message) => phone.send({ ...message, deal: view.deal });
  const byClues = view.by_clues.includes(seat);
  return {
    kicker: gameName(view.variant),
    score: Object.hasOwn(view.scores, seat) && h("span.score", counted(view.scores[seat], "point")),
    settings: !view.boxed && toggle("I can’t see the faces: give me clues", byClues, (on) => phone.send({ type: "clues", on })),
    choices: (question) => choices(question, view, seat),
    ...(view.phase === "over" ? { key: "over", title: winning(view.winners), body: standings(view) } : playing(phone, view, seat, act)),
  };
}

/** Ready, pass and the shout have buttons of their own, and only the maker may give a face up. */
function choices(question, view, seat) {
  if (["face_ready", "all_ready", "shout", "nuts_shout", "window", "picks"].includes(question.kind)) return [];
  return question.kind === "call" && view.active !== seat ? [] : question.choices;
}

function playing(phone, view, seat, act) {
  const making = view.active === seat || view.variant === "all-nuts";
  const guessing = !view.boxed && view.active !== seat && view.phase !== "starter";
  const sharesWithGrid = making && guessing && view.phase !== "ready";
  const actions = Object.keys(BUTTONS).filter((action) => view.may.includes(action));
  const inWindow = view.phase === "clues" && view.riddle;
  if (filtersFor !== view.deal) [filters, filtersFor] = [{}, view.deal];
  const body = [
    making &&
      h(
        "div.making",
        { class: sharesWithGrid && "compact" },
        view.card && secretCard(phone, view.card),
        h("div.buttons", actions.map((action) => button(BUTTONS[action], () => act({ type: action }), { key: action, class: action }))),
      ),
    guessing && (view.riddle ? riddle(view, seat, act) : !(making && view.phase === "ready") && table(phone, view, seat, act)),
    view.phase === "starter" && h("div.bouquet", { "aria-hidden": true }, [11, 25, 2].map((number) => picture(number))),
    results(view),
  ];
  const waitsForOthers = view.phase === "ready" && view.ready.includes(seat);
  let title = headline(view);
  if (view.active === seat) title = view.boxed ? "Your turn" : "Make this face";
  if (inWindow) title = `Which is ${view.riddle.maker}’s face?`;
  if (waitsForOthers) title = "Waiting for the others";
  return { key: `${view.round} ${making}`, title, body, secret: secretOf(view, seat) };
}

const clueWords = ({ clues }) => clues.map(([feature, value]) => TRAITS[feature][value].clue).join(" ");

function secretOf(view, seat) {
  const own = Object.keys(view.claims).filter((card) => view.claims[card] === seat);
  if (view.phase === "clues" && view.riddle) {
    const { maker, shortlist } = view.riddle;
    return own.length ? `You claimed card ${own.join(" and ")}.` : `${maker}’s face. ${clueWords(view.riddle)} ${counted(shortlist.length, "card")} to choose from.`;
  }
  if (view.card) return `Your face. ${faceOf(view.card).description}`;
  return own.length ? `You claimed card ${own.join(" and ")}.` : undefined;
}

function secretCard(phone, card) {
  const covered = hidden === card;
  const turnOver = () => {
    hidden = covered ? null : card;
    phone.render();
  };
  return h(
    "div.secret",
    h("button.cover", { type: "button", onclick: turnOver, "aria-label": covered ? "Show my card" : "Hide my card" }, covered ? h("span", "Show my card") : picture(card)),
    h("p", covered ? "Your card is face down." : faceOf(card).description),
  );
}

function claim(view, act, card, event) {
  const box = event.currentTarget.getBoundingClientRect();
  const away = Math.hypot(event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2) / (box.width / 2);
  // A key or a screen reader has no finger to measure.
  act({ type: "point", card, off_centre: event.detail && !view.riddle ? Math.min(1, away) : HALFWAY });
}

function cardButton(view, seat, act, card) {
  const holder = view.claims[card];
  const held = holder && (holder === seat ? "Yours" : holder);
  const idle = !view.may.includes("point");
  return h(
    "button.card",
    {
      type: "button",
      key: card,
      class: holder && (holder === seat ? "mine" : "claimed"),
      "aria-label": `${card}. ${held ? `${held}. ` : ""}${looksOf(card)}`,
      "aria-disabled": idle,
      onclick: (event) => idle || claim(view, act, card, event),
    },
    picture(card),
    h("span.number", card),
    held && h("span.finger", held),
  );
}

function riddle(view, seat, act) {
  const option = (card) => h("li", cardButton(view, seat, act, card), h("p", { "aria-hidden": true }, looksOf(card)));
  return h("div", h("p.panel", clueWords(view.riddle)), h("ul.shortlist", view.riddle.shortlist.map(option)));
}

function table(phone, view, seat, act) {
  const wanted = Object.entries(filters).filter(([, value]) => value);
  const fits = (card) => view.grid.includes(card) && wanted.every(([feature, value]) => faceOf(card).features[feature] === value);
  // A card that has gone leaves a gap, so the others stay where the eye last saw them.
  const cards = FACES.map(({ number }) => (fits(number) ? cardButton(view, seat, act, number) : !wanted.length && h("span.gap")));
  const filter = ([feature, values]) => {
    const onchange = (event) => {
      filters[feature] = event.target.value;
      phone.render();
    };
    const options = Object.entries({ "": { label: "Any" }, ...values }).map(([value, { label }]) => h("option", { value }, label));
    return h("div", h("label", { for: feature }, capitalised(feature)), h("select", { id: feature, value: filters[feature] ?? "", onchange }, options));
  };
  return h(
    "div",
    colours(view),
    h(
      "details.narrow",
      h("summary", "Narrow by feature"),
      h("div.filters", Object.entries(TRAITS).map(filter)),
      h("p", { role: "status" }, wanted.length > 0 && `${counted(view.grid.filter(fits).length, "card")} left.`),
    ),
    h("div.grid", { role: "group", "aria-label": "The cards on the table" }, cards),
  );
}
