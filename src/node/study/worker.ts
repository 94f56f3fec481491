import {taskRunner} from "../../lib/fidelity/sweep.js";

export default taskRunner();
