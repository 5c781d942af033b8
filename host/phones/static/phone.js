// The phone page. Its scenes may also have a `secret` for this player's ears, a `score` for the header,
// `settings` for the menu, and `choices` in place of those of the host's question.
// In a scene that is `urgent`, what the player is told does not wait until the host is quiet.
// One that `isAtRest` has the player's keepsakes at its top. Otherwise they are in the menu.

import { announce, announceNow, follow, mustBeTapped, speak, withdraw } from "./announcer.js";
import { caption, captionOf, overtaken } from "./captions.js";
import { button, byId, draw, h } from "./dom.js";
import { hold, keepsakes } from "./keepsakes.js";
import { recall, remember } from "./memory.js";
import { beginTyping, menu } from "./menu.js";
import { Page } from "./page.js";
import { chooseSeat, lobby, requests, watching } from "./seats.js";
import { capitalised, seatName, words } from "./words.js";

class Phone extends Page {
  sections = []; // of the menu
  #requested = 0;

  receive(message) {
    super.receive(message);
    if (message.keepsakes) hold(message.keepsakes);
    if (message.type !== "frame" || !message.seat) return;
    if (message.person !== recall("name")) remember("name", message.person);
    for (const line of message.isRetold ? [] : message.lines) {
      if (line.kind === "told") (this.shown.urgent ? announceNow : announce)(line.text);
      else if (recall("captions")) announce(captionOf(line));
    }
    if (message.requests.length > this.#requested) announce(words("seats.request_above"));
    this.#requested = message.requests.length;
    this.sections = message.menu ?? this.sections;
  }

  scene() {
    const { frame } = this.link;
    if (!frame.seat) return chooseSeat(frame, this.send);
    if (frame.watching) return watching(this);
    return frame.game ? this.game.scene(this) : lobby(frame);
  }

  draw(scene) {
    const { frame, lines, online } = this.link;
    const seat = frame?.seat;
    if (scene.secret !== this.shown.secret) {
      withdraw(this.shown.secret);
      if (scene.secret) announce(scene.secret);
      if (scene.secret && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
    }
    const allowSpeech = () => {
      speak(scene.secret ?? words("menu.voice_test"));
      this.render();
    };
    document.body.classList.toggle("seated", Boolean(seat));
    draw(byId("who"), h("b.fit", seatName(seat ?? "partyhost")), scene.score);
    draw(byId("requests"), seat && [requests(frame, this.send), mustBeTapped() && h("div.panel", button(words("menu.allow_speech"), allowSpeech))]);
    draw(byId("kicker"), scene.kicker);
    draw(byId("scene"), h("div", { key: scene.key }, scene.isAtRest && keepsakes(), scene.body));
    draw(byId("menu"), seat && menu(this, scene));
    draw(byId("talk"), seat && [caption(lines), this.#question(scene)]);
    follow(Boolean(frame?.speaking && online));
  }

  /** Buttons never stand under a line that they do not answer. */
  #question(scene) {
    const { frame, lines } = this.link;
    if (!frame.question) return null;
    const { number, player, text, may_skip, takes_words } = frame.question;
    const answer = (choice) =>
      button(capitalised(seatName(choice)), () => this.send({ type: "answer", question: number, choice }), { key: `${number} ${choice}`, class: "primary" });
    const choices = scene.choices?.(frame.question) ?? frame.question.choices;
    const buttons = choices.map(answer);
    const isLeftToUs = choices === frame.question.choices && !scene.layout;
    if (takes_words && isLeftToUs) buttons.push(button(words("type_an_answer"), beginTyping));
    if (may_skip) buttons.push(button(player ? words("skip", { player }) : words("skip_the_rest"), () => this.send({ type: "skip", question: number }), { key: `${number} skip` }));
    const again = overtaken(frame.question, lines);
    return buttons.length > 0 && h("div.question", { role: "group", "aria-label": text || null }, again && h("p", again), h("div.buttons", buttons));
  }
}

// The captions lie over the foot of the page, and must never hide the control that has the focus.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("scroll-padding-bottom", `${target.offsetHeight + 12}px`);
}).observe(byId("talk"));

new Phone().start("phone");
