// A player's keepsakes. They are held in the page, so they outlast the host.

import { h } from "./dom.js";
import { words } from "./words.js";

let held = [];

export function hold(pages) {
  held.forEach(({ href }) => URL.revokeObjectURL(href));
  held = pages.map(({ name, file, html }, index) => ({
    name,
    file: index ? file.replace(/(?=\.html$)/, `-${index + 1}`) : file,
    href: URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" })),
  }));
}

export const hasKeepsakes = () => held.length > 0;

/** A phone's preview of a saved file may not play its sound, but the browser does. */
export function keepsakes() {
  const links = ({ name, file, href }, index) => {
    const which = held.length > 1 ? words("keepsake.which", { number: index + 1 }) : "";
    const open = { href, target: "_blank", "aria-label": words("keepsake.open_whose", { name }) + which };
    return h("div.keepsake", h("a.panel", { href, download: file }, words("keepsake.save", { name }), which), h("a.panel", open, words("keepsake.open")));
  };
  return h("div.keepsakes", held.map(links));
}
