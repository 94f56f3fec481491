import {brotliCompressSync, constants, gzipSync} from "node:zlib";
import {expect, test} from "vitest";
import {questionIn} from "../../src/components/kit/file-questions.js";
import {readLayout} from "../../src/lib/layout/read.js";
import {boundsOf, opened} from "./drawn.js";
import {box, drawing} from "./dxf-file.js";
import {cell, library, square} from "./gds-file.js";
import {tar, XZ, zip} from "./packed-file.js";

const chip = (side = 1000) => library([cell("TOP", square(side))]);
const boundsIn = async (file, options = {}) => boundsOf((await opened(file, options)).layout, "1/0");
const refusalOf = (file, options = {}) =>
  opened(file, options).then(
    () => "",
    ({name, message}) => `${name}: ${message}`,
  );

const brotli = (content) => brotliCompressSync(content, {params: {[constants.BROTLI_PARAM_QUALITY]: 2}});

const LITTER = {"README.txt": "A chip", "info.json": '{"path": "a"}', "__MACOSX/._chip.gds": "\0\x05\x16\x07"};

test.each([
  ["xz", () => XZ],
  ["Brotli", () => brotliCompressSync(chip())],
  ["Brotli that begins as JSON does", () => brotliCompressSync(Buffer.concat([chip(), Buffer.alloc(100_000)]))],
  ["zip", () => zip({...LITTER, "chip.gds": chip()})],
  ["Zip64, under a name that says nothing", () => zip({...LITTER, chip: chip()}, {zip64: true})],
  ["gzip in zip", () => zip({...LITTER, "chip.gds.gz": gzipSync(chip())})],
  ["DXF in zip", () => zip({"mask.DXF": drawing([box(0, 0, 1, 1)])})],
  ["tar in gzip", async () => gzipSync(await tar({...LITTER, "a/chip.gds": chip()}))],
])("a layout is read from %s", async (_, make) => expect(await boundsIn(await make())).toEqual([0, 0, 1, 1]));

test.each([zip, tar])("an archive of several layouts lists them, and one can be chosen", async (pack) => {
  const file = await pack({
    ...LITTER,
    "a/one.gds": chip(),
    "two.gds": chip(2000),
    "three.json": '[{"rect": [0, 0, 3, 3]}]',
  });
  const refusal = await refusalOf(file);
  expect(refusal).toMatch(/3 layouts: "a\/one.gds", "two.gds", "three.json".*`member`/);
  expect(questionIn(refusal).answers.map(([, {member}]) => member)).toEqual(["a/one.gds", "two.gds", "three.json"]);
  expect(await boundsIn(file, {member: "two.gds"})).toEqual([0, 0, 2, 2]);
  expect(await boundsIn(file, {member: "one.gds"})).toEqual([0, 0, 1, 1]);
  expect(await refusalOf(file, {member: "four.gds"})).toMatch(/no files named "four.gds"/);
  expect(await refusalOf(await pack(LITTER))).toMatch(/holds no layout/);
});

test("damage is refused, not read as another layout", async () => {
  const stored = Buffer.from(await zip({"chip.gds": chip()}, {level: 0}));
  stored[stored.indexOf(Buffer.from([0, 0, 3, 0xe8])) + 3] ^= 1;
  expect(await refusalOf(stored)).toMatch(/^InputError: The zip file is damaged/);
  expect(await refusalOf(stored.subarray(0, 200))).toMatch(/^InputError: .*truncated/);
  expect(await refusalOf(await zip({"chip.gds": chip()}, {password: "x"}))).toMatch(/encrypted/);
  expect(await refusalOf((await tar({"chip.gds": chip()})).subarray(0, 600))).toMatch(/^InputError: .*truncated/);
  expect(await refusalOf(XZ.subarray(0, -20))).toMatch(/^InputError: The xz file is truncated/);
  expect(await refusalOf(brotli(chip()).subarray(0, -9))).toMatch(/^InputError: .*Brotli.*truncated/);
});

test("what grows past the limit is refused", async () => {
  const huge = Buffer.concat([chip(), Buffer.alloc(2 ** 26)]);
  for (const file of [brotli(huge), await zip({"chip.gds": huge})]) expect(await refusalOf(file)).toMatch(/200 times/);
});

test("readLayout points to loadLayout", () => expect(() => readLayout(XZ)).toThrow(/xz.*loadLayout/));
