// What has to be measured after drawing: text that must fit its box, and controls that arrive under a finger.

const SETTLING_MS = 500; // longer than a double tap, and than it takes to hold back a finger
const CONTROLS = ":is(summary, button, .choice):not(details:not([open]) > :not(summary), details:not([open]) > :not(summary) *)";

let vacated = [];

const boxes = () => new Map([...document.querySelectorAll(CONTROLS)].map((control) => [control, control.getBoundingClientRect()]));
const moved = (box, other) => !other || ["left", "top", "right", "bottom"].some((side) => Math.abs(box[side] - other[side]) > 4);
const overlap = (box, other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;

/** Keys and screen readers do not aim at a place, so they are not held up. */
function ignoreFingers(control) {
  control.style.pointerEvents = "none";
  clearTimeout(control.settling);
  control.settling = setTimeout(() => (control.style.pointerEvents = ""), SETTLING_MS);
}

/** A control that takes the place of another, or covers it, ignores the taps that were meant for that one. */
export function layOut(redraw) {
  const before = boxes();
  redraw();
  document.querySelectorAll(".fit").forEach(fit);
  const [after, now] = [boxes(), performance.now()];
  vacated = vacated.filter(({ at }) => now - at < SETTLING_MS);
  for (const [control, box] of before) if (moved(box, after.get(control))) vacated.push({ control, box, at: now });
  for (const [control, box] of after) {
    if (!moved(box, before.get(control))) continue;
    const others = [...vacated, ...[...before].map(([other, place]) => ({ control: other, box: place }))];
    if (others.some((old) => old.control !== control && overlap(old.box, box))) ignoreFingers(control);
  }
}

// A double tap counts once.
addEventListener("click", ({ target, detail }) => detail && target.closest(CONTROLS)?.matches(':not([aria-disabled="true"])') && ignoreFingers(target.closest(CONTROLS)), true);

/** Shrinks the text until all of it shows. Words are broken only when that is not enough. */
function fit(node) {
  const circumstances = () => [node.textContent, node.clientWidth, node.clientHeight, document.body.dataset.scene, document.fonts.status].join();
  if (node.fitted === circumstances()) return;
  const overhang = () => parseFloat(getComputedStyle(node).fontSize) / 5; // of tall letters, beyond their line
  const fits = (wrap) => (shrink) => {
    node.style.overflowWrap = wrap;
    node.style.setProperty("--shrink", shrink);
    return node.scrollWidth <= node.clientWidth + 1 && node.scrollHeight <= node.clientHeight + overhang();
  };
  const steps = [1, 0.9, 0.8, 0.72, 0.64, 0.57, 0.5, 0.45, 0.4, 0.35, 0.3];
  if (!steps.slice(0, 5).some(fits("normal"))) steps.some(fits("anywhere"));
  node.fitted = circumstances();
}
