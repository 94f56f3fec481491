// From a mask's spectrum to the dose in the resist.
import type {SampledDose} from "./field.js";
import {filtersOf} from "./filters.js";
import {borrowing, copyIn, floatsAt} from "./kernel.js";
import type {Lens} from "./lens.js";
import {powerOfTwo, type Spectrum} from "./spectrum.js";

/** Samples along a side that has any detail. Fewer would save nothing, and interpolate less well. */
const FEWEST = 32;
/** Those along a side that has none: one vector. */
const FLAT = 4;

/** The mean dose of some passes over one tile. A clear field gets 1. */
export function expose(lens: Lens, passes: readonly Spectrum[]): SampledDose {
  const [tile] = passes;
  const {width, height} = tile;
  const samples = (side: number): number =>
    lens.band * side < 1 ? FLAT : powerOfTwo(Math.max(lens.density * side, FEWEST));
  const [columns, rows] = [samples(width), samples(height)];
  const filters = filtersOf(lens, tile);
  return borrowing((kernel) => {
    const synthesis = kernel.beginSynthesis(tile.columns, tile.rows, columns, rows);
    const ready = kernel.mark();
    // #region fields
    // Each filter of the spectrum gives a field. Through a lens those are amplitudes that do not interfere, so their
    // squares add. A spot has one, which is the dose itself. One complex transform makes two real fields.
    const amplitudes = lens.settings.model === "abbe";
    for (const spectrum of passes) {
      kernel.takeSpectrum(synthesis, copyIn(spectrum.re), copyIn(spectrum.im));
      for (const [i, {gains, oddX, oddY}] of filters.entries()) {
        kernel.release(ready);
        const second = i % 2 === 1;
        kernel.filterAcross(synthesis, copyIn(gains), oddX, oddY, second);
        if (second || i === filters.length - 1) kernel.addFields(synthesis, second, amplitudes);
      }
    }
    // #endregion
    const values = floatsAt(kernel.finishDose(synthesis, 1 / passes.length), columns * rows).slice();
    return {width, height, columns, rows, values};
  });
}
