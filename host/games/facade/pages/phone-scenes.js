import { button, byId, form, h } from "/dom.js";
import { flower } from "/flower.js";
import { recall, remember } from "/memory.js";
import { capitalised, seatName, words } from "/words.js";
import { aimLines, change, isScored, isWon, letter, petalsOf, roundName, told } from "./round.js";

const DRAFT_EVERY_MS = 150; // keeps a fast typist under the host's limit on messages
const FATES = ["goes_in", "stays_out", "withdrawn"]; // of a draft. All three take up room, so that nothing shifts.

let thorn = null;
let draftTimer = null;

export function scene(phone) {
  const { view, seat } = phone.link.frame;
  const act = (message) => phone.send({ ...message, round: view.round });
  const petals = petalsOf(view, seat) || 0;
  const shown = phaseScene(phone, view, seat, act);
  return {
    kicker: roundName(view),
    score: view.seated.includes(seat) && h("span.score", flower(petals, view.colours[seat]), words("facade.petals", { petals })),
    choices: (question) => choices(question, seat),
    ...shown,
    body: [view.phase !== "over" && !view.seated.includes(seat) && h("p.panel", words("watching.next_round")), shown.body],
  };
}

export function receive(message) {
  if (message.type === "thorn") thorn = message.text;
}

function phaseScene(phone, view, seat, act) {
  const { question } = phone.link.frame;
  const called = question?.for === "compliment" && question.player === seat;
  if (view.own_compliment || isScored(view)) thorn = null;
  if (called || (view.phase === "writing" && view.round_players.includes(seat))) return writing(phone, view, seat, act);
  if (view.phase === "writing") {
    return { key: "resting", title: capitalised(view.topic), body: [handedBack(view), h("p", words("facade.writing.watching", { players: view.round_players }))] };
  }
  if (view.phase === "vote") return voting(view, seat, act);
  if (view.picking) return picking(view, act);
  return isScored(view) ? scores(view) : reveal(view, seat, act);
}

/** Votes and vetoes have buttons of their own, and a question to one player is for that player's phone. */
function choices(question, seat) {
  if (["vote", "writing", "favourite"].includes(question.kind)) return [];
  if (question.kind === "veto_window") return question.choices.slice(0, 1);
  if (question.kind === "compliment") return question.player === seat ? question.choices.slice(-1) : [];
  return question.choices;
}

// Writing

const handedBack = (view) => view.handed_back && h("p.panel", view.handed_back);

/** A new phone takes over the draft that the host holds, and so does one whose partner has written since. */
function draftOf({ link: { frame, room } }) {
  const about = JSON.stringify([room.code, recall("phone"), frame.view.round, frame.view.topic]);
  const { draft, drafter, round_players } = frame.view;
  const [kept, seen] = [recall("draft"), JSON.stringify(draft)];
  if (kept?.about !== about || (drafter && drafter !== frame.person && kept.seen !== seen)) return { ...draft, about, seen };
  return { ...kept, seen, target: kept.target === null || round_players.includes(kept.target) ? kept.target : draft.target };
}

export function connected(phone) {
  const view = phone.link.frame?.view;
  if (view?.phase !== "writing") return;
  const { target, text } = draftOf(phone);
  phone.link.send({ type: "draft", round: view.round, target, text });
}

function edit(phone, changes) {
  remember("draft", { ...draftOf(phone), ...changes });
  draftTimer ??= setTimeout(() => {
    draftTimer = null;
    connected(phone);
  }, DRAFT_EVERY_MS);
  phone.render();
}

function cards(view, seat, act) {
  const another = (index) => button(words("facade.writing.another_card"), () => act({ type: "swap_card", index }), { class: "small" });
  return h("div", view.hands[seat].map((card, index) => h("div.reflection", h("p", h("small", words("facade.writing.card")), " ", card.text), another(index))));
}

function writing(phone, view, seat, act) {
  const { target, text } = draftOf(phone);
  const handIn = (anyway) => (target ? act({ type: "hand_in", target, text, anyway }) : phone.complain(words("facade.writing.no_target")));
  if (view.own_compliment) return handedIn(phone, view, act);
  if (thorn) {
    const rewrite = () => {
      thorn = null;
      phone.render();
      byId("compliment").focus();
    };
    const buttons = [button(words("facade.writing.rewrite"), rewrite, { class: "primary" }), button(words("facade.writing.anyway"), () => handIn(true))];
    const body = [h("p", thorn), letter({ author: seat, target, text }), h("div.buttons", buttons)];
    return { key: "thorn", title: words("facade.writing.second_look"), secret: thorn, body };
  }
  const option = (player) =>
    h(
      "label.choice",
      { key: player ?? "" },
      h("input", { type: "radio", name: "target", checked: player === target, onchange: () => edit(phone, { target: player }) }),
      h("span", player === null ? words("facade.writing.nobody_yet") : player === seat ? words("facade.writing.myself") : seatName(player)),
    );
  const oninput = (event) => edit(phone, { text: event.target.value });
  const fate = view.phase === "writing" && (text === view.draft.withdrawn ? "withdrawn" : target ? "goes_in" : "stays_out");
  const body = [
    handedBack(view),
    cards(view, seat, act),
    form(
      () => handIn(false),
      h("label", { for: "compliment" }, words("facade.writing.compliment")),
      h("textarea", { id: "compliment", rows: 3, maxlength: view.longest, value: text, oninput }),
      h("fieldset", h("legend", words("facade.writing.for_whom")), h("div.options", [...view.round_players, null].map(option))),
      h("button.primary", words("facade.writing.hand_in")),
      h("div.fates", FATES.map((each) => h("p.hint", { class: each === fate && "due" }, words(`facade.writing.${each}`)))),
    ),
  ];
  return { key: `writing ${view.round}`, layout: "form", kicker: `${roundName(view)} · ${words("facade.topic")}`, title: capitalised(view.topic), body };
}

