// For a kernel that draws one band of rows at a time: a linked list of shapes for each band. A shape starts in the list of
// its lowest band, and moves on to the next list once it is drawn.
import {Table} from "./records";
import {allocate, allocateTable} from "./stack";

export const END_OF_LIST = -1;

@unmanaged
export class BandLists {
  /** The first shape of each band, and the one after each shape. */
  heads: Table<i32>;
  links: Table<i32>;

  @inline push(band: i32, shape: i32): void {
    this.links[shape] = this.heads[band];
    this.heads[band] = shape;
  }
}

export function newBandLists(bands: i32, shapes: i32): BandLists {
  const lists = allocate<BandLists>();
  lists.heads = allocateTable<i32>(bands);
  lists.links = allocateTable<i32>(shapes);
  for (let band = 0; band < bands; band++) lists.heads[band] = END_OF_LIST;
  return lists;
}
