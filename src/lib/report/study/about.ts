// What a reviewer needs to read the figures, and to make them again.

import {LEVELS} from "../../base/levels.js";
import type {CostName} from "../../fidelity/budget.js";
import {costsBy} from "../../fidelity/budget.js";
import {methodOf, ownMethodsIn} from "../../fidelity/configuration.js";
import type {Results, SourceResult} from "../../fidelity/study/results.js";
import {lengthText} from "../../fidelity/writer-choice.js";
import {formatCount} from "../../layout/limits.js";
import {methodNames} from "../../raster/methods/index.js";
import type {MethodFacts} from "../../raster/methods/method.js";
import {PARAMETERS} from "../../raster/methods/parameters.js";
import {counted, signed} from "../measures.js";
import type {Section} from "./model.js";
import {PRINT_TERM} from "./printed.js";

type Term = readonly [string, string];

const COST_TERMS: Readonly<Record<CostName, string>> = {
  fragments:
    "A fragment is one run of the shading code, for one shape in one sub-pixel. Those of different methods take different times.",
  tableBytes: "Table memory is the size of the method's lookup tables.",
  operations:
    "Operations are the arithmetic and table reads in the method's shader, times the runs of it, over all passes, and those of any correction.",
  dataRate: "Bits are those that hold a pixel's level, times the passes, uncompressed.",
};

export function termsSection({sources, rows, study}: Results): Section {
  const [width, height] = sources[0].stamp;
  const varied = (["lookup", "corners", "equalize"] as const).filter((name) =>
    rows.some((row) => !row.own && row[name] !== undefined && row[name] !== PARAMETERS[name].default),
  );
  const described = methodNames
    .filter((name) => rows.some(({method}) => method === name))
    .map((method) => methodOf({method}));
  const ours = rows.filter(({own}) => !own);
  const hasLevels = rows.some(({writer}) => writer?.levels);
  const spellings = [
    ours.some(({angles}) => angles) && " 64×64 is a table's size, in angles and distances.",
    ours.some(({supersample = 1}) => supersample > 1) && " 2×2 SS is supersampling with 2×2 sub-pixels a pixel.",
    rows.some(({writer}) => writer) && ' What follows "at" is the writer.',
  ];
  const only = (condition: boolean, term: Term) => (condition ? [term] : []);
  const terms: Term[] = [
    [
      "Error",
      `A pixel's rendered grey level minus its exact one, which is the area that the shapes cover. An empty pixel is 0 and a full one ${hasLevels ? "is one less than the writer's number of levels" : LEVELS}. A minor error is above 0.5, and a major one above 1. ${hasLevels ? "Pixels are rounded to those levels, which alone errs by up to 0.5" : `Levels are compared before rounding, which can add 0.5 more${rows.some(({rounded}) => rounded) ? ', except where a configuration says "rounded"' : ""}`}.`,
    ],
    [
      "Stamp",
      `A block of ${study.writer?.stamp ? "pixels that the writer exposes at once" : `up to ${width}×${height} pixels`}. Means and shares are taken over a stamp's pixels that are non-zero in either image, and then over the stamps that are not empty.`,
    ],
    ...only(
      rows.some(({intervals}) => intervals),
      [
        "±",
        "Half the 95% confidence interval of a sampled mean or share (Student's t over stamps, corrected for a finite layer). An interval that would pass 0 or 100% is given by its ends. It is left out where all sampled stamps agree, as when none has a major error.",
      ],
    ),
    ...only(
      sources.some(({imaging}) => imaging),
      PRINT_TERM,
    ),
    [
      "Cost",
      `${costsBy(study.cost)
        .map((name) => COST_TERMS[name])
        .join(" ")} These are counted, not timed.`,
    ],
    [
      "Configuration",
      `A method and its parameters.${spellings.filter(Boolean).join("")}${varied.map((name) => ` "${name}" is ${name === "corners" ? "the number of " : ""}${PARAMETERS[name].description}.`).join("")}`,
    ],
    ...described.map(({name, description = ""}): Term => [name, description]),
    ...ownMethodsIn(rows).map(ownTerm),
    [
      "Kind of pixel",
      "Shapes are cut into rectangles and trapezoids. A joint is a pixel that two of those reach into. In other pixels the edges decide: none (interior or outside), one, two that meet (corner) or two that face each other (thin feature).",
    ],
  ];
  return {id: "terms", title: "How to read this report", terms};
}

