// The reader's shader is compiled and run here, so that the page stays responsive whatever it does.
import {type BuildOptions, build} from "../../../lib/chapters/fpga-shading/build.js";
import {listing} from "../../../lib/chapters/fpga-shading/compiler/listing.js";
import {measure} from "../../../lib/chapters/fpga-shading/measure.js";
import {picture} from "../../../lib/chapters/fpga-shading/scene/picture.js";
import {trace} from "../../../lib/chapters/fpga-shading/simulator/trace.js";
import {toVerilog} from "../../../lib/chapters/fpga-shading/verilog/verilog.js";
import {serve} from "../../kit/worker.js";

export const tasks = {
  shade({source, ...options}: BuildOptions & {source: string}) {
    const built = build(source, options);
    const {report, run, warning} = measure(built);
    return {
      report,
      warning,
      picture: picture(built.scene, run.outputs),
      assembly: listing(built.assembly),
      verilog: toVerilog(built.circuit),
      trace: trace(built),
    };
  },
};

serve(tasks);
