// The phone page. Its scenes may also have a `secret` for this player's ears, a `score` for the header,
// `settings` for the menu, and `choices` in place of those of the host's question.
// In a scene that is `urgent`, what the player is told does not wait until the host is quiet.

import { announce, announceNow, follow, mustBeTapped, speak, withdraw } from "./announcer.js";
import { caption, captionOf } from "./captions.js";
import { button, byId, draw, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { menu } from "./menu.js";
import { Page } from "./page.js";
import { chooseSeat, lobby, requests } from "./seats.js";
import { capitalised, seatName, words } from "./words.js";

class Phone extends Page {
  sections = []; // of the menu
  #requested = 0;
  #keepsakes = []; // they are in the page, so they outlast the host

  receive(message) {
    super.receive(message);
    if (message.type !== "frame" || !message.seat) return;
    if (message.seat !== recall("name")) remember("name", message.seat);
    for (const line of message.isFirst ? [] : message.lines) {
      if (line.kind === "told") (this.shown.urgent ? announceNow : announce)(line.text);
      else if (recall("captions")) announce(captionOf(line));
    }
    if (message.requests.length > this.#requested) announce(words("seats.request_above"));
    this.#requested = message.requests.length;
    this.sections = message.menu ?? this.sections;
    this.#keepsakes = message.keepsakes;
  }

  scene() {
    const { frame } = this.link;
    if (!frame.seat) return chooseSeat(frame, this.send);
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
    const keepsake = ({ name, file, html }) => h("a.panel", { href: `data:text/html;charset=utf-8,${encodeURIComponent(html)}`, download: file }, words("keepsake", { name }));
    draw(byId("scene"), h("div", { key: scene.key }, h("div", this.#keepsakes.map(keepsake)), scene.body));
    draw(byId("menu"), seat && menu(this, scene));
    draw(byId("talk"), seat && [caption(lines), h("div.buttons", this.#answers(scene))]);
    follow(Boolean(frame?.speaking && online));
  }

  #answers(scene) {
    const { question } = this.link.frame;
    const answer = (choice) => () => this.send({ type: "answer", question: question.number, choice });
    const choices = question ? (scene.choices?.(question) ?? question.choices) : [];
    return choices.map((choice) => button(capitalised(seatName(choice)), answer(choice), { key: `${question.number} ${choice}`, class: "primary" }));
  }
}

// The captions lie over the foot of the page, and must never hide the control that has the focus.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("scroll-padding-bottom", `${target.offsetHeight + 12}px`);
}).observe(byId("dock"));

new Phone().start("phone");