function handedIn(phone, view, act) {
  const takeBack = () => {
    edit(phone, { target: null, text: view.own_compliment.text });
    act({ type: "take_back" });
  };
  const players = view.round_players.filter((player) => !view.handed_in.includes(player));
  const { question, seats, timer } = phone.link.frame;
  // One quick child is not invited to hurry those who can hand in for themselves.
  const mayHurry = !timer?.seconds || !seats.some(({ name, phone }) => phone === "here" && players.includes(name));
  const pensDown = () => phone.send({ type: "answer", question: question.number, choice: question.choices[0] });
  const body = [
    letter(view.own_compliment),
    button(words("facade.writing.change"), takeBack),
    h("p", players.length > 0 && words("facade.writing.others", { players })),
    question?.kind === "writing" && players.length > 0 && mayHurry && button(words("facade.writing.pens_down"), pensDown, { class: "small" }),
  ];
  return { key: "handed in", title: words("facade.writing.sealed"), secret: words("facade.writing.handed_in"), body };
}

// After the writing

function reveal(view, seat, act) {
  const veto = ({ author, target, vetoed }) => {
    if (view.kept.includes(author)) return h("p.kept", words("facade.reveal.kept"));
    const looks = { class: "small", "aria-label": words("facade.reveal.challenge_whose", { author }) };
    return target && !vetoed && view.seated.includes(seat) && button(words("facade.reveal.challenge"), () => act({ type: "challenge", author }), looks);
  };
  const toCome = !view.revealed.some(({ author }) => author === seat) && view.round_players.includes(seat);
  const body = [
    toCome && cards(view, seat, act),
    toCome && view.own_compliment && h("p.panel", words("facade.reveal.to_come", view.own_compliment)),
    // The newest comes last for a screen reader, and is drawn on top.
    h("div.letters", view.revealed.map((shown) => letter(shown, veto(shown)))),
  ];
  return { key: "reveal", kicker: capitalised(view.topic), title: words("facade.reveal.title"), body };
}

function picking(view, act) {
  const { among, done, own } = view.picking;
  const pick = (author, label, looks) => button(label, () => act({ type: "pick", author }), { ...looks, "aria-pressed": done && own === author });
  const favourite = ({ author }) => pick(author, words("facade.reveal.pick"), { class: "small", "aria-label": words("facade.reveal.pick_whose", { author }) });
  const letters = view.revealed.filter(({ author }) => among.includes(author)).map((shown) => letter(shown, favourite(shown)));
  const body = [h("div.letters", letters), pick(null, words("facade.reveal.pick_none"))];
  return { key: "picking", kicker: capitalised(view.topic), title: words("facade.reveal.picking"), body };
}

function voting(view, seat, act) {
  const author = view.challenged;
  const ballot = (label, veto) => button(label, () => act({ type: "vote", author, veto }), { class: "primary", "aria-pressed": view.own_ballot === veto });
  const note = seat === author ? "yours" : !view.may_vote ? "not_voting" : view.own_ballot === null ? "secret" : view.own_ballot ? "voted_veto" : "voted_keep";
  const body = [
    letter(view.revealed.find((shown) => shown.author === author)),
    view.may_vote && h("div.ballots", ballot(words("facade.vote.keep"), false), ballot(words("facade.vote.veto"), true)),
    h("p", words(`facade.vote.${note}`)),
  ];
  return { key: `vote ${author}`, layout: "form", title: words("facade.vote.title"), body };
}

function scores(view) {
  const ranked = view.seated.map((player) => ({ player, petals: petalsOf(view, player) })).sort((one, other) => other.petals - one.petals);
  const row = ({ player, petals }) => h("li", flower(petals, view.colours[player]), h("b", seatName(player)), " ", h("span", words("facade.petals", { petals })));
  const totals = (key, kind) =>
    view.seated.map((player) => ({ player, petals: Math.abs(change(told(view, kind), player)) })).flatMap((total) => (total.petals ? words(key, total) : []));
  const lines = [
    ...told(view, "Defended").map((event) => (event.players.length ? words("facade.scoring.defended", event) : words("facade.scoring.nobody_defended"))),
    ...aimLines(view),
    ...totals("facade.scoring.loses", "PetalsLost"),
    ...totals("facade.scoring.wins", "PetalsWon"),
    ...told(view, "CardDrawn").map((event) => words("facade.scoring.draws", event)),
  ];
  const body = [h("ol.standings", ranked.filter(({ petals }) => petals !== null).map(row)), h("ul.history", lines.map((line) => h("li", line)))];
  return { key: "scores", title: isWon(view) ? words("wins", { players: view.winners }) : words("facade.scoring.title"), body, isAtRest: isWon(view) };
}
