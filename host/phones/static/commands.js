// A button for each command that the host has listed. One that needs a name, a number or words opens a form.

import { button, byId, form, h } from "./dom.js";
import { words } from "./words.js";

let opened = null; // the control whose form is showing

const list = (id, options) => h("select", { id, name: id }, options.map(([value, label]) => h("option", { key: value, value }, label)));
const labelled = (id, label, field) => [h("label", { for: id }, label), field];

function fieldsOf({ fields, options }, { seats, person }) {
  if (options.length) return labelled("meaning", words("fields.meaning"), list("meaning", options.map(({ meaning, label }) => [meaning, label])));
  const people = [...new Set([person, ...seats.flatMap((seat) => seat.people)])].map((name) => [name, name]);
  const others = [...people.slice(1), people[0]];
  return fields.map(({ slot, label }) => {
    if (slot === "player") return labelled(slot, label, list(slot, others));
    if (slot === "players") return [labelled("one", label, list("one", people)), labelled("other", words("fields.other_player"), list("other", others))];
    const kind = slot === "number" ? { inputmode: "numeric", pattern: "[0-9]+", maxlength: 3 } : { maxlength: 200 };
    return labelled(slot, label, h("input", { id: slot, name: slot, autocomplete: "off", required: true, ...kind }));
  });
}

/** `give` sends a command, and says whether it could. */
export function commands(controls, { link, render }, give) {
  const draw = (control) => {
    const { meaning, label } = control;
    if (!control.fields.length && !control.options.length) return button(label, () => give({ meaning }));
    const isOpen = opened === meaning;
    const toggle = () => {
      opened = isOpen ? null : meaning;
      render();
      byId("details-of-command")?.querySelector("input, select").focus();
    };
    const submit = (sent) => {
      const { one, other, number, ...slots } = Object.fromEntries(new FormData(sent));
      if (give({ meaning, players: [one, other], number: Number(number), ...slots })) toggle();
    };
    const details = h("div.panel", { id: "details-of-command", role: "group", "aria-label": label }, form(submit, fieldsOf(control, link.frame), h("button.primary", words("menu.send"))));
    return [button(label, toggle, { "aria-expanded": isOpen }), isOpen && details];
  };
  return h("div.buttons", controls.map(draw));
}
