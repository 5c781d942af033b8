// What a screen reader, or the phone's own voice, says. It waits until the host is quiet.

import { byId, draw, h } from "./dom.js";
import { recall } from "./memory.js";

const QUIET_MS = 300; // longer than the gap between two of the host's lines
const KEPT = 6;

let waiting = [];
let count = 0;
let hasSpoken = false;
let hostSpeaks = false;
let timer = null;

export function announce(text) {
  waiting = [...waiting, text].slice(-KEPT);
  schedule();
}

/** For what would be no use later, such as that time is running out. */
export function announceNow(text) {
  draw(byId("announcer"), h("p", { key: ++count }, text));
  if (recall("speak") && hasSpoken) speak(text);
}

export function withdraw(text) {
  waiting = waiting.filter((other) => other !== text);
}

export function follow(speaking) {
  hostSpeaks = speaking;
  if (speaking) {
    clearTimeout(timer);
    timer = null;
  }
  schedule();
}

function schedule() {
  if (!hostSpeaks) timer ??= setTimeout(flush, QUIET_MS);
}

function flush() {
  timer = null;
  // Moving the focus makes a reader speak, so a focus that was lost with its button waits too.
  if (document.activeElement === document.body) byId("title").focus({ preventScroll: true });
  if (!waiting.length) return;
  announceNow(waiting.join(" "));
  waiting = [];
}

/** An iPhone stays silent until a tap has made it speak, and again after each reload. */
export const mustBeTapped = () => Boolean(recall("speak")) && !hasSpoken;

/** Only with a voice that is on the phone: the others send the words to a server. */
export function speak(text) {
  hasSpoken = true;
  const voice = globalThis.speechSynthesis?.getVoices().find((v) => v.localService && v.lang.startsWith("en"));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice }));
  return Boolean(voice);
}

globalThis.speechSynthesis?.getVoices(); // some browsers load them only after the first call
