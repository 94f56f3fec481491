// The page's side of a user's method: its text and its facts. Only workers run it.
import type {Coverage} from "../../../lib/base/grey-map.js";
import type {Configuration} from "../../../lib/fidelity/configuration.js";
import type {Shapes} from "../../../lib/layout/shapes.js";
import type {MethodFacts} from "../../../lib/raster/methods/method.js";
import type {MethodCode} from "../../../lib/raster/methods/own.js";
import type {Job} from "../notice.js";
import {connect} from "../worker.js";
import type {tasks} from "./method-worker.js";

export type MethodText = Pick<MethodCode, "file" | "text">;

export interface OpenMethod {
  readonly code: MethodCode;
  readonly facts: MethodFacts;
  /** Its whole fragment shader, if it has one. */
  readonly fragment?: string;
}

let revisions = 0;

const startWorker = () => connect<typeof tasks>(import.meta.resolve("./method-worker.js"));

/** Runs the text in a worker of its own. Call it only because the user asked to. */
export async function openMethodText({file, text}: MethodText, job?: Job): Promise<OpenMethod> {
  const [code, worker] = [{file, text, revision: revisions++}, startWorker()];
  return {code, ...(await worker.call("inspect", code, job).finally(worker.close))};
}

export function renderByOwn(
  {code}: OpenMethod,
  shapes: Shapes,
  configuration: Configuration,
  job?: Job,
): Promise<Coverage> {
  const worker = startWorker();
  return worker.call("render", {code, shapes, configuration}, job).finally(worker.close);
}

/** A method takes the place of any with the same file or the same name. */
export function withMethod(open: readonly OpenMethod[], method: OpenMethod): OpenMethod[] {
  const others = open.filter(({code, facts}) => code.file !== method.code.file && facts.name !== method.facts.name);
  return [...others, method];
}
