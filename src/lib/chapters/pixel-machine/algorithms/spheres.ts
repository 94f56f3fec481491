import {cyclesOf, ROOT} from "../costs.js";
import type {Program} from "../host.js";
import {KIB} from "../memory.js";
import {diffuse, LIGHT, lit} from "./color.js";
import {geometryStages, MAP_BOX} from "./geometry.js";

const START = MAP_BOX + cyclesOf({flops: 5, tuned: ROOT});
const ROW = cyclesOf({flops: 2, integers: 4});
const INSIDE = cyclesOf({flops: 3, integers: 1});
const TEST = cyclesOf({tuned: ROOT, flops: 2, depths: 1});
const SHADE = cyclesOf({flops: 3 + 2 + 2 + 4 + 3, tuned: 3, depths: 1, pixels: 1});

/** Phong's model: the highlight is the 16th power of how nearly the light is mirrored to the viewer, along z. */
function phong(color: number, nx: number, ny: number, nz: number): number {
  const facing = nx * LIGHT[0] + ny * LIGHT[1] + nz * LIGHT[2];
  let highlight = Math.max(0, 2 * facing * nz - LIGHT[2]);
  for (let k = 0; k < 4; k++) highlight *= highlight;
  return lit(color, diffuse(nx, ny, nz), 160 * highlight);
}

/** Takes x, y and z of the centre, the radius and a colour. */
export const spheres: Program = {
  name: "spheres",
  bytes: 4 * KIB,
  stages: geometryStages(1, 5, (message) => message[3]),
  draw(node, [cx, cy, cz, radius, color]) {
    const {x, y, frame, depth} = node;
    const [first, last] = [x.lo(Math.ceil(cx - radius)), x.hi(Math.floor(cx + radius))];
    node.cycles += START;
    for (let j = y.lo(Math.ceil(cy - radius)), top = y.hi(Math.floor(cy + radius)); j <= top; j++) {
      const dy = y.at(j) - cy;
      node.cycles += ROW;
      for (let i = first; i <= last; i++) {
        const dx = x.at(i) - cx;
        const square = radius * radius - dy * dy - dx * dx;
        node.cycles += INSIDE;
        node.tries++;
        if (square <= 0) continue;
        const dz = Math.sqrt(square);
        const k = j * x.count + i;
        node.cycles += TEST;
        node.hits++;
        if (Math.fround(cz + dz) <= depth[k]) continue;
        depth[k] = cz + dz;
        frame[k] = phong(color, dx / radius, dy / radius, dz / radius);
        node.cycles += SHADE;
      }
    }
  },
};
