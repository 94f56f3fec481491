import {toSplats} from "../../../lib/chapters/surface-splatting/estimate.js";
import {readPly} from "../../../lib/chapters/surface-splatting/ply.js";
import {checkSize} from "../../../lib/chapters/surface-splatting/ply-header.js";
import {serve} from "../../kit/worker.js";

export const tasks = {
  async open(file: File) {
    checkSize(file.size);
    return toSplats(readPly(new Uint8Array(await file.arrayBuffer())));
  },
};

serve(tasks);
