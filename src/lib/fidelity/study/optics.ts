import {InputError} from "../../base/errors.js";
import {parseSignedLength, tidy} from "../../layout/window.js";
import {type Optics, resolveOptics, unusedOptics} from "../../optics/settings.js";
import type {Study} from "./schema.js";

/** A study's optics, with lengths in nm. */
export function opticsOf({field, wavelength, defocus, spot, ...rest}: NonNullable<Study["optics"]>): Optics {
  const nm = (text?: string) => (text === undefined ? undefined : tidy(1000 * parseSignedLength(text)));
  const optics = {...rest, wavelength: nm(wavelength), defocus: nm(defocus), spot: nm(spot)};
  const [unused] = unusedOptics(optics);
  if (unused) throw new InputError(`the model "${resolveOptics(optics).model}" has no "${unused}". Leave it out.`);
  return optics;
}
