// A sample can miss the worst stamp, so the configuration that it chooses is measured again on every stamp.
import {limitsPrint, restsOnSample} from "../budget.js";
import {labelOf} from "../configuration.js";
import {rowsOf} from "../rows.js";
import {type SweepOptions, sweepWorkloads} from "../sweep.js";
import type {Workload} from "../workload.js";
import type {OpenCase} from "./open.js";
import type {ParsedStudy} from "./parse.js";
import type {Results, Row} from "./results.js";
import {winningRows} from "./verdict.js";

/** A row of the present winner that still rests on a sample. Once one fails, there is another winner, or none. */
export function nextToCheck(results: Results): Row | undefined {
  const {verify, budget} = results.study;
  return verify === false ? undefined : winningRows(results).find((row) => restsOnSample(row, budget));
}

/**
 * The same row from every stamp, each imaged whole if the budget is in nm. Its costs stay the sample's, so that it is
 * still ranked as its rivals are.
 */
export async function checkRow(
  {own, study}: ParsedStudy,
  opened: readonly OpenCase[],
  row: Row,
  options: SweepOptions,
): Promise<Row> {
  const [found] = opened.flatMap((one) => {
    const configurations = one.configurations.filter((configuration) => labelOf(configuration) === row.label);
    return one.result.name === row.source && configurations.length > 0 ? {...one.inFull(), configurations} : [];
  });
  const {imaging} = found;
  const workload: Workload =
    imaging && limitsPrint(study.budget) ? {...found, imaging: {...imaging, field: "all"}} : found;
  const [swept] = await sweepWorkloads([workload], {own, ...options});
  const [whole] = rowsOf(swept, row.source, workload, row.load?.meanMilliseconds !== undefined);
  const {fragments, operations} = row;
  return whole ? {...whole, fragments, operations, checked: true} : {...row, undrawable: true, checked: true};
}

export function withChecked(results: Results, checked: Row): Results {
  const rows = results.rows.map((row) =>
    row.source === checked.source && row.label === checked.label ? checked : row,
  );
  return {...results, rows};
}
