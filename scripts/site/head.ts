const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2" shape-rendering="crispEdges">
<path d="M0 0h1v1H0z" fill="#777"/><path d="M1 0h1v1H1z" fill="#ccc"/>
<path d="M0 1h1v1H0z" fill="#222"/><path d="M1 1h1v1H1z" fill="#777"/></svg>`;

/**
 * Goes into every page. The script mends Framework's frame for assistive technology: it names no language, forbids
 * zooming, puts a label straight into a list and has code blocks and formulas that the keyboard cannot scroll.
 */
export const HEAD = `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<script type="module">
document.documentElement.lang = "en";
document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";
const close = document.querySelector("#observablehq-sidebar-close");
close?.nextElementSibling.append(close);
document.querySelector("#observablehq-sidebar")?.setAttribute("aria-label", "Pages");
document.querySelector("#observablehq-sidebar-toggle")?.setAttribute("aria-label", "Show the list of pages");
document.querySelector("#observablehq-toc nav")?.setAttribute("aria-label", "On this page");
for (const block of document.querySelectorAll("pre")) block.tabIndex = 0;
const formulas = document.getElementsByClassName("katex-display");
const observer = new MutationObserver(() => {
  for (const formula of formulas) formula.tabIndex = 0;
});
for (const cell of document.querySelectorAll(".observablehq--block")) observer.observe(cell, {childList: true});
</script>`;
