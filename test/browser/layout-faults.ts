// What a reader would see cut off or run together. These functions run in the page.

/** The words of charts that reach outside their picture, or lie over others on an axis. */
export function spoiltLabels() {
  const overlap = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  return [...document.querySelectorAll('main svg[class^="plot-"]')].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    if (frame.width === 0) return [];
    const labels = [...svg.querySelectorAll('[aria-label*="axis"] text')]
      .filter((text) => text.textContent.trim() && !/rotate/.test(text.getAttribute("transform")))
      .map((text) => ({words: text.textContent, box: text.getBoundingClientRect()}));
    // A line of text is higher than its letters.
    const faults = labels.flatMap(({words, box}, i) => [
      ...(overlap(box, frame, "left", "right") < box.width - 1 ? [`"${words}" is clipped`] : []),
      ...labels
        .slice(i + 1)
        .filter((other) => overlap(box, other.box, "left", "right") > 0.5)
        .filter((other) => overlap(box, other.box, "top", "bottom") > box.height / 4)
        .map((other) => `"${words}" lies over "${other.words}"`),
    ]);
    return faults.map((fault) => `${svg.closest("figure[id]")?.id}: ${fault}`);
  });
}

/** The listings and tables that scroll sideways. */
export function sidewaysScrollers() {
  const scrolls = (element) =>
    element.scrollWidth > element.clientWidth + 1 && getComputedStyle(element).overflowX !== "visible";
  return [...document.querySelectorAll("main :is(pre, table, :has(> pre, > table))")]
    .filter(scrolls)
    .map((element) => element.closest("figure[id]")?.id ?? element.textContent.slice(0, 60));
}
