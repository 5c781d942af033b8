// What a player could not read or reach on this page, as sentences.
() => {
  const faults = [];
  const page = document.documentElement;
  const isScreen = location.pathname === "/screen" && innerWidth >= 1280;
  if (page.scrollWidth > innerWidth) faults.push("the page is too wide");
  if (isScreen && page.scrollHeight > innerHeight) faults.push(`the page is ${page.scrollHeight - innerHeight} pixels too high`);

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    const frame = holder.closest(".fit, button, li, .letter") ?? holder;
    const isShown = holder.checkVisibility() && !holder.closest(".unseen, svg, select, textarea, .number") && frame.clientWidth > 1;
    if (!text.data.trim() || !isShown) continue;
    const range = document.createRange();
    range.selectNode(text);
    const [ink, box] = [range.getBoundingClientRect(), frame.getBoundingClientRect()];
    const size = parseFloat(getComputedStyle(holder).fontSize);
    if (ink.right > box.right + 2 || ink.left < box.left - 2 || ink.bottom > box.bottom + size / 2) faults.push(`"${text.data}" leaves its box`);
    if (size < (isScreen ? innerHeight / 72 : holder.closest(".finger") ? 6 : 9)) faults.push(`"${text.data}" is ${size} pixels high`);
  }

  if (document.body.dataset.layout === "board" && matchMedia("(min-height: 32.01em)").matches && !document.querySelector("details[open]")) {
    for (const control of document.querySelectorAll(".card:is(button), .actions button")) {
      const { left, top, right, bottom, width } = control.getBoundingClientRect();
      const { pointerEvents } = control.style;
      control.style.pointerEvents = "";
      const edges = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
      control.style.pointerEvents = pointerEvents;
      if (scrollY || width < 40 || !edges.every((found) => control.contains(found))) faults.push(`${control.ariaLabel ?? control.textContent} is out of reach`);
    }
  }
  return faults;
}
