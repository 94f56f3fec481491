/**
 * A method's parameters stand among the keys of options, of a row of results and of results.csv, so they may not be
 * called any of these. A test holds the list to those keys.
 */
export const RESERVED_NAMES: readonly string[] = `
  method merge float rounded recording own stages stamp optics oversample onProgress onWarning fragment draw
  source label sampled stamps totalStamps seed field pixels primitives fragments tableBytes histogram kinds worst
  maxError meanError majorShare minorShare bias intervals meetsBudget pareto
  writer operations dataRate load undrawable checked partlyImaged hotSpots worstEdge maxDrawnError meanDrawnError edgeBias
  unitLevels writerLevels writerPasses writerStamp
  input cell layer pixelMicrometres worstX worstY worstError worstKind formatVersion
  meanErrorLow meanErrorHigh majorShareLow majorShareHigh minorShareLow minorShareHigh biasLow biasHigh
  maxEpe meanEpe maxAddedEpe lineWidth maxWidthError cornerRounding maxCornerError nils maxNilsLoss sites faintSites defects
`
  .trim()
  .split(/\s+/);
