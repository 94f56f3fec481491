import {table} from "../../kit/table.js";

export function correctionsTable(): HTMLElement {
  return table({
    id: "corrections",
    caption:
      "The paper's Table I as our extracted text has it, and what the derivation gives. The printed paper may differ.",
    rows: [
      {step: "Tangents", extracted: "(M⁻¹)ᵀ u", derived: "M u"},
      {step: "Lighting", extracted: "c · l / (|c| |l|)", derived: "n · l / (|n| |l|)"},
      {step: "Extent r", extracted: "o √(u² + v²) + f", derived: "o √(u² + v² + f)"},
      {step: "Box", extracted: "r − v to r + v", derived: "c − r to c + r"},
      {step: "Determinant", extracted: "AC + B²", derived: "AC − B²"},
      {step: "Outline", extracted: "xᵀQx = 1", derived: "xᵀQx = o²"},
    ],
    columns: [
      {key: "step", label: "Step"},
      {key: "extracted", label: "As extracted"},
      {key: "derived", label: "Derived"},
    ],
  });
}
