import {InputError} from "../base/errors.js";
import {formatCount, LIMITS, layoutTooLarge} from "./limits.js";

/** A placement or a repetition takes about the memory of this many numbers, once it is indexed. */
const PLACEMENT_NUMBERS = 24;

/** What all the cells of one layout have used so far. Refuses what passes a limit, before it is allocated. */
export class Usage {
  private numbers = 0;
  private placements = 0;
  private cellLayers = 0;
  private readonly allowance: number;

  /** Two bytes of OASIS can repeat a polygon of any size, so what a file may hold also depends on its own size. */
  constructor(private readonly fileBytes: number) {
    this.allowance = Math.max(LIMITS.freeNumbers, LIMITS.numbersPerByte * fileBytes);
  }

  addNumbers(count: number): void {
    this.numbers += count;
    if (this.numbers > LIMITS.numbers) throw layoutTooLarge(LIMITS.numbers, "coordinates");
    if (this.numbers + PLACEMENT_NUMBERS * this.placements > this.allowance) {
      throw new InputError(
        `The file's ${formatCount(this.fileBytes)} bytes expand to more than ${formatCount(this.allowance)} coordinates, which is the limit for its size. If it is a real layout, save it as GDSII, or with arrays for what repeats.`,
      );
    }
  }

  addPlacement(): void {
    if (++this.placements > LIMITS.placements) throw layoutTooLarge(LIMITS.placements, "placements and repetitions");
    this.addNumbers(0);
  }

  addCellLayer(): void {
    if (++this.cellLayers > LIMITS.cellLayers) throw layoutTooLarge(LIMITS.cellLayers, "layers, summed over its cells");
    this.addNumbers(2 * PLACEMENT_NUMBERS);
  }
}
