import { h } from "./dom.js";
import { words } from "./words.js";

export const captionOf = ({ kind, text }) => words(`caption.${kind}`, { text });

/** The host's latest line, and the latest sound or answer that has followed it. */
export function caption(lines) {
  const line = lines.filter(({ kind }) => kind === "said" || kind === "told").pop();
  const [last, before] = [lines.at(-1), lines.at(-2)];
  const aside = (other) => other && h("span.aside", ` ${captionOf(other)} `);
  // A sound is often followed at once by a line, and its caption must stay long enough to be read.
  const leading = last === line && before?.kind === "sound" && before;
  return h("p.caption.fit", aside(leading), line && captionOf(line), aside(last !== line && last));
}
