import {timeWays} from "../../../lib/chapters/overlap/timing.js";
import {serve} from "../../kit/worker.js";

export const tasks = {time: timeWays};

serve(tasks);
