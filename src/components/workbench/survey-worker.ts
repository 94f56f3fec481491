// The overview has a worker of its own, so that the stamp on show never waits for it.
import {surveyStamp} from "../../lib/workbench/survey.js";
import {loadMethods} from "../kit/own-methods/load.js";
import {serve} from "../kit/worker.js";

export const tasks = {
  surveyStamp: async (input: Parameters<typeof surveyStamp>[0]) =>
    surveyStamp({...input, own: await loadMethods(input.content.code)}),
};

serve(tasks);
