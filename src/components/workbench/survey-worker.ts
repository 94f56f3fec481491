// The overview and the stamps around the one on show have a worker of their own, so that it never waits for them.
import {surveyStamp} from "../../lib/workbench/survey.js";
import {type TileTask, tileOf} from "../../lib/workbench/tiles.js";
import {loadMethods} from "../kit/own-methods/load.js";
import {serve} from "../kit/worker.js";

export const tasks = {
  tile: async (task: TileTask) => tileOf(task, await loadMethods(task.content.code)),
  surveyStamp: async (input: Parameters<typeof surveyStamp>[0]) =>
    surveyStamp({...input, own: await loadMethods(input.content.code)}),
};

serve(tasks);
