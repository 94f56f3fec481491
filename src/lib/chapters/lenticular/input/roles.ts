import {InputError} from "../../../base/errors.js";

export const ROLES = ["left", "right", "disparity"] as const;
export type Role = (typeof ROLES)[number];

export const ROLE_NAMES: Record<Role, string> = {left: "left view", right: "right view", disparity: "disparity map"};

/** Besides words, the names that the Middlebury stereo data sets use for a pair. */
const CLUES: Record<Exclude<Role, "disparity">, RegExp> = {
  left: / (left|l) |^ (im 0|im 2|view 1) $/,
  right: / (right|r) |^ (im 1|im 6|view 5) $/,
};

function roleOf(name: string): Role | undefined {
  const words = name.replace(/\.\w+$/, "").match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
  const text = ` ${words.join(" ").toLowerCase()} `;
  // A map is often named after the view that it belongs to.
  if (/ (disp|disparity|disparities|depth|depthmap|dispmap) /.test(text) || /\.(pfm|npy)$/i.test(name))
    return "disparity";
  const sides = (["left", "right"] as const).filter((side) => CLUES[side].test(text));
  return sides.length === 1 ? sides[0] : undefined;
}

/** Tells from their names what dropped files are. It never goes by their order, which the reader does not choose. */
export function assignRoles<File extends {name: string}>(files: readonly File[]): Partial<Record<Role, File>> {
  const assigned: Partial<Record<Role, File>> = {};
  for (const file of files) {
    const role = roleOf(file.name);
    if (!role) {
      throw new InputError(
        `The name "${file.name}" does not say what it is. Put "left", "right" or "disparity" in it, or choose it with its button.`,
      );
    }
    const rival = assigned[role];
    if (rival)
      throw new InputError(`"${rival.name}" and "${file.name}" both look like the ${ROLE_NAMES[role]}. Drop one.`);
    assigned[role] = file;
  }
  return assigned;
}
