// The part of the sweep that the page opens on, so that its first figure need not wait for the rest.
import {printSweep, STRESS} from "./sweep-study.js";

await printSweep([STRESS]);
