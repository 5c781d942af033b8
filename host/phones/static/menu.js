// Everything that can be said to the host at any time, and this phone's own settings.

import { speak } from "./announcer.js";
import { captionOf } from "./captions.js";
import { button, form, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { keysUnder, words } from "./words.js";

export function toggle(label, checked, change) {
  const onchange = (event) => change(event.target.checked);
  return h("label.choice", h("input", { type: "checkbox", checked: Boolean(checked), onchange }), h("span", label));
}

export function menu({ link, send, render, complain }, scene) {
  const setting = (label, name) =>
    toggle(label, recall(name), (on) => {
      remember(name, on);
      if (on && name === "speak" && !speak(words("menu.voice_test"))) complain(words("menu.no_voice"));
      render();
    });
  const commands = (table) => keysUnder(table).map((meaning) => button(words(`${table}.${meaning}`), () => send({ type: "command", meaning })));
  const say = (sent) => send({ type: "say", text: sent.elements.words.value }) && sent.reset();
  return h(
    "details.menu",
    h("summary", words("menu.title")),
    keysUnder("command_groups").map((group) => [h("h2", words(`command_groups.${group}`)), h("div.buttons", commands(`commands.${group}`))]),
    h("div", scene.commands && [h("h2", words("menu.this_game")), h("div.buttons", commands(scene.commands))]),
    form(
      say,
      h("label", { for: "words" }, words("menu.type")),
      h("input", { id: "words", maxlength: 400, autocomplete: "off", required: true }),
      h("button", words("menu.say")),
    ),
    h("h2", words("menu.this_phone")),
    h("div", scene.settings),
    setting(words("menu.speak"), "speak"),
    setting(words("menu.captions"), "captions"),
    h("div.buttons", button(words("menu.stand"), () => confirm(words("menu.stand_sure")) && send({ type: "stand" }))),
    h("h2", words("menu.history")),
    h("ol.history", [...link.lines].reverse().map((line) => h("li", captionOf(line)))),
  );
}
