// Coordinate descent: each pixel in turn takes the value that is best while the others hold still. The sum to make small is
//
//   over the sites:   edge weight · edge error²  +  slope weight · max(0, slope excess)²
//   over the pixels:  stiffness · (value − anchor)²
//
// Both errors are linear in the pixels. A vector holds two sites at once, as edge, slope, edge, slope.
import {total} from "./imaging";

/** As ../descent.ts writes it: the edge error, the slope excess, and the weight of each. */
const SITE: usize = 4 * sizeof<f32>();
/** An entry of a pixel's column: what a full pixel adds to one site's edge error and slope excess. */
const EFFECT: usize = 2 * sizeof<f32>();
const INDEX: usize = sizeof<i32>();

/** A slope that is within its limit pulls on no pixel, yet counts this much against a step that may take it past. */
const IDLE_SLOPE: f32 = 0.3;

/** A smaller change is not worth the work of passing it on to the sites. */
const LEAST_MOVE: f32 = 1e-4;

let starts: usize = 0;
let entrySites: usize = 0;
let effects: usize = 0;
let sites: usize = 0;
let values: usize = 0;
let anchors: usize = 0;
let stiffness: f32 = 0;
/** The entries that were read or written since a function last returned their count. */
let visits: u32 = 0;

/** Takes the arrays of `Sensitivities`, whose columns have even lengths, and those of `Descent`. */
export function aim(
  startsAt: usize,
  entrySitesAt: usize,
  effectsAt: usize,
  sitesAt: usize,
  valuesAt: usize,
  anchorsAt: usize,
  givenStiffness: f32,
): void {
  starts = startsAt;
  entrySites = entrySitesAt;
  effects = effectsAt;
  sites = sitesAt;
  values = valuesAt;
  anchors = anchorsAt;
  stiffness = givenStiffness;
}

// @inline
function indexIn(list: usize, n: usize): usize {
  return load<u32>(list + n * INDEX);
}

// @inline
function valueIn(list: usize, pixel: usize): f32 {
  return load<f32>(list + pixel * sizeof<f32>());
}

// @inline
function siteOf(entry: usize): usize {
  return sites + indexIn(entrySites, entry) * SITE;
}

/** What each error counts from: an edge error at any size, and a slope excess only above zero. */
// @inline
function floors(): v128 {
  return f32x4(-Infinity, 0, -Infinity, 0);
}

/** How far a pixel is from the least of the sum, by one step of Newton's method. */
// @inline
function bestChange(pixel: usize): f32 {
  let gradient = f32x4.splat(0);
  let curvature = gradient;
  const first = indexIn(starts, pixel);
  const end = indexIn(starts, pixel + 1);
  for (let entry = first; entry < end; entry += 2) {
    const one = v128.load(siteOf(entry));
    const other = v128.load(siteOf(entry + 1));
    const errors = f32x4.shuffle(one, other, 0, 1, 4, 5);
    const effect = v128.load(effects + entry * EFFECT);
    const weighted = f32x4.mul(effect, f32x4.shuffle(one, other, 2, 3, 6, 7));
    gradient = f32x4.add(gradient, f32x4.mul(weighted, f32x4.pmax(errors, floors())));
    const shares = v128.bitselect(f32x4.splat(1), f32x4.splat(IDLE_SLOPE), f32x4.gt(errors, floors()));
    curvature = f32x4.add(curvature, f32x4.mul(f32x4.mul(weighted, effect), shares));
  }
  visits += u32(end - first);
  const stretch = valueIn(values, pixel) - valueIn(anchors, pixel);
  return -(total(gradient) + stiffness * stretch) / (total(curvature) + stiffness);
}

/** What a change of one pixel would add to the sum. */
function costOf(pixel: usize, change: f32): f32 {
  let cost = f32x4.splat(0);
  const first = indexIn(starts, pixel);
  const end = indexIn(starts, pixel + 1);
  for (let entry = first; entry < end; entry += 2) {
    const one = v128.load(siteOf(entry));
    const other = v128.load(siteOf(entry + 1));
    const errors = f32x4.shuffle(one, other, 0, 1, 4, 5);
    const moved = f32x4.add(errors, f32x4.mul(f32x4.splat(change), v128.load(effects + entry * EFFECT)));
    const before = f32x4.pmax(errors, floors());
    const after = f32x4.pmax(moved, floors());
    const growth = f32x4.mul(f32x4.sub(after, before), f32x4.add(after, before));
    cost = f32x4.add(cost, f32x4.mul(growth, f32x4.shuffle(one, other, 2, 3, 6, 7)));
  }
  visits += u32(end - first);
  return total(cost) + stiffness * change * (2 * (valueIn(values, pixel) - valueIn(anchors, pixel)) + change);
}

// @inline
function moveTo(pixel: usize, value: f32): void {
  const change = f32x4.splat(value - valueIn(values, pixel));
  store<f32>(values + pixel * sizeof<f32>(), value);
  const first = indexIn(starts, pixel);
  const end = indexIn(starts, pixel + 1);
  for (let entry = first; entry < end; entry++) {
    const site = siteOf(entry);
    v128.store(site, f32x4.add(v128.load(site), f32x4.mul(change, v128.load64_zero(effects + entry * EFFECT))));
  }
  visits += u32(end - first);
}

