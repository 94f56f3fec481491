// The imaging kernel's entry points. docs/kernels.md is the map of this folder.
export {mark, release, reserve, reset} from "../../geometry/kernel/assembly/stack";
export {newMaskGrid, takePixels, transformMask} from "./analysis";
export {leadingDirections} from "./eigenvectors";
export {addSides} from "./outline";
export {dotProducts} from "./products";
export {newPupil, passPupil} from "./pupil";
export {resample} from "./resample";
export {edgeAlong} from "./search";
export {findSites, isFirm, newSearch, readSites} from "./sites";
export {doseAt, fitSpline, newSpline, slopeInX, slopeInY} from "./spline";
export {addFields, beginSynthesis, filterAcross, finishDose, takeSpectrum} from "./synthesis";
