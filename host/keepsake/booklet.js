// Fits each keepsake to one sheet. One that would be too small to read runs on to a second.
const SHEET_PIXELS = (245 / 25.4) * 96;
const [CROWDED_BELOW, SMALLEST] = [0.8, 0.55];

for (const sheet of document.querySelectorAll("article")) {
  const shrinkTo = (least) => {
    for (let zoom = 1; zoom >= least; zoom -= 0.025) {
      sheet.firstElementChild.style.zoom = zoom;
      if (sheet.offsetHeight <= SHEET_PIXELS) return true;
    }
    return false;
  };
  if (!shrinkTo(CROWDED_BELOW)) {
    sheet.classList.add("crowded");
    shrinkTo(SMALLEST);
  }
}
