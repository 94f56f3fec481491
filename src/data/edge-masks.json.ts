// Each scheme's masks measured in a single pixel: corners and seams exhaustively, and sloped sides by sampling.
import {cornerTradeOff, type MaskMeasures, measureScheme} from "../lib/fidelity/masks/schemes.js";
import {CUTS, type Cut, slopeErrors} from "../lib/fidelity/masks/slopes.js";
import {type Equalize, PARAMETERS} from "../lib/raster/methods/parameters.js";
import {CLUMPED, NESTED_POINTS} from "../lib/raster/methods/shared/mask/points.js";

const SAMPLES = 300;
const TOLERANCES = [
  {masks: "nested", points: NESTED_POINTS, tolerances: [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 2]},
  {masks: "clumped", points: CLUMPED, tolerances: [0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4]},
];

const data: MaskMeasures = {
  schemes: (["none", "clumped", "both-sides", "published", "nested", "corner"] as const).map(measureScheme),
  tradeOff: TOLERANCES.flatMap(({masks, points, tolerances}) =>
    tolerances.map((tolerance) => ({masks, tolerance, ...cornerTradeOff(points, tolerance)})),
  ),
  samples: SAMPLES,
  slopes: (PARAMETERS.equalize.values as Equalize[]).flatMap((equalize) =>
    (Object.keys(CUTS) as Cut[]).flatMap((cut) => slopeErrors(equalize, cut, SAMPLES)),
  ),
};

process.stdout.write(JSON.stringify(data));
