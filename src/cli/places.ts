// The flags that ask where the errors lie, and the files that answer.
import {type Command, InvalidArgumentError} from "commander";
import {MOST_SPOTS} from "../lib/base/spots.js";
import {wholeNumber} from "./flags.js";

export interface PlaceFlags {
  readonly worst?: number;
  readonly markers?: string;
}

/** How many places go into a marker file, unless --worst says. */
const USUAL_MARKERS = 100;

/** A parser for a path that must end in one of these extensions. */
export function endingIn(...extensions: string[]): (path: string) => string {
  return (path) => {
    if (extensions.some((extension) => path.toLowerCase().endsWith(extension))) return path;
    throw new InvalidArgumentError(`End its name in ${extensions.join(" or ")}.`);
  };
}

export function addPlaceFlags(command: Command): Command {
  return command
    .option("--worst <n>", "list the n worst places, in the layout's coordinates", wholeNumber(1, MOST_SPOTS))
    .option(
      "--markers <file>",
      `write them (default: ${USUAL_MARKERS}) as a .lyrdb for KLayout's Marker Browser`,
      endingIn(".lyrdb"),
    );
}

export const spotsWanted = ({worst, markers}: PlaceFlags): number | undefined =>
  worst ?? (markers ? USUAL_MARKERS : undefined);
