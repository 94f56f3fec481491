import {InputError} from "../../../base/errors.js";
import {LayoutBuilder} from "../../builder.js";
import type {Layout} from "../../model.js";
import {quote} from "../../names.js";
import {Doubts, type LayerChoice, nameDecoder, PROGRESS_BYTES, type ReadOptions, saneUnit} from "../reading.js";
import {adderOf} from "./adders.js";
import {ELEMENTS, ElementReader} from "./elements.js";
import {Recent} from "./recent.js";
import {Records, Type, typeSet} from "./records.js";

const LIBRARY_NOTES = typeSet(`BGNLIB LIBNAME REFLIBS FONTS GENERATIONS ATTRTABLE STYPTABLE TAPENUM TAPECODE FORMAT MASK
  ENDMASKS LIBDIRSIZE SRFNAME LIBSECUR PROPATTR PROPVALUE`);
const CELL_NOTES = typeSet("STRCLASS STRTYPE PROPATTR PROPVALUE");

export function readGds(bytes: Uint8Array, options: ReadOptions & LayerChoice): Layout {
  const records = new Records(bytes);
  const readName = nameReader(records);
  const doubts = new Doubts();
  const elements = new ElementReader(records, readName, (head) => adderOf(head, doubts, options));
  /** The bytes of each cell that has any content. */
  const bodies = new Map<string, Uint8Array>();
  let nextReport = 0;

  function readCell(builder: LayoutBuilder): void {
    const offset = records.start;
    if (records.next() !== Type.STRNAME) throw records.misplaced("where a cell's name is due");
    const name = readName();
    const earlier = bodies.get(name);
    const cell = (earlier ? new LayoutBuilder(builder.unit) : builder).cell(name);
    const start = records.end;
    for (let type = records.next(); type !== Type.ENDSTR; type = records.next()) {
      if (ELEMENTS.has(type)) elements.read(cell);
      else if (!CELL_NOTES.has(type)) throw records.misplaced(`among the elements of cell ${quote(name)}`);
      if (records.end >= nextReport) {
        options.onProgress?.(records.end / bytes.length);
        nextReport = records.end + PROGRESS_BYTES;
      }
    }
    cell.trim();
    // Joined libraries often define a cell twice. That is harmless only if the two agree, or one is an empty stand-in.
    const body = bytes.subarray(start, records.start);
    if (body.length === 0) return;
    if (!earlier) bodies.set(name, body);
    else if (body.length !== earlier.length || body.some((byte, i) => byte !== earlier[i])) {
      throw new InputError(
        `The GDSII file defines two different cells named ${quote(name)}, the second at byte ${offset}. Rename one in the tool that made the file.`,
      );
    }
  }

  records.next();
  while (records.next() !== Type.UNITS) {
    if (!LIBRARY_NOTES.has(records.type)) throw records.misplaced("before the UNITS record");
  }
  const builder = new LayoutBuilder(unitOf(records), "GDSII");
  while (records.next() !== Type.ENDLIB) {
    if (records.type === Type.BGNSTR) readCell(builder);
    else if (!LIBRARY_NOTES.has(records.type)) throw records.misplaced("outside a cell");
  }
  checkTail(records, options);
  doubts.report(options);
  return builder.finish(options);
}

/** Makes the function that reads the name in the record at the cursor. */
function nameReader(records: Records): () => string {
  const decode = nameDecoder();
  const names = new Recent<string>(records.view);
  return () => {
    const {bytes, start, end} = records;
    return names.get(start, end) ?? names.set(start, end, decode(bytes, start + 4, records.stringEnd()));
  };
}

/** UNITS holds the database unit twice: in the user's unit, which is only for display, and in metres. */
function unitOf(records: Records): number {
  return saneUnit(records.real(records.data(16) + 8) * 1e6, (cause) => records.damaged(cause));
}

/** Zeros after ENDLIB fill a tape block. Anything else is not part of the library. */
function checkTail({bytes, view, end}: Records, {onWarning}: ReadOptions): void {
  const skip = bytes.subarray(end).findIndex((byte) => byte !== 0);
  if (skip < 0) return;
  const at = end + skip - 1;
  if (skip > 0 && at + 4 <= bytes.length && view.getUint32(at) === 0x00060002) {
    throw new InputError(
      `The file holds a second GDSII library, from byte ${at}. Merge the two in a layout tool, or give one at a time.`,
    );
  }
  onWarning?.(`The ${bytes.length - end} bytes after the end of the GDSII library, from byte ${end}, are ignored.`);
}
