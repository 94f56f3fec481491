// A sample can miss the worst stamp, so the answer is checked on every stamp, as a study's is.
import {html} from "htl";
import type {Row, SourceResult} from "../../../lib/fidelity/study/results.js";
import {button} from "../../kit/controls.js";
import {type Job, type Progress, progress} from "../../kit/notice.js";
import {type Dataset, inputOf} from "../../kit/results/dataset.js";
import {checkRows} from "../../kit/study/run.js";
import {bestOf, type Choices, type Explorer, isBuiltIn} from "./explorer.js";

/** Milliseconds that an answer must stand before its check begins, so that a slider starts no workers. */
const SETTLING = 300;

function uncheckedIn(choices: Choices): Row | undefined {
  const best = bestOf(choices);
  return best?.sampled ? best : undefined;
}

/** Gives a way to make views of the page's one check: its progress and Cancel, or the button that starts it. */
export function checker(explorer: Explorer): () => HTMLElement {
  const views: {start: HTMLElement; status: Progress}[] = [];
  /** Our patterns are checked on request, and the reader's layout unasked, until they cancel that. */
  const onRequest = new WeakMap<SourceResult, boolean>();
  const isOnRequest = (dataset: Dataset): boolean => onRequest.get(dataset.source) ?? isBuiltIn(dataset);
  /** The row that is being checked. */
  let busyWith: Row | undefined;
  let timer = 0;

  function onChecked(whole: Row, sampled: Row): void {
    const checked = new Map(explorer.now.checked).set(sampled, whole);
    busyWith = uncheckedIn({...explorer.now, checked});
    explorer.set({checked});
  }

  async function check(): Promise<void> {
    clearTimeout(timer);
    const {dataset} = explorer.now;
    busyWith = uncheckedIn(explorer.now);
    onRequest.set(dataset.source, false);
    for (const {start} of views) start.hidden = true;
    const controller = new AbortController();
    const jobs: Required<Job>[] = [];
    const shared: Job = {
      signal: controller.signal,
      onStep: (label) => jobs.map((job) => job.onStep(label)),
      onProgress: (share) => jobs.map((job) => job.onProgress(share)),
    };
    const work = inputOf(dataset).then((input) => checkRows(input, () => busyWith, onChecked, shared));
    const follow = (job: Required<Job>): Promise<void> => {
      jobs.push(job);
      job.signal.onabort = () => controller.abort();
      return work;
    };
    await Promise.all(views.map(({status}) => status.run("Checking every stamp", follow)));
    // It was cancelled or it failed, and no change of the answer ended it.
    if (busyWith) onRequest.set(dataset.source, true);
    busyWith = undefined;
    showButtons();
  }

  function showButtons(): void {
    for (const {start} of views) start.hidden = busyWith !== undefined || !uncheckedIn(explorer.now);
  }

  explorer.onChange(() => {
    const row = uncheckedIn(explorer.now);
    if (row && row === busyWith) return;
    busyWith = undefined;
    clearTimeout(timer);
    for (const {status} of views) status.clear();
    showButtons();
    if (row && !isOnRequest(explorer.now.dataset)) timer = window.setTimeout(check, SETTLING);
  });

  return () => {
    const view = {start: button("Check every stamp", check), status: progress()};
    views.push(view);
    showButtons();
    return html`<span class="contents">${view.start}${view.status}</span>`;
  };
}
