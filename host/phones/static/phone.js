// The phone page. A scene has a `key`, a `title` and a `body`. It may have a `secret` for this player's ears,
// a `score` for the header, `settings` for the menu, and `choices` in place of those of the host's question.

import { announce, follow, withdraw } from "./announcer.js";
import { caption, captionOf } from "./captions.js";
import { button, byId, draw, h } from "./dom.js";
import { connecting, entrance } from "./entrance.js";
import { gameScenes } from "./game-scenes.js";
import { startHourglass } from "./hourglass.js";
import { Link } from "./link.js";
import { recall } from "./memory.js";
import { menu } from "./menu.js";
import { chooseSeat, lobby, requests } from "./seats.js";
import { capitalised } from "./words.js";

const link = new Link("phone", { render, receive, connected });
const phone = { link, send, render, complain };
const drawHourglass = startHourglass(link);
let shown = {};
let complaint = "";
let requested = 0;

function send(message) {
  complain(link.send(message) ? "" : "That wasn’t sent: this phone has lost the host.");
  return link.online;
}

function complain(text) {
  complaint = text;
  render();
}

function game() {
  return link.frame && gameScenes(link.frame, () => (connected(), render()));
}

function connected() {
  complaint = "";
  game()?.connected?.(phone);
}

function receive(message) {
  if (message.type === "refused") complaint = message.text;
  game()?.receive?.(message);
  if (message.type !== "frame") return;
  const news = message.isFirst ? [] : (message.lines ?? []);
  for (const line of news) {
    if (line.kind === "told") announce(line.text);
    else if (recall("captions")) announce(captionOf(line));
  }
  if (message.requests?.length > requested) announce("A new phone asks for a seat. Answer at the top of the page.");
  requested = message.requests?.length ?? 0;
}

function currentScene() {
  const { frame } = link;
  if (link.needsCode) return entrance(link);
  if (!frame) return connecting;
  if (!frame.seat) return chooseSeat(frame, send);
  return frame.game ? (game()?.scene(phone) ?? connecting) : lobby(frame);
}

function answers(scene) {
  const { question, paused } = link.frame;
  const choices = (question && !paused && scene.choices?.(question)) || question?.choices || [];
  const answer = (choice) => () => send({ type: "answer", question: question.number, choice });
  return h("div.buttons", choices.map((choice) => button(capitalised(choice), answer(choice), { key: choice, class: "primary" })));
}

function render() {
  const { frame } = link;
  const scene = currentScene();
  const seated = Boolean(frame?.seat);
  if (scene.key !== shown.key) {
    if (shown.key) complaint = link.needsCode ? complaint : "";
    scrollTo(0, 0);
  }
  if (scene.secret !== shown.secret) {
    withdraw(shown.secret);
    if (scene.secret) announce(scene.secret);
    if (scene.secret && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  }
  shown = scene;
  document.body.dataset.game = frame?.game ?? "none";
  document.body.classList.toggle("seated", seated);
  document.title = `${scene.title} · partyhost`;
  draw(byId("who"), h("b", frame?.seat ?? "partyhost"), scene.score);
  draw(byId("status"), frame && !link.online ? "Reconnecting. Your seat is safe." : frame?.paused && "Paused");
  draw(byId("requests"), requests(frame, send));
  draw(byId("kicker"), scene.kicker);
  draw(byId("title"), scene.title);
  draw(byId("scene"), h("div", { key: scene.key }, scene.body));
  draw(byId("menu"), seated && menu(phone, scene.settings));
  const isNews = complaint && complaint !== byId("complaint").textContent;
  draw(byId("complaint"), complaint);
  if (isNews && getComputedStyle(byId("dock")).position === "static") byId("complaint").scrollIntoView({ block: "nearest" });
  draw(byId("talk"), seated && [caption(link.lines), answers(scene)]);
  drawHourglass();
  follow(Boolean(frame?.speaking && link.online));
}

// The captions lie over the foot of the page, and must never hide the control that has the focus.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("scroll-padding-bottom", `${target.offsetHeight + 12}px`);
}).observe(byId("dock"));

render();
