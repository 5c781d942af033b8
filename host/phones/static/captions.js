import { h } from "./dom.js";
import { words } from "./words.js";

export const captionOf = ({ kind, text }) => words(`caption.${kind}`, { text });

export const history = (lines) => h("ol.history", [...lines].reverse().map((line) => h("li", captionOf(line))));

const latest = (lines) => lines.filter(({ kind }) => kind === "said" || kind === "told").pop();

/** The open question, once another line has taken its place in the caption. */
export const overtaken = (question, lines) => question?.text !== latest(lines)?.text && question?.text;

/** The host's latest line, and the latest sound or answer that has followed it. */
export function caption(lines, ...after) {
  const [line, last, before] = [latest(lines), lines.at(-1), lines.at(-2)];
  const aside = (other) => other && h("span.aside", ` ${captionOf(other)} `);
  // A sound is often followed at once by a line, and its caption must stay long enough to be read.
  const leading = last === line && before?.kind === "sound" && before;
  return h("p.caption.fit", aside(leading), line && captionOf(line), aside(last !== line && last), after);
}
