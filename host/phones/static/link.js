// The line to the host. It mends itself after sleep, a lost network or a restart of the host.

import { recall, remember } from "./memory.js";

const PING_MS = 5000;
const RETRY_MS = 1000;
const LINES_KEPT = 200;

export class Link {
  frame = null;
  room = null; // the address and code, once they have let us in
  lines = [];
  online = false;
  stopped = null; // the host's last message, once it has quit. It may be resumed.
  failures = 0; // since it was last online
  code = location.hash.slice(1) || null;
  #socket;
  #answered = true;

  /** `page` has `render()`, `receive(message)` and `connected()`. */
  constructor(role, page) {
    this.role = role;
    this.page = page;
    this.needsCode = !this.code && !recall(role);
    setInterval(() => this.#check(), PING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("hashchange", () => this.enter(location.hash.slice(1)));
    if (!this.needsCode) this.#connect();
  }

  enter(code) {
    this.code = code;
    this.#connect();
  }

  send(message) {
    if (this.online) this.#socket.send(JSON.stringify(message));
    return this.online;
  }

  #connect() {
    this.#drop();
    this.failures += 1;
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/socket`));
    socket.binaryType = "arraybuffer";
    const hello = { type: "hello", screen: this.role === "screen", token: recall(this.role), code: this.code };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => this.#receive(typeof data === "string" ? JSON.parse(data) : { type: "voice", data });
    socket.onclose = () => {
      this.#drop();
      this.page.render();
      this.#retry();
    };
  }

  #retry = () => setTimeout(() => this.#socket || this.#connect(), RETRY_MS);

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.online = false;
    this.#answered = true;
  }

  /** A browser does not notice a dead network by itself. */
  #check() {
    if (!this.#socket) return;
    if (this.#answered) {
      this.#answered = false;
      this.send({ type: "ping" });
    } else {
      this.#connect();
      this.page.render();
    }
  }

  #receive(message) {
    [this.#answered, this.stopped, this.failures] = [true, null, 0];
    if (message.type === "welcome") Object.assign(this, { room: message, code: message.code, online: true, needsCode: false, history: null });
    if (message.type === "pong") return;
    if (message.type === "token") remember(this.role, message.token);
    if (message.type === "stopped" || (message.type === "refused" && !this.online)) {
      this.#drop();
      Object.assign(this, { stopped: message.type === "stopped" ? message : null, needsCode: message.type === "refused", frame: null });
      if (this.stopped) this.#retry();
    }
    if (message.type === "frame") this.#take(message);
    this.page.receive(message);
    if (!["voice", "welcome"].includes(message.type)) this.page.render();
  }

  #take(frame) {
    frame.isFirst = this.history === null;
    frame.receivedAt = performance.now();
    frame.isRetold = frame.history !== this.history;
    this.lines = [...(frame.isRetold ? [] : this.lines), ...(frame.lines ?? [])].slice(-LINES_KEPT);
    this.history = frame.history;
    this.frame = frame;
    if (frame.isFirst) this.page.connected();
  }
}
