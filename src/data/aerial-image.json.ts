// Where a lone edge, a corner, an array of lines and a block of a pattern print.
import {findings} from "../lib/chapters/aerial-image/print-findings.js";

process.stdout.write(JSON.stringify(findings()));
