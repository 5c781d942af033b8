// Everything that can be said to the host at any time, and this phone's own settings.

import { speak } from "./announcer.js";
import { history } from "./captions.js";
import { commands } from "./commands.js";
import { button, byId, form, h } from "./dom.js";
import { hasKeepsakes, keepsakes } from "./keepsakes.js";
import { recall, remember } from "./memory.js";
import { words } from "./words.js";

export function toggle(label, checked, change) {
  const onchange = (event) => change(event.target.checked);
  return h("label.choice", h("input", { type: "checkbox", checked: Boolean(checked), onchange }), h("span", label));
}

/** Only one is open at a time. */
const section = (title, ...body) => h("details.section", { key: title, name: "section" }, h("summary", title), body);

/** The host's reply comes in the captions, so the menu gets out of their way. */
function close() {
  const details = byId("menu").firstChild;
  details.open = false;
  details.firstChild.focus({ preventScroll: true });
  scrollTo(0, 0);
  return true;
}

export function beginTyping() {
  byId("menu").firstChild.open = true;
  byId("words").focus();
}

export function menu(phone, scene) {
  const { link, send, render, complain } = phone;
  const setting = (label, name) =>
    toggle(label, recall(name), (on) => {
      remember(name, on);
      if (on && name === "speak" && !speak(words("menu.voice_test"))) complain(words("menu.no_voice"));
      render();
    });
  const buttons = (controls) => commands(controls, phone, (command) => send({ type: "command", ...command }) && close());
  const [first, ...others] = phone.sections;
  const say = (sent) => send({ type: "say", text: sent.elements.words.value }) && close() && sent.reset();
  return h(
    "details.menu",
    h("summary", words("menu.title")),
    buttons(first.controls),
    section(words("menu.history"), history(link.lines)),
    hasKeepsakes() && !scene.isAtRest && section(words("keepsake.title"), keepsakes()),
    h("div", others.map(({ title, controls }) => section(title, buttons(controls)))),
    section(
      words("menu.this_phone"),
      h("div", scene.settings),
      setting(words("menu.speak"), "speak"),
      setting(words("menu.captions"), "captions"),
      h("div.buttons", button(words("menu.stand"), () => confirm(words("menu.stand_sure")) && send({ type: "stand" }))),
    ),
    form(
      say,
      h("label", { for: "words" }, words("menu.type")),
      h("input", { id: "words", maxlength: 400, autocomplete: "off", required: true }),
      h("button", words("menu.say")),
    ),
  );
}
