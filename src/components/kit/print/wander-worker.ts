// Fits and images a dragged shape away from the page, which stays free to follow the pointer.
import {wanderOf} from "../../../lib/chapters/exact-is-not-enough/wander.js";
import {serve} from "../worker.js";

export const tasks = {wander: wanderOf};

serve(tasks);
