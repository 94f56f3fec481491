// Keeps the page's address in step with the state, and the state with the address.
import {html} from "htl";
import {configurationOf} from "../../lib/fidelity/configuration.js";
import {readLink, writeLink} from "../../lib/workbench/link.js";
import {FIRST_VIEW} from "../../lib/workbench/view.js";
import {notice} from "../kit/notice.js";
import type {Session} from "./session.js";
import type {State, Store} from "./store.js";

/** Milliseconds after the last change. Browsers limit how often a page may change its address. */
const DELAY = 80;

/** Returns the place where it says what is wrong with a link. */
export function followAddress(store: Store, session: Session): HTMLElement {
  const element = html`<div class="bench-notices"></div>`;
  /** While a link waits for its file, the address stays as it came. */
  let following: unknown;
  let timer = 0;

  function read(): void {
    clearTimeout(timer);
    const link = readLink(
      location.hash,
      store.state.own.map(({facts}) => facts),
    );
    element.replaceChildren(...link.problems.map((problem) => notice(problem, "warning")));
    following = link;
    void session.follow(link).then(() => {
      if (following !== link) return;
      following = undefined;
      write();
    });
  }

  function write(): void {
    const {scene, reference} = store.state;
    if (!scene || following) return;
    const {layout, choice} = scene.place;
    const source = typeof layout.source === "string" ? {pattern: layout.source} : {file: layout.name};
    const view = {...store.state, reference: configurationOf(reference)};
    history.replaceState(null, "", writeLink({...source, choice, view}));
  }

  store.watch(["scene", ...(Object.keys(FIRST_VIEW) as (keyof State)[])], () => {
    clearTimeout(timer);
    timer = window.setTimeout(write, DELAY);
  });
  // An anchor is not a link to a view.
  addEventListener("hashchange", () => (location.hash.includes("=") ? read() : write()));
  read();
  return element;
}
