import {expect, test} from "vitest";
import {configurationOf} from "../../src/lib/fidelity/configuration.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {encodeNpy} from "../../src/lib/output/npy.js";
import {placeRecording, recordingOfStamp} from "../../src/lib/workbench/recordings.js";
import {coarseToFine, surveyStamp} from "../../src/lib/workbench/survey.js";

test.each([
  [1, 1],
  [5, 3],
  [2, 17],
  [16, 16],
])("the survey of %i×%i stamps visits each once", (columns, rows) => {
  const visited = [...coarseToFine(columns, rows)].map(([column, row]) => row * columns + column);
  expect(visited.sort((a, b) => a - b)).toEqual([...Array(columns * rows).keys()]);
});

test("a surveyed stamp has its worst error, and a thumbnail that starts at its lower left", () => {
  const shapes = shapesOf(6, 6, {
    rects: [
      [0, 0, 4, 2],
      [3, 1, 4, 2],
    ],
    polygons: [[4, 4, 6, 4, 6, 6]],
  });
  const survey = (options) =>
    surveyStamp({content: {shapes}, method: configurationOf(options), reference: configurationOf({}), texel: 4});
  const {thumbnail, errors} = survey({method: "clip", merge: false});
  expect([...thumbnail.values]).toEqual([0, 32, 128, 0]);
  expect(errors).toEqual({maxError: 64, worst: {x: 3, y: 1, error: 64}});
  expect(survey({method: "rect"})).toEqual({thumbnail});
});

test("a recording is placed by its size, and cut to the stamps that it shows", () => {
  const whole = {x: 0, y: 0, pixel: 0.1, left: 0, bottom: 0, width: 4, height: 3};
  const stamp = {...whole, left: 2, width: 2, height: 2};
  const file = (width, height) =>
    encodeNpy({width, height, values: Uint8Array.from({length: width * height}, (_, i) => i)});
  const ofAll = placeRecording(file(4, 3), whole, stamp, 64);
  expect([...recordingOfStamp(ofAll, stamp).values]).toEqual([6, 7, 10, 11]);
  expect(recordingOfStamp(ofAll, {...stamp, pixel: 0.2})).toBeUndefined();
  const ofOne = placeRecording(file(16, 16), whole, stamp, 255);
  expect(recordingOfStamp(ofOne, stamp)).toMatchObject({width: 16, height: 16, scale: 8, values: ofOne.values});
  expect(recordingOfStamp(ofOne, {...stamp, left: 0})).toBeUndefined();
  expect(() => placeRecording(file(3, 4), whole, stamp)).toThrow("this stamp, 2×2 pixels, or the whole layer, 4×3");
});
