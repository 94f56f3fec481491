// The way through: source, tree, assembly, circuit.
import {assemble} from "./assembler/assemble.js";
import {type Circuit, DEFAULTS, type Options} from "./assembler/circuit.js";
import {compile} from "./compiler/compile.js";
import type {Program} from "./compiler/program.js";
import {type Overrides, parseShader} from "./language/parse.js";
import type {Shader} from "./language/tree.js";
import {GRID, SCENES, type Scene, stamp} from "./scene/scene.js";

export interface BuildOptions extends Partial<Options> {
  /** Default: the stamp for a shader that reads a rectangle's sides, and else the torus. */
  readonly scene?: Scene["name"];
  readonly grid?: readonly [columns: number, rows: number];
  readonly overrides?: Overrides;
}

export interface Build {
  readonly scene: Scene;
  readonly shader: Shader;
  readonly assembly: Program;
  readonly circuit: Circuit;
}

export function build(source: string, {scene: name, grid = GRID, overrides, ...options}: BuildOptions = {}): Build {
  const scene = sceneOf(name ?? suitedScene(source, overrides), ...grid);
  const shader = parseShader(source, scene, overrides);
  const assembly = compile(shader);
  return {scene, shader, assembly, circuit: assemble(assembly, {...DEFAULTS, ...options}, scene)};
}

function suitedScene(source: string, overrides?: Overrides): Scene["name"] {
  const sample = stamp(2, 2);
  const {body} = parseShader(source, sample, overrides);
  const supplied = body.some(
    (s) => s.kind === "assign" && s.value.kind === "input" && sample.attributes.includes(s.value.name),
  );
  return supplied ? "stamp" : "torus";
}

let latest: Scene | undefined;

/** Shader after shader is run on one scene, so the latest is kept. */
function sceneOf(name: Scene["name"], columns: number, rows: number): Scene {
  if (latest?.name !== name || latest.columns !== columns || latest.rows !== rows) latest = SCENES[name](columns, rows);
  return latest;
}
