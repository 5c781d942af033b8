// A game's own scenes and styles are fetched when it starts. One that has none shows who is at the table.

import { h } from "./dom.js";
import { bouquet, seatList } from "./seats.js";
import { gameName } from "./words.js";

const plain = { scene: ({ link: { frame } }) => ({ key: "plain", title: gameName(frame.game), body: [bouquet(), seatList(frame.seats)] }) };
const addSheet = (href) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", className: "game", href, onload, onerror })));
let wanted = "";
let scenes = plain;

/** Null until they are here. `arrived` is called then. */
export function gameScenes({ scenes: paths = [] }, arrived) {
  if (wanted === paths.join()) return scenes;
  const asked = (wanted = paths.join());
  document.querySelectorAll("link.game").forEach((sheet) => sheet.remove());
  const take = (loaded) => asked === wanted && ((scenes = loaded.find((part) => part.scene) ?? plain), arrived());
  // A browser remembers a failed import, so only a reload tries again.
  Promise.all(paths.map((path) => (path.endsWith(".js") ? import(path) : addSheet(path)))).then(take, () => setTimeout(() => location.reload(), 2000));
  return (scenes = null);
}
