// A test file that imports this one first runs the kernels in their debug build, with assertions and counters.
import {execFileSync} from "node:child_process";
import {vi} from "vitest";

execFileSync(process.execPath, ["scripts/build-kernel.js", "--debug"], {stdio: "inherit"});

vi.doMock(
  "../../src/lib/geometry/kernel/binary.js",
  () => import("../../src/lib/geometry/kernel/assembly/debug/binary.js"),
);
vi.doMock(
  "../../src/lib/raster/methods/shared/mask/binary.js",
  () => import("../../src/lib/raster/methods/shared/mask/assembly/debug/binary.js"),
);
vi.doMock(
  "../../src/lib/raster/methods/shared/area/binary.js",
  () => import("../../src/lib/raster/methods/shared/area/assembly/debug/binary.js"),
);
vi.doMock("../../src/lib/optics/binary.js", () => import("../../src/lib/optics/assembly/debug/binary.js"));
