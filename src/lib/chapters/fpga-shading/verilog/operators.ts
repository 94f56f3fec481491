// The small scalar operators as Verilog functions: the twins of assembler/operators.ts.
import {bitsOf, type Format} from "../assembler/format.js";
import {PERMUTATION} from "../language/noise.js";

/** A constant word. */
export function literal(word: number, bits: number): string {
  return `${bits}'h${BigInt.asUintN(bits, BigInt(word)).toString(16)}`;
}

export function wordParameters(format: Format): string {
  return `  localparam W = ${bitsOf(format)}, F = ${format.fraction};
  localparam signed [W-1:0] ONE = 1 << F, MOST = {1'b0, {W-1{1'b1}}}, LEAST = ~MOST;`;
}

/** Each has its operands' names, then any declarations, then the statements that set `RESULT`. */
const FUNCTIONS: Record<string, [operands: string, declarations: string, body: string]> = {
  add: ["a, b", "reg [W:0] sum;", "sum = a + b; RESULT = sum[W] == sum[W-1] ? sum[W-1:0] : sum[W] ? LEAST : MOST;"],
  sub: ["a, b", "reg [W:0] sum;", "sum = a - b; RESULT = sum[W] == sum[W-1] ? sum[W-1:0] : sum[W] ? LEAST : MOST;"],
  min: ["a, b", "", "RESULT = a < b ? a : b;"],
  max: ["a, b", "", "RESULT = a < b ? b : a;"],
  lt: ["a, b", "", "RESULT = a < b ? ONE : 0;"],
  eq: ["a, b", "", "RESULT = a == b ? ONE : 0;"],
  select: ["test, yes, no", "", "RESULT = test == 0 ? no : yes;"],
  floor: ["a", "", "RESULT = a & -ONE;"],
  exponent: [
    "a",
    "integer i;",
    "RESULT = -F << F; for (i = 1; i < W - 1; i = i + 1) if (a[i] && !a[W-1]) RESULT = (i - F) << F;",
  ],
  power: [
    "a",
    "reg signed [W-F:0] place;",
    "place = (a >>> F) + F; RESULT = place < 0 ? 0 : place > W - 2 ? MOST : 1 << place[4:0];",
  ],
  hash: ["hash, place", "reg [7:0] index;", "index = hash + (place >>> F); RESULT = PERMUTATION[8*index +: 8];"],
  uniform: ["hash", "reg [F+8:0] wide;", "wide = {hash[7:0], 1'b1} << F; RESULT = wide[F+8:9];"],
  slope: [
    "hash, offset, axis",
    "reg [1:0] bits; reg signed [W-1:0] height;",
    "bits = hash >> 2 * axis[F+1:F]; height = bits[1] ? offset >>> 1 : offset; RESULT = !bits[0] ? height : height == LEAST ? MOST : -height;",
  ],
};

/** The functions for these operators, each named op_NAME. */
export function operatorFunctions(used: ReadonlySet<string>): string[] {
  const rows = Array.from({length: 8}, (_, row) => PERMUTATION.toReversed().slice(32 * row, 32 * row + 32));
  const table = rows.map((bytes) => `    256'h${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`);
  const functions = Object.entries(FUNCTIONS)
    .filter(([op]) => used.has(op))
    .map(([op, [operands, declarations, body]]) =>
      [
        `  function [W-1:0] op_${op}(input signed [W-1:0] ${operands});`,
        ...(declarations ? [`    ${declarations}`] : []),
        `    begin ${body.replaceAll("RESULT", `op_${op}`)} end`,
        "  endfunction",
      ].join("\n"),
    );
  return used.has("hash") ? [`  localparam [2047:0] PERMUTATION = {\n${table.join(",\n")}};`, ...functions] : functions;
}
