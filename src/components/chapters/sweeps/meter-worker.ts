import {taskRunner} from "../../../lib/fidelity/sweep.js";
import {serve} from "../../kit/worker.js";

export const tasks = {measure: taskRunner()};

serve(tasks);
