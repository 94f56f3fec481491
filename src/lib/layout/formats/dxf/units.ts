import {InputError, option} from "../../../base/errors.js";
import {listOf, quote} from "../../names.js";
import type {LoadOptions} from "../reading.js";

/** Each unit's name, its size in nanometres, and its value of $INSUNITS. */
const UNITS = [
  {name: "nm", size: 1, code: 12},
  {name: "um", size: 1e3, code: 13},
  {name: "mm", size: 1e6, code: 4},
  {name: "cm", size: 1e7, code: 5},
  {name: "m", size: 1e9, code: 6},
  {name: "mil", size: 25_400, code: 9},
  {name: "in", size: 25_400_000, code: 1},
  {name: "ft", size: 304_800_000, code: 2},
  {name: "uin", size: 25.4, code: 8},
  {name: "angstrom", size: 0.1, code: 11},
  {name: "dm", size: 1e8, code: 14},
];

/** The units that masks are drawn in. */
export const USUAL_UNITS = UNITS.slice(0, 7).map(({name}) => name);

/** Nanometres in one unit of a drawing whose header has this code. */
export function unitSize(code: number | undefined, {unit, onWarning}: LoadOptions): number {
  const stated = UNITS.find((known) => known.code === code);
  if (unit === undefined) {
    if (stated) return stated.size;
    const cause = code ? `states a unit that no mask is drawn in ($INSUNITS is ${code})` : "states no unit";
    throw new InputError(`The DXF drawing ${cause}. Give its unit with ${option("unit")}: ${listOf(USUAL_UNITS)}.`);
  }
  const spelling = `${unit}`
    .toLowerCase()
    .replace(/^([µμ]m|microns?)$/, "um")
    .replace(/^inch(es)?$/, "in");
  const given = UNITS.find(({name}) => name === spelling);
  if (!given)
    throw new InputError(`${quote(`${unit}`)} is not a unit. Give ${option("unit")} one of ${listOf(USUAL_UNITS)}.`);
  if (stated && stated !== given)
    onWarning?.(`The DXF drawing states the unit ${stated.name}, and is read in ${given.name}.`);
  return given.size;
}
