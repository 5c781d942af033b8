import { button, byId, form, h } from "/dom.js";
import { isScored, letter, petalsOf, roundName, scoringLines, topicOf } from "./round.js";
import { flower } from "/flower.js";
import { recall, remember } from "/memory.js";
import { counted, listed, winning } from "/words.js";

const DRAFT_EVERY_MS = 150; // keeps a fast typist under the host's limit on messages

let thorn = null;
let draftTimer = null;

export function scene(phone) {
  const { view, seat } = phone.link.frame;
  const act = (message) => phone.send({ ...message, round: view.round });
  const petals = petalsOf(view, seat) || 0;
  return {
    kicker: roundName(view),
    score: h("span.score", flower(petals, view.seated.indexOf(seat)), counted(petals, "petal")),
    choices: (question) => choices(question, seat),
    ...phaseScene(phone, view, seat, act),
  };
}

function phaseScene(phone, view, seat, act) {
  const { question } = phone.link.frame;
  const called = question?.for === "compliment" && question.player === seat;
  if (view.phase !== "writing") thorn = null;
  if (called || (view.phase === "writing" && view.round_players.includes(seat))) return writing(phone, view, seat, act);
  if (view.phase === "writing") return { key: "watching", title: topicOf(view), body: h("p", `${listed(view.round_players)} are writing.`) };
  if (view.phase === "vote") return voting(view, seat, act);
  return isScored(view) ? scores(view) : reveal(view, seat, act);
}

/** Votes and vetoes have buttons of their own, and a question to one player is for that player's phone. */
function choices(question, seat) {
  if (question.kind === "vote" || question.kind === "writing") return [];
  if (question.kind === "veto_window") return question.choices.slice(0, 1);
  if (question.kind === "compliment") return question.player === seat ? question.choices.slice(-1) : [];
  return question.choices;
}

// Writing

function draftOf({ link: { frame, room } }) {
  const about = JSON.stringify([room.code, frame.seat, frame.view.round, frame.view.topic]);
  const kept = recall("draft");
  return kept?.about === about ? kept : { about, target: null, text: "" };
}

export const connected = sendDraft;

function sendDraft(phone) {
  const { view, seat } = phone.link.frame;
  if (!seat || view?.phase !== "writing") return;
  const { target, text } = draftOf(phone);
  phone.link.send({ type: "draft", round: view.round, target, text });
}

function edit(phone, changes) {
  remember("draft", { ...draftOf(phone), ...changes });
  draftTimer ??= setTimeout(() => {
    draftTimer = null;
    sendDraft(phone);
  }, DRAFT_EVERY_MS);
  phone.render();
}

export function receive(message) {
  if (message.type === "thorn") thorn = message.text;
}

function cards(view, seat, act) {
  return h(
    "div",
    view.hands[seat].map((card, index) =>
      h(
        "div.reflection",
        h("p", h("small", "Your reflection card"), " ", card.text),
        button("Another card", () => act({ type: "swap_card", index }), { class: "small" }),
      ),
    ),
  );
}

function writing(phone, view, seat, act) {
  const { target, text } = draftOf(phone);
  const handIn = (anyway) => {
    thorn = null;
    if (target) act({ type: "hand_in", target, text, anyway });
    else phone.complain("Pick who it is for.");
  };
  if (view.own_compliment) return handedIn(phone, view, act);
  if (thorn) {
    const rewrite = () => {
      thorn = null;
      phone.render();
      byId("compliment").focus();
    };
    const buttons = [button("Rewrite it", rewrite, { class: "primary" }), button("Hand it in anyway", () => handIn(true))];
    const body = [h("p", thorn), letter({ author: seat, target, text }), h("div.buttons", buttons)];
    return { key: "thorn", title: "A second look?", secret: thorn, body };
  }
  const option = (player) =>
    h(
      "label.choice",
      h("input", { type: "radio", name: "target", checked: player === target, onchange: () => edit(phone, { target: player }) }),
      h("span", player === seat ? "Myself" : player),
    );
  const oninput = (event) => edit(phone, { text: event.target.value });
  const body = [
    cards(view, seat, act),
    form(
      () => handIn(false),
      h("label", { for: "compliment" }, "Your compliment"),
      h("textarea", { id: "compliment", rows: 3, maxlength: view.longest, value: text, oninput }),
      h("fieldset", h("legend", "Who is it for?"), h("div.options", view.round_players.map(option))),
      h("button.primary", "Hand it in"),
    ),
  ];
  return { key: `writing ${view.round}`, kicker: `${roundName(view)} · The topic`, title: topicOf(view), body };
}

function handedIn(phone, view, act) {
  const { target, text } = view.own_compliment;
  const change = () => {
    edit(phone, { target, text });
    act({ type: "take_back" });
  };
  const others = view.round_players.filter((player) => !view.handed_in.includes(player));
  const body = [letter(view.own_compliment), h("p", `Still writing: ${listed(others)}.`), h("div.buttons", button("Change it", change))];
  return { key: "handed in", title: "Sealed and handed in", secret: "Handed in.", body };
}

// After the writing

function reveal(view, seat, act) {
  const veto = ({ author, target, vetoed }) =>
    target && !vetoed && button("Veto?", () => act({ type: "challenge", author }), { class: "small", "aria-label": `Veto? ${author}’s compliment` });
  const toCome = !view.revealed.some(({ author }) => author === seat) && view.round_players.includes(seat);
  const body = [
    toCome && cards(view, seat, act),
    toCome && view.own_compliment && h("p.panel", `Yours is still to come, for ${view.own_compliment.target}: ${view.own_compliment.text}`),
    // The newest comes last for a screen reader, and is drawn on top.
    h("div.letters", view.revealed.map((shown) => letter(shown, veto(shown)))),
  ];
  return { key: "reveal", kicker: topicOf(view), title: "The reveal", body };
}

function voting(view, seat, act) {
  const author = view.challenged;
  const ballot = (label, veto) => button(label, () => act({ type: "vote", author, veto }), { class: "primary", "aria-pressed": view.own_ballot === veto });
  const voted = view.own_ballot !== null && `You voted to ${view.own_ballot ? "veto" : "keep"} it.`;
  const body = [
    letter(view.revealed.find((shown) => shown.author === author)),
    seat !== author && h("div.buttons", ballot("Keep it", false), ballot("Veto it", true)),
    h("p", seat === author ? "It’s yours, so the others vote." : voted || "Your vote is secret."),
  ];
  return { key: `vote ${author}`, title: "Keep it or veto it?", body };
}

function scores(view) {
  const won = view.phase === "over" && !view.announced;
  const ranked = [...view.seated].sort((one, other) => petalsOf(view, other) - petalsOf(view, one));
  const row = (player) =>
    h("li", flower(petalsOf(view, player), view.seated.indexOf(player)), h("b", player), " ", h("span", counted(petalsOf(view, player), "petal")));
  const body = [h("ol.standings", ranked.map(row)), h("ul.history", scoringLines(view).map((line) => h("li", line)))];
  return { key: won ? "won" : "scores", title: won ? winning(view.winners) : "The petals", body };
}
