const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2" shape-rendering="crispEdges">
<path d="M0 0h1v1H0z" fill="#777"/><path d="M1 0h1v1H1z" fill="#ccc"/>
<path d="M0 1h1v1H0z" fill="#222"/><path d="M1 1h1v1H1z" fill="#777"/></svg>`;

/** A browser runs no module from a file, so the page would spin for ever. And a figure that is shown alone should be so at once. */
const BEFORE_PAINT = `
if (location.protocol === "file:") addEventListener("DOMContentLoaded", () => {
  for (const spinner of document.querySelectorAll("observablehq-loading")) spinner.replaceWith("…");
  document.querySelector("main").insertAdjacentHTML("afterbegin", \`<div class="notice notice-warning" role="alert">
    This page was opened as a file, and a browser runs its figures only if a server sends it. Put this folder on any web
    server, or run <code>python3 -m http.server --bind 127.0.0.1</code> in it, and open the address that this prints.</div>\`);
});
const alone = /^#([^?]+)[?]alone(&|$)/.exec(location.hash);
if (alone) {
  const figure = "#" + CSS.escape(alone[1]);
  document.documentElement.classList.add("alone");
  document.head.appendChild(document.createElement("style")).textContent =
    "#observablehq-main > :not(:has(" + figure + ")), .frame:not(" + figure + ") {display: none}";
}
`;

/**
 * Goes into every page. The script mends Framework's frame for assistive technology: it names no language, forbids
 * zooming, puts a label straight into a list and has code blocks and formulas that the keyboard cannot scroll.
 */
export const HEAD = `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<script>${BEFORE_PAINT}</script>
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
