// One file a stamp, and an index of where each lies.
import {STAMP_HEIGHT, STAMP_WIDTH} from "../../../lib/layout/grid.js";
import type {Encoder} from "../../../lib/output/file.js";
import {blockCount, type Cut, type Place, placeAt} from "../../../lib/raster/engine/blocks.js";
import type {Container} from "../container.js";
import {folder} from "../folder.js";
import {boxOf, checkLimit, factsOf, fileOptionsOf, type Job} from "../job.js";
import {ZLIB} from "./deflate.js";

export function tiles(job: Job, encodeFile: Encoder): Container {
  const {grid, margin, stamp: [width, height] = [STAMP_WIDTH, STAMP_HEIGHT]} = job;
  const cut: Cut = {kind: "stamps", width, height, margin};
  const {columns, rows, total} = blockCount(grid, cut);
  checkLimit(job, total, 2 ** 20, "files", "a larger --stamp");
  const digits = Math.max(3, String(Math.max(columns, rows) - 1).length);
  const padded = (number: number): string => String(number).padStart(digits, "0");
  const nameOf = ({row, column}: Place): string => `r${padded(row)}_c${padded(column)}.${job.format}`;

  function* index(): Generator<string> {
    const whole = {
      ...factsOf(job),
      width: grid.width,
      height: grid.height,
      stamp: [width, height],
      margin,
      rows,
      columns,
    };
    let text = `${JSON.stringify(whole).slice(0, -1)},"stamps":[`;
    for (let i = 0; i < total; i++) {
      const place = placeAt(grid, cut, i);
      const {row, column, x, y} = place;
      text += `${i ? "," : ""}\n${JSON.stringify({file: nameOf(place), row, column, x, y, box: boxOf(grid, place)})}`;
      if (text.length < 2 ** 16) continue;
      yield text;
      text = "";
    }
    yield `${text}\n]}\n`;
  }

  return {
    cut,
    encode: (image) => encodeFile(image, fileOptionsOf(job), ZLIB),
    open: () => folder(job, {cut, nameOf, descriptions: [["index.json", index()]]}),
  };
}
