import {type Command, Option} from "commander";

export interface BackendFlags {
  readonly backend?: "cpu" | "gpu";
  readonly software?: boolean;
  readonly quiet?: boolean;
}

export function addBackendFlags(command: Command): Command {
  const backend = new Option("--backend <name>", "what draws; gpu needs the package webgpu (default: cpu)");
  return command
    .addOption(backend.choices(["cpu", "gpu"]))
    .option("--software", "with --backend gpu: accept a software adapter, which is slow");
}
