// True circles against polygons: the error and the cost of each way to draw a disc.
import {sweepDisc} from "../lib/chapters/area-sampling/disc-sweep.js";

const places = 16;
const sides = [8, 16, 32, 64, 128, 256, 512];
process.stdout.write(JSON.stringify({places, rows: [1, 4, 16, 64].flatMap((r) => sweepDisc(r, sides, places))}));
