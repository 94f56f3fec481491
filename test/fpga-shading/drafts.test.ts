import {expect, test} from "vitest";
import {Drafts, editableText} from "../../src/lib/chapters/fpga-shading/drafts.js";
import {SHADERS} from "../../src/lib/chapters/fpga-shading/shaders.js";

test("no replacing, undoing or saving loses a text", () => {
  const drafts = new Drafts();
  drafts.edit("matte", "mine");
  drafts.replace("matte", "a file");
  drafts.edit("matte", "a file, edited");
  drafts.step("matte", -1);
  drafts.replace("matte", SHADERS.matte);
  const restored = new Drafts(drafts.save());
  const seen = [-1, -1, 1, 1, 1].map((by) => {
    restored.step("matte", by);
    return restored.text("matte");
  });
  expect(seen).toEqual(["mine", "mine", SHADERS.matte, "a file, edited", "a file, edited"]);
  expect([restored.text("metal"), restored.canStep("metal", -1)]).toEqual([SHADERS.metal, false]);
});

test.each(["{", "null", '{"matte": {"versions": ["a"], "at": 1}}'])(
  "damaged storage, %s, gives the example",
  (saved) => {
    expect(new Drafts(saved).text("matte")).toBe(SHADERS.matte);
  },
);

test("only text is opened, though it need not compile", () => {
  expect(editableText("a.sl", Buffer.from("\ufeffint i;"))).toBe("int i;");
  expect(() => editableText("a.png", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"))).toThrow(
    /a.png.* is not UTF-8 text/,
  );
  expect(() => editableText("a.sl", Buffer.alloc(65_537, " "))).toThrow(/more than 65,536 characters/);
});
