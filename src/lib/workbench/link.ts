// The workbench's address: what follows the #, which a browser sends to no server. docs/workbench.md lists the keys.
// A key never changes its meaning within a version, and every setting is written out, so no link rests on a default.
import {InputError} from "../base/errors.js";
import {toneOfLevels} from "../base/tone.js";
import {type Configuration, configurationOf, methodOf} from "../fidelity/configuration.js";
import type {SourceOptions} from "../geometry/source.js";
import {quote} from "../layout/names.js";
import {PATTERN_NAMES, type PatternName} from "../layout/patterns/index.js";
import {OPTICAL_FIELDS, type Optics, resolveOptics} from "../optics/settings.js";
import type {MethodFacts} from "../raster/methods/method.js";
import {parseValue} from "../raster/methods/parameters.js";
import {MODES, PANELS, type View} from "./view.js";

const VERSION = "1";

export interface StampChoice extends SourceOptions {
  readonly pixel: number;
  readonly column: number;
  readonly row: number;
}

export interface Link {
  readonly pattern?: PatternName;
  /** Only its name: the file stays where it is. */
  readonly file?: string;
  readonly choice: Partial<StampChoice>;
  readonly view: Partial<View>;
}

const round = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/** Of a user's method a link holds only the name of its file, and never its code. */
function configurationFields({method, own, ...settings}: Configuration, key: string): [string, unknown][] {
  return [
    [key, method],
    [`${key}.own`, own && (own.file ?? own.name)],
    ...Object.entries(settings).map(([name, value]): [string, unknown] => [`${key}.${name}`, value]),
  ];
}

const LINKED_OPTICS = ["model", "wavelength", "na", "illumination", "sigma", "defocus", "spot", "correct"] as const;

function opticsFields(optics: Optics): [string, unknown][] {
  const settings = resolveOptics(optics);
  const used = LINKED_OPTICS.filter((name) => (OPTICAL_FIELDS[name].model ?? settings.model) === settings.model);
  return used.map((name) => [`optics.${name}`, settings[name]]);
}

function readOptic(name: keyof Optics, text: string): unknown {
  const value = OPTICAL_FIELDS[name].kind === "choice" ? text : numbers(text, 1, () => true)[0];
  resolveOptics({[name]: value});
  return value;
}

export function writeLink({pattern, file, choice, view}: Link & {view: View}): string {
  const {cell, layer, pixel, invert, mirror, magnify, column, row} = choice;
  const {camera, pin, selection} = view;
  const fields = [
    ...Object.entries({v: VERSION, pattern, file, cell, layer, pixel, invert: invert || undefined, mirror, magnify}),
    ["stamp", column === undefined ? undefined : [column, row]],
    ...configurationFields(view.method, "method"),
    ...configurationFields(view.reference, "reference"),
    ...(view.overlays.includes("print") ? opticsFields(view.optics) : []),
    ...Object.entries({
      levels: view.levels,
      view: view.mode,
      show: view.overlays,
      swipe: round(view.swipe, 3),
      range: view.range,
      at: camera ? [round(camera.x, 4), round(camera.y, 4), round(camera.scale, camera.scale < 0.05 ? 7 : 4)] : "all",
      pin: pin && [pin.x, pin.y],
      select: selection && [round(selection.x, 7), round(selection.y, 7), selection.depth],
      hide: view.hide || undefined,
      panel: view.panel,
      survey: view.survey,
    }),
  ];
  const given = fields.filter(([, value]) => value !== undefined);
  const text = given.map(([key, value]) => [`${key}`, `${typeof value === "boolean" ? Number(value) : value}`]);
  return `#${new URLSearchParams(text)}`.replace(/%2[CF]/g, decodeURIComponent);
}

function numbers(text: string, count: number, allowed: (value: number, i: number) => boolean): number[] {
  const values = text.split(",").map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  if (values.length === count && values.every((value, i) => Number.isFinite(value) && allowed(value, i))) return values;
  throw new InputError("It is out of range, or has the wrong form.");
}

