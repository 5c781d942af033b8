// The room screen. It shows only what the whole table may know, and takes no part in the game.

import { caption } from "./captions.js";
import { button, byId, draw, h } from "./dom.js";
import { connecting, entrance } from "./entrance.js";
import { gameScenes } from "./game-scenes.js";
import { startHourglass } from "./hourglass.js";
import { Link } from "./link.js";
import { bouquet, seatList } from "./seats.js";
import { isPlayingVoice, play, switchVoice } from "./voice.js";
import { gameName } from "./words.js";

const link = new Link("screen", { render, receive, connected });
const drawHourglass = startHourglass(link);
let complaint = "";

function connected() {
  complaint = "";
  link.send({ type: "voice", on: isPlayingVoice() });
}

function receive(message) {
  if (message.type === "refused") complaint = message.text;
  if (message.type === "voice") play(message.data);
}

function invitation({ seats }, { address, code, qr }) {
  const body = [
    h("img.qr", { src: qr, alt: `QR code for ${address}` }),
    h("div.how", h("p", "Scan the code, or go to"), h("p.address", address), h("p", "Room code"), h("p.room-code", code)),
    bouquet(),
    seatList(seats),
  ];
  return { key: "invitation", title: "Pull up a chair", body };
}

function currentScene() {
  const { frame, room } = link;
  if (link.needsCode) return entrance(link);
  if (!frame) return connecting;
  const game = gameScenes(frame, render);
  return frame.game ? (game?.scene({ link }) ?? connecting) : invitation(frame, room);
}

function toggleVoice() {
  switchVoice();
  connected();
  render();
}

function render() {
  const { frame, room } = link;
  const scene = currentScene();
  Object.assign(document.body.dataset, { game: frame?.game ?? "none", scene: scene.key });
  draw(byId("who"), h("b", gameName(frame?.game)), h("span", scene.kicker));
  draw(
    byId("tools"),
    frame?.game && h("span", `Join at ${room.address} · code ${room.code}`),
    frame && button("Play the voice here", toggleVoice, { class: "small", "aria-pressed": isPlayingVoice() }),
  );
  draw(byId("status"), frame && !link.online ? "Looking for the host…" : frame?.paused && "Paused");
  draw(byId("title"), scene.lead && h("small", `${scene.lead} `), h("span", { key: scene.title, class: scene.title.length > 70 && "long" }, scene.title));
  draw(byId("scene"), scene.body);
  draw(byId("complaint"), complaint);
  draw(byId("talk"), caption(link.lines));
  drawHourglass();
}

render();
