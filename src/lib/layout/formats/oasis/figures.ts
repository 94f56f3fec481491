import type {CellBuilder} from "../../builder.js";
import type {Repetition} from "../../model.js";
import {layerKeys} from "../reading.js";
import type {Cursor} from "./cursor.js";
import {readPoints} from "./lists.js";
import type {Modal} from "./modal.js";
import {Type} from "./records.js";
import {COMPACT_FORMS, trapezoidPoints} from "./trapezoids.js";

/** Each of these records begins with a byte of flags. Its top three bits differ by type, and the rest are XYRDL. */
const [FIRST, SECOND, THIRD] = [0x80, 0x40, 0x20];

/** Makes the function that reads a record of geometry, RECTANGLE to CIRCLE or XGEOMETRY, into a cell. */
export function figureReader(cursor: Cursor): (type: number, modal: Modal, cell: CellBuilder) => void {
  const keyOf = layerKeys();

  function readSize(modal: Modal, flags: number): void {
    if (flags & SECOND) modal.width = cursor.unsigned();
    if (flags & THIRD) modal.height = cursor.unsigned();
  }

  /** Two bits choose among the last extension, none, half the width, and a stated one. */
  function readExtension(scheme: number, last: number | undefined, halfWidth: number): number | undefined {
    return scheme === 0 ? last : scheme === 1 ? 0 : scheme === 2 ? halfWidth : cursor.signed();
  }

  function readTrapezoid(type: number, modal: Modal, flags: number): number[] {
    readSize(modal, flags);
    const a = type === Type.TRAPEZOID_B ? 0 : cursor.signed();
    const b = type === Type.TRAPEZOID_A ? 0 : cursor.signed();
    const vertical = (flags & FIRST) !== 0;
    return trapezoidPoints(vertical, modal.known(modal.width, "width"), modal.known(modal.height, "height"), a, b);
  }

  function readCompactTrapezoid(modal: Modal, flags: number): number[] {
    if (flags & FIRST) modal.compactType = cursor.unsigned();
    const form = COMPACT_FORMS[modal.known(modal.compactType, "CTRAPEZOID type")];
    if (!form) throw cursor.damaged(`a CTRAPEZOID has the unknown type ${modal.compactType}`);
    readSize(modal, flags);
    if (form.heightInWidths) modal.height = form.heightInWidths * modal.known(modal.width, "width");
    if (form.widthInHeights) modal.width = form.widthInHeights * modal.known(modal.height, "height");
    const [width, height] = [modal.known(modal.width, "width"), modal.known(modal.height, "height")];
    const lean = form.vertical ? width : height;
    return trapezoidPoints(form.vertical, width, height, form.a * lean, form.b * lean);
  }

  const moved = (points: readonly number[], {geometry: {x, y}}: Modal) => points.map((v, i) => v + (i & 1 ? y : x));

  return (type, modal, cell) => {
    const flags = cursor.byte();
    if (type === Type.XGEOMETRY) cursor.wide();
    if (flags & 0x01) modal.layer = cursor.unsigned();
    if (flags & 0x02) modal.datatype = cursor.unsigned();
    const {geometry: at} = modal;
    if (type === Type.XGEOMETRY) {
      cursor.string();
      modal.locate(at, flags);
      return;
    }
    const layer = keyOf(modal.known(modal.layer, "layer"), modal.known(modal.datatype, "datatype"));
    let repetition: Repetition | undefined;
    if (type === Type.RECTANGLE) {
      readSize(modal, flags);
      const width = modal.known(modal.width, "width");
      if (flags & FIRST) modal.height = width;
      repetition = modal.locate(at, flags);
      cell.rect(layer, at.x, at.y, at.x + width, at.y + modal.known(modal.height, "height"), repetition);
    } else if (type === Type.CIRCLE) {
      if (flags & THIRD) modal.radius = cursor.unsigned();
      repetition = modal.locate(at, flags);
      cell.circle(layer, at.x, at.y, modal.known(modal.radius, "radius"), repetition);
    } else if (type === Type.PATH) {
      if (flags & SECOND) modal.halfWidth = cursor.unsigned();
      const half = modal.known(modal.halfWidth, "width");
      const scheme = flags & FIRST ? cursor.unsigned() : 0;
      modal.startExtension = readExtension((scheme >> 2) & 3, modal.startExtension, half);
      modal.endExtension = readExtension(scheme & 3, modal.endExtension, half);
      const ends = [modal.known(modal.startExtension, "ends"), modal.known(modal.endExtension, "ends")] as const;
      if (flags & THIRD) modal.path = readPoints(cursor, false);
      repetition = modal.locate(at, flags);
      cell.path(layer, moved(modal.known(modal.path, "points"), modal), {width: 2 * half, ends, repetition});
    } else {
      if (type === Type.POLYGON && flags & THIRD) modal.polygon = readPoints(cursor, true);
      const points =
        type === Type.POLYGON
          ? modal.known(modal.polygon, "points")
          : type === Type.CTRAPEZOID
            ? readCompactTrapezoid(modal, flags)
            : readTrapezoid(type, modal, flags);
      repetition = modal.locate(at, flags);
      cell.polygon(layer, moved(points, modal), repetition);
    }
  };
}
