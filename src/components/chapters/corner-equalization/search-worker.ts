import {type Progress, type SearchOptions, searchPoints} from "../../../lib/raster/methods/shared/mask/search.js";
import {serve} from "../../kit/worker.js";

let search: Generator<Progress> | undefined;

export const tasks = {
  start(options: SearchOptions): void {
    search = searchPoints(options);
  },
  /** Runs the search on, and gives its next few reports. None means that it has ended. */
  advance(reports: number): Progress[] {
    return Array.from({length: reports}, () => search?.next().value).filter(Boolean);
  },
};

serve(tasks);
