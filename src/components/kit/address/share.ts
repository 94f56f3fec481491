// A figure's "Copy link" and "Embed".
import {html} from "htl";
import {linkTo} from "./state.js";

function embedCode(figure: HTMLElement): string {
  const height = Math.ceil(figure.offsetHeight / 20) * 20 + 40;
  const title = `${document.title}: ${figure.id}`;
  const size = {width: "100%", height: String(height)};
  return html`<iframe src=${linkTo(figure.id, true)} title=${title} ${size} style="border: none"></iframe>`.outerHTML;
}

/** The buttons, and the place under the caption where the text that was copied is shown. */
export function sharing(figure: () => HTMLElement): Node[] {
  const shown = html`<span class="shared" role="status"></span>`;
  async function offer(what: string, text: string, more?: Node): Promise<void> {
    const field = html<HTMLInputElement>`<input type="text" readonly aria-label=${what} value=${text}>`;
    // A page that is embedded, or not served securely, may not write to the clipboard.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    shown.replaceChildren(copied ? "Copied" : "Copy this", field, more ?? "");
    field.select();
  }
  const copyLink = () => offer("The link", linkTo(figure().id));
  const embed = () =>
    offer(
      "The HTML to embed",
      embedCode(figure()),
      html`<a href=${linkTo(figure().id, true)} target="_blank">Show it alone</a>`,
    );
  // What is shown would no longer be the figure's link.
  shown.addEventListener(
    "focusout",
    ({relatedTarget}) => shown.contains(relatedTarget as Node) || setTimeout(() => shown.replaceChildren(), 200),
  );
  const inContext = html<HTMLAnchorElement>`<a class="in-context" href=${location.pathname} target="_blank">Open its page</a>`;
  inContext.onclick = () => inContext.setAttribute("href", linkTo(figure().id));
  return [
    html`<span class="share"><button type="button" onclick=${copyLink}>Copy link</button><button type="button" onclick=${embed}>Embed</button>${inContext}</span>`,
    shown,
  ];
}