function ownTerm({name, description, file, parameters}: MethodFacts): Term {
  const told = parameters.filter((one) => one.description).map((one) => `"${one.name}": ${one.description}.`);
  return [
    name,
    [`The author's own method${file ? `, from ${file}` : ""}.`, description, ...told].filter(Boolean).join(" "),
  ];
}

/** Such as "8 non-empty stamps drawn at random (seed 1) from 256". */
export function sampleText({
  sampled,
  stamps,
  totalStamps,
  seed,
}: Pick<SourceResult, "sampled" | "stamps" | "totalStamps" | "seed">): string {
  if (!sampled) return totalStamps === 1 ? "its only stamp" : `all ${counted(totalStamps, "stamp")}`;
  const few = stamps.length === 1 ? ", too few for a confidence interval" : "";
  return `${counted(stamps.length, "non-empty stamp")} drawn at random (seed ${seed}) from ${formatCount(totalStamps)}${few}`;
}

function sourceText(source: SourceResult): string {
  const {input, cell, layer, invert, mirror, magnify, seed} = source;
  const changes = [invert && "inverted", mirror && `mirrored in ${mirror}`, magnify && `magnified ${magnify} times`];
  const what = [input, `cell ${cell}`, `layer ${layer}`, ...changes].filter(Boolean).join(", ");
  const cuts = (source.cuts ?? [source]).map((cut) => {
    const [x0, y0, x1, y1] = cut.window.map(signed);
    const stamps = source.cuts ? ` in stamps of ${cut.stamp.join("×")}` : "";
    return `Pixels of ${lengthText(cut.pixel)}${stamps}, from (${x0}, ${y0}) to (${x1}, ${y1}) µm${mirror || magnify ? " on the mask" : ""}. Measured on ${sampleText({...cut, seed})}.`;
  });
  return `${what}. ${cuts.join(" ")}`;
}

export function measuredSection({sources}: Results): Section {
  return {
    id: "measured",
    title: "What was measured",
    terms: sources.map((source) => [source.name, sourceText(source)]),
  };
}

const MOST_LISTED = 32;
const oneLine = (value: unknown) => JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ");

export function provenanceSection(
  {release, backend, version, sources, study, rows}: Results,
  command?: string,
): Section {
  const terms = sources.map(({name, input, sha256, recordingSha256, sampled, stamps, cuts}): Term => {
    const facts = [
      sha256 && `${input} has the SHA-256 ${sha256}.`,
      !sha256 &&
        `${input} ${input.startsWith("pattern:") ? "is generated, and is the same on every machine" : "was not hashed"}.`,
      recordingSha256 && `Its recording has the SHA-256 ${recordingSha256}.`,
      !cuts &&
        sampled &&
        stamps.length <= MOST_LISTED &&
        `Stamps (column, row): ${stamps.map((at) => `(${at})`).join(" ")}.`,
    ];
    return [name, facts.filter(Boolean).join(" ")];
  });
  for (const {name, file, sha256} of ownMethodsIn(rows)) {
    const text = `${file}, with any files that it imports by a relative path, has the SHA-256 ${sha256}.`;
    terms.push([name, sha256 ? text : "It was given as a value in code, so its content is not on record."]);
  }
  const {$schema, ...settings} = study;
  const lines = Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      const items = key === "sources" || key === "methods" ? (value as unknown[]) : undefined;
      const text = items ? `[\n${items.map((item) => `    ${oneLine(item)}`).join(",\n")}\n  ]` : oneLine(value);
      return `  "${key}": ${text}`;
    });
  return {
    id: "provenance",
    title: "Provenance",
    paragraphs: [
      `Computed by Micropixel${release ? ` ${release}` : ""} with ${backend ?? "each method's CPU model"}, and judged against the exact area of the union of the shapes. The seed is ${sources[0].seed}, and the results have format version ${version}.`,
    ],
    terms,
    listings: [
      ...(command ? [["The command, in the study's folder", command] as const] : []),
      ["The study", `{\n${lines.join(",\n")}\n}`],
    ],
  };
}
