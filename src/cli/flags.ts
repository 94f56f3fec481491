// The flags that several commands share.

import {type Command, InvalidArgumentError, Option} from "commander";
import {MOST_LEVELS} from "../lib/base/tone.js";
import type {SourceOptions} from "../lib/geometry/source.js";
import type {Box} from "../lib/layout/grid.js";
import type {FileChoices} from "../lib/layout/read.js";
import {parseLength, parseWindow} from "../lib/layout/window.js";

export interface LayoutFlags extends FileChoices {
  readonly cell?: string;
}

/** Plain data, like all the flags, so that they can go to a worker. */
export interface SourceFlags extends LayoutFlags, Partial<SourceOptions> {
  /** In µm. */
  readonly pixel?: number;
  readonly window?: Box;
}

export const SOURCE_HELP = "a layout file, - for standard input, or pattern:logic, pattern:stress or pattern:mixed";

/** A parser for a flag that takes a whole number. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function positiveNumber(text: string): number {
  if (/^[\d.]+(e[+-]?\d+)?$/i.test(text) && Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number greater than zero.");
}

export const levelsOption = (help: string): Option =>
  new Option("--levels <n>", `${help}, empty and full included`).argParser(wholeNumber(2, MOST_LEVELS));

export function addLayoutFlags(command: Command): Command {
  return command
    .option("--cell <name>", "needed only when several top cells exist")
    .option("--allow-missing-cells", "leave out references to cells that the file lacks")
    .option("--member <name>", "which file of a zip or tar archive, if it holds several layouts")
    .option("--unit <unit>", "of a DXF drawing, in place of its own: nm, um, mm, cm, m, mil or in")
    .option("--fill-outlines", "fill every closed outline of a DXF drawing, so that none is a hole")
    .option(
      "--join-within <length>",
      "the widest gap that joins a DXF drawing's loose lines (default: 10nm)",
      parseLength,
    );
}

function lastLayer(layer: string, earlier: string | undefined): string {
  if (earlier !== undefined && earlier !== layer) {
    console.error(
      `Warning: --layer ${layer} replaces --layer ${earlier}. For both, give --layer "${earlier} + ${layer}".`,
    );
  }
  return layer;
}

export function addSourceFlags(command: Command): Command {
  command
    .option("--layer <layer>", 'such as 68/20, a layer name, or an expression such as "(1/0 + 2/0) - 3/0"', lastLayer)
    .option("--pixel <length>", "the side of a pixel on the mask, such as 100nm", parseLength)
    .option("--window <x0,y0,x1,y1>", "in µm (default: the layer's bounds, grown to whole pixels)", parseWindow)
    .option("--invert", "reverse the tone")
    .addOption(new Option("--mirror <axis>", "x swaps left and right, y top and bottom").choices(["x", "y"]))
    .option("--magnify <times>", "how many times larger the mask is than the layout", positiveNumber);
  return addLayoutFlags(command);
}
