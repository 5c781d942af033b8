import { LINES } from "./lines.js";

export const gameName = (key) => capitalised(LINES[`games.${key}.name`] ?? "partyhost");

const list = new Intl.ListFormat("en-GB");
export const listed = (names) => list.format(names);
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const winning = (winners) => `${listed(winners)} ${winners.length === 1 ? "wins" : "share the win"}!`;