// @inline
function within(value: f32, highest: f32): f32 {
  return value < 0 ? 0 : value > highest ? highest : value;
}

/** The nearest to a value that lies within `leash` of a pixel's anchor. */
// @inline
function leashed(pixel: usize, value: f32, leash: f32): f32 {
  const lowest = valueIn(anchors, pixel) - leash;
  return lowest + within(value - lowest, 2 * leash);
}

function takeVisits(): u32 {
  const count = visits;
  visits = 0;
  return count;
}

/** Moves each listed pixel `overshoot` times as far as is best for it alone, which converges sooner. It stays within 0 to 1, and within `leash` of its anchor. */
export function relax(pixels: usize, count: usize, overshoot: f32, leash: f32): u32 {
  for (let n: usize = 0; n < count; n++) {
    const pixel = indexIn(pixels, n);
    const now = valueIn(values, pixel);
    const value = within(leashed(pixel, now + overshoot * bestChange(pixel), leash), 1);
    if (abs(value - now) > LEAST_MOVE) moveTo(pixel, value);
  }
  return takeVisits();
}

/** Puts each listed pixel on its best level, of `steps` above empty. It makes up for those that were rounded before it. */
export function round(pixels: usize, count: usize, steps: f32, leash: f32): u32 {
  for (let n: usize = 0; n < count; n++) {
    const pixel = indexIn(pixels, n);
    moveTo(
      pixel,
      within(nearest(leashed(pixel, valueIn(values, pixel) + bestChange(pixel), leash) * steps), steps) / steps,
    );
  }
  return takeVisits();
}

/** A pixel's next level up or down, or its own if that would take it past 0 or 1, or past `leash` from its anchor. */
// @inline
function nextLevel(pixel: usize, direction: f32, steps: f32, leash: f32): f32 {
  const now = valueIn(values, pixel);
  const value = within(nearest(now * steps) + copysign<f32>(1, direction), steps) / steps;
  const stretch = abs(value - valueIn(anchors, pixel));
  return stretch > leash && stretch > abs(now - valueIn(anchors, pixel)) ? now : value;
}

/** A pixel whose best value is nearer than this, in levels, would gain nothing by a whole one. */
const LEAST_WANTED: f32 = 0.4;

/** Moves each listed pixel by one level, if that lowers the sum. */
export function settle(pixels: usize, count: usize, steps: f32, leash: f32): u32 {
  for (let n: usize = 0; n < count; n++) {
    const pixel = indexIn(pixels, n);
    const wanted = bestChange(pixel) * steps;
    if (abs(wanted) < LEAST_WANTED) continue;
    const value = nextLevel(pixel, wanted, steps, leash);
    const change = value - valueIn(values, pixel);
    if (change !== 0 && costOf(pixel, change) < 0) moveTo(pixel, value);
  }
  return takeVisits();
}

/** As `NEIGHBOURS` in ../sensitivities.ts. */
const NEIGHBOURS: usize = 8;

/**
 * Where no pixel gains by moving alone, two often do together. This moves each listed pixel by one level, and keeps the
 * move if the best answer of one of its `neighbours` more than makes up for it. A missing neighbour is −1.
 */
export function settlePairs(pixels: usize, count: usize, steps: f32, leash: f32, neighbours: usize): u32 {
  for (let n: usize = 0; n < count; n++) {
    const pixel = indexIn(pixels, n);
    const now = valueIn(values, pixel);
    const value = nextLevel(pixel, bestChange(pixel), steps, leash);
    if (value === now) continue;
    let least = -costOf(pixel, value - now);
    let partner: i32 = -1;
    let partnerValue: f32 = 0;
    moveTo(pixel, value);
    for (let side: usize = 0; side < NEIGHBOURS; side++) {
      const other = i32(indexIn(neighbours, pixel * NEIGHBOURS + side));
      if (other < 0) continue;
      const wanted = bestChange(other) * steps;
      if (abs(wanted) < LEAST_WANTED) continue;
      const answer = nextLevel(other, wanted, steps, leash);
      const cost = costOf(other, answer - valueIn(values, other));
      if (cost >= least) continue;
      least = cost;
      partner = other;
      partnerValue = answer;
    }
    if (partner >= 0) moveTo(partner, partnerValue);
    else moveTo(pixel, now);
  }
  return takeVisits();
}

/** Lists the pixels, of the first `count`, that act on a site with an error above its tolerance. Returns their number. */
export function selectHot(count: usize, edgeTolerance: f32, slopeTolerance: f32, to: usize): usize {
  let listed: usize = 0;
  const limits = f32x4(edgeTolerance, slopeTolerance, Infinity, Infinity);
  for (let pixel: usize = 0; pixel < count; pixel++) {
    for (let entry = indexIn(starts, pixel), end = indexIn(starts, pixel + 1); entry < end; entry++) {
      const errors = f32x4.abs(f32x4.pmax(v128.load(siteOf(entry)), floors()));
      if (!v128.any_true(f32x4.gt(errors, limits))) continue;
      store<u32>(to + listed++ * INDEX, u32(pixel));
      break;
    }
  }
  return listed;
}
