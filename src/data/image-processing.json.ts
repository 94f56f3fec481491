// The errors of the stages, by the kind of shape.
import {stageErrors} from "../lib/chapters/image-processing/stage-errors.js";

process.stdout.write(JSON.stringify(stageErrors()));
