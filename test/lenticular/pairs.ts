// Stereo pairs and lenses for the tests, in Node and in the browser.
import {seededRandom} from "../../src/lib/base/random.js";

/** A picture from a function of column and row that gives red, green and blue. */
export function pictureOf(width, height, colourAt) {
  const data = new Uint8Array(3 * width * height);
  for (let i = 0; i < width * height; i++) data.set(colourAt(i % width, Math.floor(i / width)), 3 * i);
  return {width, height, data};
}

/** A colour for every place of a layer, unlike its neighbours'. */
export function noise(layer, x, y) {
  const random = seededRandom(1_000_003 * layer + 7919 * y + x);
  return [random(), random(), random()].map((value) => Math.floor(256 * value));
}

/** A card in front of a wall. `seenFrom` is the truth at any place at which both move by whole pixels. */
export function cardScene(width, height, {wall, card}) {
  const onCard = (x, y) => x >= 0.4 * width && x < 0.7 * width && y >= 0.25 * height && y < 0.75 * height;
  const seenFrom = (place) =>
    pictureOf(width, height, (x, y) =>
      onCard(x + place * card, y) ? noise(1, x + place * card, y) : noise(0, x + place * wall, y),
    );
  const codes = new Uint8Array(width * height).map((_, i) => Number(onCard(i % width, Math.floor(i / width))));
  const disparity = {width, height, codes, origin: wall, step: card - wall};
  return {seenFrom, pair: {left: seenFrom(0), right: seenFrom(1), disparity}};
}

/** Noise for colour, and runs of any depth, of either sign and up to more than the width. */
export function randomCase(seed, size) {
  const random = seededRandom(seed);
  const between = (least, most) => least + (most - least) * random();
  const whole = (least, most) => Math.floor(between(least, most + 1));
  const {width, height} = size ?? {width: whole(1, 40), height: whole(1, 6)};
  const [left, right] = [0, 1].map(() => ({
    width,
    height,
    data: new Uint8Array(3 * width * height).map(() => 256 * random()),
  }));
  let code = 0;
  const codes = new Uint8Array(width * height).map(() => {
    if (random() < 0.3) code = whole(0, 255);
    return code;
  });
  const disparity = {width, height, codes, origin: between(-20, 10), step: between(0, 0.15)};
  const lens = {slant: between(-1, 1), pitch: between(2, 12), views: whole(2, 32), offset: between(-9, 9)};
  return {pair: {left, right, disparity}, lens, bits: whole(0, 20)};
}
