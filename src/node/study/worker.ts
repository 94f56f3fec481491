import {outcomeOf} from "../../lib/base/errors.js";
import {type Task, taskRunner} from "../../lib/fidelity/sweep.js";

const run = taskRunner();

export default (task: Task) => outcomeOf(() => run(task));
