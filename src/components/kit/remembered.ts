// The layout that the reader last opened. It is kept in this browser's own storage, so that every page can open it.
import {createStore, delMany, getMany, set, setMany} from "idb-keyval";
import type {FileChoices} from "../../lib/layout/read.js";
import {type Choice, type Source, servedName, sourceName} from "./layout.js";

export interface Remembered {
  readonly source: Source;
  /** The answers that the file needed before it could be read. */
  readonly choices?: FileChoices;
  readonly choice?: Partial<Choice>;
}

/** The choice changes often, and stands apart so that the file is written only once. */
const [LAYOUT, CHOICE] = ["layout", "choice"];
const store = () => createStore("micropixel", "layouts");

/** False if the browser would not keep it, as in a private window or on a full disk. */
export async function remember({choice, ...layout}: Remembered): Promise<boolean> {
  try {
    await setMany(
      [
        [LAYOUT, {...layout, served: servedName()}],
        [CHOICE, {name: sourceName(layout.source), choice}],
      ],
      store(),
    );
    return true;
  } catch {
    return false;
  }
}

export async function rememberChoice(name: string, choice: Choice): Promise<void> {
  await set(CHOICE, {name, choice}, store()).catch(() => {});
}

/** A file that is newly named on the command line comes before what was open when the notebook last ran. */
export async function recall(): Promise<Remembered | undefined> {
  try {
    const [layout, chosen] = await getMany([LAYOUT, CHOICE], store());
    if (!layout || (servedName() && servedName() !== layout.served)) return undefined;
    return {...layout, choice: chosen?.name === sourceName(layout.source) ? chosen.choice : undefined};
  } catch {
    return undefined;
  }
}

export async function forget(): Promise<void> {
  await delMany([LAYOUT, CHOICE], store());
}
