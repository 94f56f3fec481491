import {type CellBuilder, LayoutBuilder} from "../../builder.js";
import type {Layout} from "../../model.js";
import {quote} from "../../names.js";
import {checkInflation, inflateExactly} from "../inflate.js";
import {damaged, isSaneScale, PROGRESS_BYTES, type ReadOptions, saneUnit} from "../reading.js";
import {Cursor} from "./cursor.js";
import {figureReader} from "./figures.js";
import {Modal} from "./modal.js";
import {MAGIC, skipName, skipProperty, skipTableOffsets, Type, validate} from "./records.js";
import {NameTables} from "./tables.js";

/** In µm. Some tools state no unit in a file without cells, which has nothing to measure. */
const NOMINAL_UNIT = 0.001;

export function readOasis(bytes: Uint8Array, options: ReadOptions, fileBytes: number): Layout {
  const cursor = new Cursor(bytes);
  const names = new NameTables(cursor);
  const unit = readUnit(cursor, names);
  const builder = new LayoutBuilder(unit || NOMINAL_UNIT, "OASIS", fileBytes);
  const offsetsAtEnd = cursor.unsigned() !== 0;
  if (!offsetsAtEnd) skipTableOffsets(cursor);
  const readFigure = figureReader(cursor);
  /** Where each cell is defined. */
  const definitions: [name: string, offset: number][] = [];
  let cell: CellBuilder | undefined;
  let modal = new Modal(cursor, builder.usage);
  let inflated = 0;
  let nextReport = 0;

  function readBlock(): void {
    if (cursor.block) throw cursor.damaged("a CBLOCK holds another");
    const [method, size] = [cursor.unsigned(), cursor.unsigned()];
    if (method !== 0) throw cursor.damaged(`a CBLOCK names the unknown compression method ${method}`);
    const compressed = cursor.string();
    inflated += size;
    checkInflation(inflated, (fileBytes * cursor.at) / bytes.length, cursor.offset);
    const content = inflateExactly(compressed, size);
    if (!content) throw cursor.damaged(`the CBLOCK there does not decompress to the ${size} bytes that it claims`);
    cursor.openBlock(content);
  }

  function readNameRecord(type: number): void {
    if (type <= Type.CELLNAME_NUMBERED) names.readCellName(type === Type.CELLNAME_NUMBERED);
    else if (type === Type.LAYERNAME || type === Type.TEXT_LAYERNAME) names.readLayerName(type === Type.LAYERNAME);
    else {
      if (type >= Type.XNAME) cursor.wide();
      cursor.string();
      if (type === Type.XNAME_NUMBERED || (type <= Type.PROPSTRING_NUMBERED && type % 2 === 0)) cursor.wide();
    }
  }

  function readElement(type: number, into: CellBuilder): void {
    if (type === Type.XYABSOLUTE || type === Type.XYRELATIVE) modal.relative = type === Type.XYRELATIVE;
    else if (type <= Type.PLACEMENT_SCALED) readPlacement(cursor, names, modal, type, into);
    else if (type === Type.TEXT) skipText(cursor, modal);
    else if (type !== Type.XELEMENT) readFigure(type, modal, into);
    else {
      cursor.wide();
      cursor.string();
    }
  }

  for (let type = cursor.nextRecord(); type !== Type.END || cursor.block; type = cursor.nextRecord()) {
    if (type === Type.PAD || type === Type.PROPERTY_AGAIN) continue;
    if (type === Type.PROPERTY) skipProperty(cursor);
    else if (type === Type.CBLOCK) readBlock();
    else if (type <= Type.END || type > Type.CBLOCK) throw cursor.damaged(`no record of type ${type} can stand there`);
    else if (type <= Type.TEXT_LAYERNAME || type === Type.XNAME || type === Type.XNAME_NUMBERED) {
      readNameRecord(type);
      cell = undefined;
    } else if (type <= Type.CELL_BY_NAME) {
      const name = type === Type.CELL_BY_NUMBER ? names.readCellNumber() : names.readName();
      if (builder.has(name)) throw cursor.damaged("a cell is defined for the second time");
      if (unit === 0) throw cursor.damaged("a cell begins there, but the START record gives the unit as 0");
      definitions.push([name, cursor.offset]);
      [cell, modal] = [builder.cell(name), new Modal(cursor, builder.usage)];
    } else if (cell) readElement(type, cell);
    else throw cursor.damaged(`a record of type ${type} stands outside any cell`);
    if (cursor.offset >= nextReport) {
      options.onProgress?.(cursor.offset / bytes.length);
      nextReport = cursor.offset + PROGRESS_BYTES / 8;
    }
  }
  if (offsetsAtEnd) skipTableOffsets(cursor);
  validate(cursor);
  if (bytes.subarray(cursor.at).some((byte) => byte !== 0)) throw cursor.damaged("data follows the END record there");

  const trueNames = names.resolveCells();
  const defined = new Set<string>();
  for (const [given, offset] of definitions) {
    const name = trueNames.get(given) ?? given;
    if (defined.has(name)) throw damaged("OASIS", `byte ${offset}`, `cell ${quote(name)} is defined a second time`);
    defined.add(name);
  }
  builder.renameCells(trueNames);
  names.nameLayers(builder);
  return builder.finish(options);
}

/** Reads up to the unit in the START record, which counts database units in a micrometre. Gives 0 for none. */
function readUnit(cursor: Cursor, names: NameTables): number {
  if (String.fromCharCode(...cursor.take(MAGIC.length)) !== MAGIC) {
    throw cursor.damaged("its first line does not end in CR LF, as happens when a binary file is copied as text");
  }
  if (cursor.nextRecord() !== Type.START) throw cursor.damaged("the START record is missing");
  const version = names.readName();
  if (version !== "1.0") throw cursor.damaged(`it claims version ${quote(version)}, not 1.0`);
  const steps = cursor.real();
  return steps === 0 ? 0 : saneUnit(1 / steps, (cause) => cursor.damaged(cause));
}

/** The flags are CNXYRAAF, or CNXYRMAF in the form that has any magnification and angle. */
function readPlacement(cursor: Cursor, names: NameTables, modal: Modal, type: number, into: CellBuilder): void {
  const flags = cursor.byte();
  if (flags & 0x80) modal.cell = flags & 0x40 ? names.readCellNumber() : names.readName();
  const scaled = type === Type.PLACEMENT_SCALED;
  const magnification = scaled && flags & 0x04 ? cursor.real() : 1;
  const angle = !scaled ? 90 * ((flags >> 1) & 3) : flags & 0x02 ? cursor.real() : 0;
  if (!isSaneScale(magnification)) throw cursor.damaged(`a placement has the magnification ${magnification}`);
  if (!Number.isFinite(angle)) throw cursor.damaged(`a placement has the angle ${angle}`);
  const repetition = modal.locate(modal.placement, flags >> 1);
  const {x, y} = modal.placement;
  const mirror = (flags & 0x01) !== 0;
  into.place(modal.known(modal.cell, "cell"), {x, y, mirror, magnification, angle, repetition, offset: cursor.offset});
}

/** A text has no area, but a later shape may reuse its repetition. The flags are 0CNXYRTL. */
function skipText(cursor: Cursor, modal: Modal): void {
  const flags = cursor.byte();
  skipName(cursor, flags & 0x40, flags & 0x20);
  if (flags & 0x01) cursor.wide();
  if (flags & 0x02) cursor.wide();
  modal.locate(modal.text, flags);
}
