import type {Rule} from "../../../lib/chapters/overlap/overlap.js";

export const TITLES: Record<Rule, string> = {add: "Add", blend: "Blend", or: "OR", union: "Union"};
export const OTHER = {class: "geometry other"} as const;
