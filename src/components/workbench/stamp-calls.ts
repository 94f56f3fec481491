import type {StampContent} from "../../lib/workbench/setup.js";
import {type Connection, connect} from "../kit/worker.js";
import type {tasks} from "./stamp-worker.js";

/** Gives the way to call the worker's tasks on a stamp. The stamp is sent only when the worker does not hold it. */
export type StampCalls = (content: StampContent) => Connection<typeof tasks>["call"];

export function startStampWorker(): StampCalls {
  // A worker that was ended to cancel its work is set up again with the latest stamp.
  const setUp = {name: "hold" as const, input: undefined as StampContent | undefined};
  const {call} = connect<typeof tasks>(import.meta.resolve("./stamp-worker.js"), setUp);
  return (content) => (name, input, job) => {
    if (setUp.input !== content) {
      setUp.input = content;
      // If the worker cannot start, the call that follows says so.
      call("hold", content).catch(() => undefined);
    }
    return call(name, input, job);
  };
}
