import type {LayerIndex} from "./layer-index.js";
import {roomForTrees} from "./trees.js";

type Column = Float64Array | Uint32Array | Int32Array;

function shareColumn(column: Column): Column {
  const Type = column.constructor as new (buffer: SharedArrayBuffer) => Column;
  const shared = new Type(new SharedArrayBuffer(column.byteLength));
  shared.set(column);
  return shared;
}

function shareColumns<Table extends object>(table: Table): Table {
  return Object.fromEntries(Object.entries(table).map(([name, column]) => [name, shareColumn(column)])) as Table;
}

/** A copy of an index in shared memory. Sending it to another thread copies no geometry. */
export function shareIndex(index: LayerIndex): LayerIndex {
  if (index.sharedTrees) return index;
  return {
    ...index,
    nodes: shareColumns(index.nodes),
    links: shareColumns(index.links),
    pieces: shareColumns(index.pieces),
    linears: shareColumn(index.linears) as Float64Array,
    repetitions: shareColumns(index.repetitions),
    sharedTrees: roomForTrees(index),
  };
}
