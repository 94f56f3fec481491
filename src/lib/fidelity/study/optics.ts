import {InputError} from "../../base/errors.js";
import {parseSignedLength, tidy} from "../../layout/window.js";
import {OPTICAL_FIELDS, type Optics, resolveOptics, unusedOptics} from "../../optics/settings.js";
import type {Study} from "./schema.js";

/** A study's optics, with lengths in nm. */
export function opticsOf({field, ...given}: NonNullable<Study["optics"]>): Optics {
  const inNm = ([name, value]: [string, unknown]) => {
    const isLength = OPTICAL_FIELDS[name as keyof Optics].kind === "length" && value !== undefined;
    return [name, isLength ? tidy(1000 * parseSignedLength(value as string)) : value];
  };
  const optics: Optics = Object.fromEntries(Object.entries(given).map(inNm));
  const [unused] = unusedOptics(optics);
  if (unused) throw new InputError(`the model "${resolveOptics(optics).model}" has no "${unused}". Leave it out.`);
  return optics;
}
