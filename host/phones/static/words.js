// The pages' words are the lines under `pages` in prompts/lines, with slots as in wording.py.

import { LINES } from "./data.js";

const list = new Intl.ListFormat("en-GB");

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const gameName = (key) => (key ? capitalised(LINES[`games.${key}.name`] ?? key) : "partyhost");

/** A pair's seat is named "Cy+Eve". */
export const seatName = (name) => name.replace(/(\S)\+(?=[^\s+])/g, "$1 & ");

/** Every slot but `text` holds a number, a name or a list of names. */
export function words(key, slots = {}) {
  return LINES[`pages.${key}`].replace(/\{(\w+)(?::(.*?)\/(.*?))?\}/g, (_, name, one, many) => {
    const value = slots[name];
    if (one !== undefined) return (value.length ?? value) === 1 ? one : many;
    return name === "text" ? value : list.format([value].flat().map(String).map(seatName));
  });
}
