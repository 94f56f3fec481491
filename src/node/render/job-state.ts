// The record in a job's folder of what the job is, which decides whether a run may add to the folder.

import {existsSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import {configurationOf, methodOf} from "../../lib/fidelity/configuration.js";
import type {Box} from "../../lib/layout/grid.js";
import {describeOptics} from "../../lib/optics/settings.js";
import type {Cut} from "../../lib/raster/engine/blocks.js";
import {methods} from "../../lib/raster/methods/index.js";
import {valuesOf} from "../../lib/raster/methods/parameters.js";
import {sleep} from "../sleep.js";
import {factsOf, type Job, writerOf} from "./job.js";

const STATE_FILE = "micropixel-job.json";
const VERSION = 1;
/** What file managers and file systems leave in a folder that its owner would call empty. */
const LITTER = new Set([".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"]);

/** The record holds four entries of a calibration table. */
const sampleOf = (table: readonly number[]): number[] =>
  table.filter((_, level) => level % 16 === 8).map((level) => Number(level.toFixed(6)));

/** Tables that differ by less than this, in grey levels, differ only by the rounding of their sums. */
const SAME_TABLE = 0.001;

function isSameSample(stored: unknown, sample: unknown): boolean {
  return (
    Array.isArray(stored) &&
    Array.isArray(sample) &&
    sample.every((level, i) => Math.abs(level - stored[i]) < SAME_TABLE)
  );
}

/** Whether a folder holds a job that was begun with this calibration table. Undefined if it holds no calibrated job. */
export function wasCalibratedBy(path: string, table: readonly number[]): boolean | undefined {
  const file = join(path, STATE_FILE);
  const stored = existsSync(file) ? parse(readFileSync(file, "utf8")).settings?.calibrate : undefined;
  return stored ? isSameSample(stored, sampleOf(table)) : undefined;
}

/** Whether a folder holds a job that was begun over this window. */
export function wasBegunOver(path: string, window: Box): boolean {
  const file = join(path, STATE_FILE);
  return existsSync(file) && `${parse(readFileSync(file, "utf8")).settings?.window}` === `${window}`;
}

/** Everything that decides the bytes, with defaults filled in. Each key is the flag's name. */
function settingsOf(job: Job, cut: Cut): Record<string, unknown> {
  const {cell, layer, invert = false, mirror = null, magnify = 1} = job.source;
  const {name: method, parameters, sha256} = methodOf(job.render);
  const {member, unit, fillOutlines, joinWithin} = job.choices ?? {};
  const values = valuesOf(parameters, job.render);
  const {bias, distortion, calibration} = job.stages;
  const {pixel, window, levels, top} = factsOf(job);
  return {
    ...job.digests,
    ...{member, unit, "fill-outlines": fillOutlines, "join-within": joinWithin},
    ...{cell, layer, pixel, magnify, mirror, window, invert},
    ...{"dose-overlap": job.doses?.overlap, "full-dose": job.doses?.full},
    method,
    // A user's parameters may be called like any flag, so they stand apart.
    ...(job.module ? {module: sha256, param: values} : values),
    merge: configurationOf(job.render).merge,
    // Masks are the same bit for bit everywhere, so a job of them may go on with another back end.
    backend: job.backend && !methods.find(({name}) => name === method)?.micropixels ? job.backend : undefined,
    full: job.render.recording?.full,
    bias: bias && `${bias} pixels`,
    distortion: distortion && {...distortion, stamp: writerOf(job).stamp},
    calibrate: calibration && sampleOf(calibration),
    correct: job.correction && `${describeOptics(job.correction.optics)}, immersion ${job.correction.optics.immersion}`,
    tiles: job.tiles ? job.format : null,
    ...{float: levels === null, levels, top, bits: job.tone.bits},
    ...{stamp: [cut.width, cut.height], margin: job.margin, bigtiff: job.bigtiff},
  };
}

/** Claims an empty folder for the job and returns true, or checks that the folder holds this very job. */
export function claimFolder(job: Job, cut: Cut): boolean {
  const file = join(job.path, STATE_FILE);
  const settings = settingsOf(job, cut);
  const text = `${JSON.stringify({version: VERSION, settings})}\n`;
  const names = readdirSync(job.path).filter((name) => !LITTER.has(name));
  if (names.length > 0 && !names.includes(STATE_FILE)) {
    throw new InputError(`${job.path} holds files that are not from a Micropixel job. Name a new or empty folder.`);
  }
  try {
    // Of shards that start together, only one can create the file.
    writeFileSync(file, text, {flag: "wx"});
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  const stored = readOnceWritten(file);
  if (stored === "" && names.length <= 1) writeFileSync(file, text);
  else compare(job.path, stored, settings);
  return false;
}

/** An empty record is about to be written by another shard, or else its writer died. */
function readOnceWritten(file: string): string {
  for (let tries = 0; ; tries++) {
    const text = readFileSync(file, "utf8");
    if (text !== "" || tries === 20) return text;
    sleep(100);
  }
}

function parse(text: string): {version?: unknown; settings?: Record<string, unknown>} {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

function compare(path: string, text: string, settings: Record<string, unknown>): void {
  const refuse = (cause: string, cure = ""): InputError =>
    new InputError(
      `Cannot resume ${path}: ${cause}. ${cure ? `${cure}, delete` : "Delete"} the folder to start again, or choose another with --out.`,
    );
  const {version, settings: stored} = parse(text);
  if (typeof version === "number" && version > VERSION) {
    throw refuse(`its job has format version ${version}, from a later Micropixel`, "Upgrade");
  }
  if (version !== VERSION || !stored) throw refuse(`its ${STATE_FILE} is damaged`);
  const show = (value: unknown): string => JSON.stringify(value ?? null).replace(/^null$/, "not given");
  const changed = Object.keys(settings).filter(
    (key) =>
      show(stored[key]) !== show(settings[key]) && !(key === "calibrate" && isSameSample(stored[key], settings[key])),
  );
  if (changed.length === 0) return;
  const file = {input: "input", recording: "recording", module: "method's"}[changed[0]];
  if (file) {
    throw refuse(`the ${file} file has changed, or is not the one that the job began with`, "Use that file");
  }
  const changes = changed.map((key) => `--${key} was ${show(stored[key])} and is now ${show(settings[key])}`);
  throw refuse(`it was begun with other settings (${changes.join("; ")})`, "Use the same settings");
}
