// What the phone and the room screen share: the way in, a game's own scenes, and drawing.
// A scene has a `key`, a `title` and a `body`, and may have a `kicker` and a `layout`, which is a class for the page.

import { LOCAL_NAME } from "./data.js";
import { byId, draw, form, h } from "./dom.js";
import { drawHourglass } from "./hourglass.js";
import { layOut } from "./layout.js";
import { Link } from "./link.js";
import { bouquet, seatList, tally } from "./seats.js";
import { gameName, words } from "./words.js";

const TRIES_BEFORE_ADVICE = 8;
const COMPLAINT_MS = 3000;
const PLAIN = { scene: ({ link: { frame } }) => ({ key: "plain", title: gameName(frame.game), body: [bouquet(), seatList(frame.seats)] }) };

const addSheet = (href) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", className: "game", href, onload, onerror })));

/** A subclass gives `scene()` and `draw(scene)`. */
export class Page {
  game = PLAIN; // the module of the game's scenes; null while it is being fetched
  shown = {};
  #files = "";
  #mustReload = false; // a browser remembers a failed import
  #complaint = {};

  start(role) {
    this.link = new Link(role, this);
    addEventListener("resize", this.render);
    document.fonts.addEventListener("loadingdone", this.render);
    setInterval(() => drawHourglass(this.link), 250);
    this.render();
  }

  send = (message) => {
    this.complain(this.link.send(message) ? "" : words("link.not_sent"));
    return this.link.online;
  };

  complain = (text) => {
    this.#complaint = { text, at: performance.now() };
    this.render();
  };

  connected() {
    this.game?.connected?.(this);
  }

  receive(message) {
    const outdated = message.lines?.length && performance.now() - this.#complaint.at > COMPLAINT_MS;
    if (message.type === "refused") this.#complaint = { text: message.text, at: performance.now() };
    else if (outdated || message.type === "welcome") this.#complaint = {};
    if (message.type === "frame" && this.#mustReload) location.reload();
    if (message.type === "frame") this.#fetchScenes(message.scenes ?? []);
    this.game?.receive?.(message);
  }

  async #fetchScenes(paths) {
    if (this.#files === paths.join()) return;
    [this.#files, this.game] = [paths.join(), null];
    document.querySelectorAll("link.game").forEach((sheet) => sheet.remove());
    const parts = await Promise.all(paths.map((path) => (path.endsWith(".js") ? import(path) : addSheet(path)))).catch(() => null);
    this.#mustReload ||= !parts;
    if (!parts || this.#files !== paths.join()) return;
    this.game = parts.find((part) => part.scene) ?? PLAIN;
    this.connected();
    this.render();
  }

  #wayIn() {
    const { link } = this;
    if (link.stopped) return { key: "stopped", title: words("link.stopped"), body: [tally(link.stopped), h("p.hint", words("link.if_resumed"))], isAtRest: true };
    if (link.frame) return this.game ? null : { key: "loading", title: gameName(link.frame.game) };
    if (link.failures >= TRIES_BEFORE_ADVICE) {
      // Some versions of Safari load a page from a bare IP address, but open no WebSocket to it.
      const href = `//${LOCAL_NAME}:${location.port}${location.pathname}#${link.code}`;
      return { key: "connecting", title: words("link.looking"), body: h("p", h("a", { href }, words("link.try_by_name"))) };
    }
    if (!link.needsCode) return { key: "connecting", title: words("link.looking") };
    const body = form(
      (sent) => link.enter(sent.elements.code.value),
      h("label", { for: "code" }, words("entrance.code")),
      h("input.code", { id: "code", inputmode: "numeric", autocomplete: "off", maxlength: 12, required: true, "aria-describedby": "code-hint" }),
      h("p.hint", { id: "code-hint" }, words("entrance.hint")),
      h("button.primary", words("entrance.enter")),
    );
    return { key: "entrance", title: words("entrance.title"), body };
  }

  render = () =>
    layOut(() => {
      const { frame, online, failures } = this.link;
      const scene = this.#wayIn() ?? this.scene();
      if (scene.key !== this.shown.key) scrollTo(0, 0);
      if (scene.key !== this.shown.key && frame?.seat) this.#complaint = {};
      Object.assign(document.body.dataset, { game: frame?.game ?? "none", scene: scene.key, layout: scene.layout ?? "" });
      document.title = `${scene.title} · partyhost`;
      const trouble = failures < TRIES_BEFORE_ADVICE ? words("link.reconnecting") : words("link.lost");
      draw(byId("status"), frame && (online ? frame.paused && words("paused") : trouble));
      draw(byId("title"), h("span", { key: scene.title }, scene.title));
      draw(byId("complaint"), this.#complaint.text);
      this.draw(scene);
      drawHourglass(this.link);
      this.shown = scene;
    });
}