function oneOf<Value extends string>(values: readonly Value[]): (text: string) => Value {
  return (text) => {
    if (values.includes(text as Value)) return text as Value;
    throw new InputError(`Choose one of: ${values.join(", ")}.`);
  };
}

const flag = (text: string): boolean => oneOf(["0", "1"])(text) === "1";
const positive = (text: string): number => numbers(text, 1, (value) => value > 0)[0];
const whole = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** Reads what it can. Each key that it cannot is left out, and named in `problems`. `opened` are the user's methods. */
export function readLink(hash: string, opened: readonly MethodFacts[] = []): Link & {problems: string[]} {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  const problems: string[] = [];
  const version = fields.get("v");
  if (version !== VERSION) {
    if (version !== null) problems.push(`This link has version ${quote(version)}, and needs a newer Micropixel.`);
    else if (hash.includes("=")) problems.push(`This link has no version. Add v=${VERSION} to it.`);
    return {choice: {}, view: {}, problems};
  }

  function read<Value>(key: string, parse: (text: string) => Value): Value | undefined {
    const text = fields.get(key);
    try {
      return text === null ? undefined : parse(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(`The link's ${key}, ${quote(`${text}`)}, was left out. ${error.message}`);
      return undefined;
    }
  }
  /** Those of the keys that were read. */
  const present = <T extends object>(values: T): T =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;
  const configuration = (key: string): Configuration | undefined =>
    read(key, (method) => {
      const file = fields.get(`${key}.own`);
      const own = file === null ? undefined : opened.find(({name}) => name === method);
      if (file !== null && !own)
        throw new InputError(`It is in ${quote(file)}, and a link runs no code. Open that file.`);
      const settings = methodOf({method, own}).parameters.map((parameter) => {
        // A link spells true and false as 1 and 0.
        const isSwitch = typeof parameter.default === "boolean";
        return [
          parameter.name,
          read(`${key}.${parameter.name}`, (text) => (isSwitch ? flag(text) : parseValue(parameter, text))),
        ];
      });
      const [merge, rounded] = [read(`${key}.merge`, flag), read(`${key}.rounded`, flag)];
      return configurationOf({...Object.fromEntries(settings), method, own, merge, rounded});
    });

  const [column, row] = read("stamp", (text) => numbers(text, 2, whole)) ?? [];
  const choice = present({
    cell: read("cell", String),
    layer: read("layer", String),
    pixel: read("pixel", positive),
    invert: read("invert", flag),
    mirror: read("mirror", oneOf(["x", "y"] as const)),
    magnify: read("magnify", positive),
    column,
    row,
  });
  const at = read("at", (text) => (text === "all" ? [] : numbers(text, 3, (value, i) => i < 2 || value > 0)));
  const pin = read("pin", (text) => numbers(text, 2, whole));
  const selected = read("select", (text) => numbers(text, 3, (value, i) => i < 2 || whole(value)));
  const optics: Optics = present(
    Object.fromEntries(LINKED_OPTICS.map((name) => [name, read(`optics.${name}`, (text) => readOptic(name, text))])),
  );
  const view = present({
    optics: Object.keys(optics).length > 0 ? optics : undefined,
    method: configuration("method"),
    reference: configuration("reference"),
    levels: read("levels", (text) => toneOfLevels(positive(text)).levels),
    mode: read("view", oneOf(MODES)),
    overlays: read("show", (text) => text.split(",").filter(Boolean)),
    swipe: read("swipe", (text) => numbers(text, 1, (value) => value >= 0 && value <= 1)[0]),
    range: read("range", positive),
    pin: pin && {x: pin[0], y: pin[1]},
    selection: selected && {x: selected[0], y: selected[1], depth: selected[2]},
    hide: read("hide", flag),
    panel: read("panel", oneOf(PANELS)),
    survey: read("survey", flag),
  });
  const camera = at && {camera: at.length > 0 ? {x: at[0], y: at[1], scale: at[2]} : undefined};
  const source = present({pattern: read("pattern", oneOf(PATTERN_NAMES)), file: read("file", String)});
  return {...source, choice, view: {...view, ...camera}, problems};
}
