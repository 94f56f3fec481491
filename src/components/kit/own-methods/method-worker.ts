import {type Configuration, optionsFor} from "../../../lib/fidelity/configuration.js";
import type {Shapes} from "../../../lib/layout/shapes.js";
import {render} from "../../../lib/raster/engine/render.js";
import {pixelSource} from "../../../lib/raster/engine/sources.js";
import {factsOfMethod} from "../../../lib/raster/methods/define.js";
import type {MethodCode} from "../../../lib/raster/methods/own.js";
import {serve} from "../worker.js";
import {loadMethods} from "./load.js";

export const tasks = {
  async inspect(code: MethodCode) {
    const [method] = await loadMethods([code]);
    return {facts: factsOfMethod(method), fragment: pixelSource({method}).shader?.fragment};
  },
  async render({code, shapes, configuration}: {code: MethodCode; shapes: Shapes; configuration: Configuration}) {
    return render(shapes, {...optionsFor(configuration, await loadMethods([code])), float: true});
  },
};

serve(tasks);
