import {openSource, readLayout, shapesOf, sweep} from "../../src/lib/index.js";
import {createRenderer} from "../../src/lib/public/webgl.js";

export async function run(shapes, shader) {
  const {render, backend} = createRenderer(document.createElement("canvas").getContext("webgl2"));
  const source = openSource(readLayout(new TextEncoder().encode(JSON.stringify(shapes))), {layer: "1/0"});
  // Its render draws nothing, so only the shader can give the right errors.
  const plain = {name: "plain", parameters: {steps: {values: [2, 8]}}, render() {}};
  const measure = (method) => sweep(source, source.grid(0.1), {methods: [{method, steps: "all"}], backend});
  return {
    levels: [...render(shapesOf(3, 1, {rects: [[0.7, 0, 2, 1]]}), {method: "quad"}).values],
    rows: await measure({...plain, shader}),
    refusal: await measure(plain).catch(({message}) => message),
  };
}
