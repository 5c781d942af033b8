// The room screen. It shows only what the whole table may know, and takes no part in the game.
// Its scenes may also have a `lead`, which stands above the title.

import { caption, overtaken } from "./captions.js";
import { button, byId, draw, h } from "./dom.js";
import { Page } from "./page.js";
import { bouquet, seatList } from "./seats.js";
import { isPlayingVoice, play, switchVoice } from "./voice.js";
import { gameName, words } from "./words.js";

function invitation({ seats }, { address, code, qr }) {
  if (!qr) return { key: "no-phones", title: words("invitation.title"), body: [bouquet(), h("p.how", words("invitation.no_phones")), seatList(seats)] };
  const how = h("div.how", h("p", words("invitation.scan")), h("p.address", address), h("p", words("entrance.code")), h("p.room-code", code));
  const body = [h("img.qr", { src: qr, alt: words("invitation.qr", { address }) }), how, bouquet(), seatList(seats)];
  return { key: "invitation", title: words("invitation.title"), body };
}

class Screen extends Page {
  connected() {
    super.connected();
    this.link.send({ type: "voice", on: isPlayingVoice() });
  }

  receive(message) {
    super.receive(message);
    if (message.type === "voice") play(message.data);
  }

  scene() {
    const { frame, room } = this.link;
    return frame.game ? this.game.scene(this) : invitation(frame, room);
  }

  draw(scene) {
    const { frame, room, lines } = this.link;
    const toggleVoice = () => {
      switchVoice();
      this.send({ type: "voice", on: isPlayingVoice() });
    };
    draw(byId("who"), h("b", gameName(frame?.game)), h("span", scene.kicker));
    draw(
      byId("tools"),
      frame?.game && room.qr && h("span", words("invitation.join", room)),
      frame && button(words("play_voice"), toggleVoice, { class: "small", "aria-pressed": isPlayingVoice() }),
    );
    draw(byId("kicker"), scene.lead);
    draw(byId("scene"), scene.body);
    draw(byId("talk"), caption(lines, " ", overtaken(frame?.question, lines)));
  }
}

new Screen().start("screen");
