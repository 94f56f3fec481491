// Files that a command writes beside its main output.
import {type MarkerSet, markerFile} from "../lib/report/markers.js";
import {checkPlace, explained} from "../node/render/disk.js";
import {store} from "./export/action.js";

/** Refuses, before any work, a path that cannot be written or that is one of the inputs. */
export function checkSideFiles(paths: readonly (string | undefined)[], inputs: readonly (string | undefined)[]): void {
  for (const path of paths.filter((one) => one !== undefined)) {
    try {
      checkPlace(
        {path},
        inputs.filter((one) => one !== undefined),
      );
    } catch (error) {
      throw explained(error, path);
    }
  }
}

export async function writeSideFile(path: string, bytes: Uint8Array): Promise<void> {
  await store(path, [bytes]).catch((error) => Promise.reject(explained(error, path)));
}

export const writeMarkers = (path: string, sets: readonly MarkerSet[]): Promise<void> =>
  writeSideFile(path, new TextEncoder().encode(markerFile(sets)));
