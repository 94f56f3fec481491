import {Active} from "./active";
import {Table} from "./records";
import {allocateTable} from "./stack";

/** Chains that wait for one step of the sweep. A flag in each chain keeps it from being listed twice. */
@unmanaged
export class Worklist {
  chains: Table<Active>;
  count: i32;

  @inline start(most: i32): void {
    this.chains = allocateTable<Active>(most);
    this.count = 0;
  }

  @inline push(chain: Active): void {
    this.chains[this.count++] = chain;
  }

  @inline pop(): Active {
    return this.chains[--this.count];
  }
}
