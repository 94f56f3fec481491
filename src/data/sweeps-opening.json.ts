// The part of the sweep that the page opens on, so that its first figure need not wait for the rest.
import {withoutSupersampling} from "./study.js";
import {printSweep, STRESS, SWEEP} from "./sweep-study.js";

await printSweep(withoutSupersampling({...SWEEP, sources: [STRESS]}));
