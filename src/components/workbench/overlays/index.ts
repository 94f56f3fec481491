import {micropixels} from "./micropixels.js";
import {outlines} from "./outlines.js";
import type {Overlay} from "./overlay.js";
import {grid, values} from "./pixels.js";
import {print} from "./print.js";
import {verify} from "./verify.js";

/** In the order in which they are painted. A new overlay is one file and one entry here. */
export const OVERLAYS: readonly Overlay[] = [micropixels, grid, verify, outlines, print, values];
