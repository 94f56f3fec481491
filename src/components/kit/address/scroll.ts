// Where the page is scrolled to. Figures fill in late and change its height, so the browser's own memory of that is of no use.
import {readFragment} from "./fragment.js";

/** The block of the page at the top of the window, and how far its top lies below the window's. */
interface Place {
  readonly block: number;
  readonly offset: number;
}

const blocks = (): Element[] => [...(document.querySelector("#observablehq-main")?.children ?? [])];
/** Reload and Back bring this back. */
const remembered: Place | undefined = history.state?.place;

let readerHasMoved = false;
for (const type of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(type, () => {
    readerHasMoved = true;
  });
}

/** Scrolls again whenever the page or an element changes size, until the reader does anything. */
function hold(scroll: () => void, element?: Element): void {
  const observer = new ResizeObserver(() => (readerHasMoved ? observer.disconnect() : scroll()));
  observer.observe(document.body);
  if (element) observer.observe(element);
}

/** The browser looks for an anchor before figures exist. Keeps this one in view while the page above it fills in. */
export function followAnchor(element: HTMLElement, hash = location.hash): void {
  if (!remembered && readFragment(hash).anchor === element.id) hold(() => element.scrollIntoView(), element);
}

function remember(): void {
  if (!readerHasMoved) return;
  const block = blocks().findIndex((element) => element.getBoundingClientRect().bottom > 0);
  if (block >= 0) history.replaceState({place: {block, offset: blocks()[block].getBoundingClientRect().top}}, "");
}

let timer: ReturnType<typeof setTimeout> | undefined;
addEventListener("scroll", () => {
  clearTimeout(timer);
  timer = setTimeout(remember, 150);
});
addEventListener("click", ({target}) => (target as Element).closest?.("a[href]") && remember(), true);
if (remembered)
  hold(() => scrollBy(0, (blocks()[remembered.block]?.getBoundingClientRect().top ?? 0) - remembered.offset));
