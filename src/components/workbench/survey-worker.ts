// The overview has a worker of its own, so that the stamp on show never waits for it.
import {surveyStamp} from "../../lib/workbench/survey.js";
import {serve} from "../kit/worker.js";

export const tasks = {surveyStamp};

serve(tasks);
