// A user's method as a file, before any of it is run.
import {createHash} from "node:crypto";
import {existsSync} from "node:fs";
import {fileURLToPath, pathToFileURL} from "node:url";
import {init, parse} from "es-module-lexer";
import {readBytes} from "../read.js";

/** What a thread needs to load a user's method. */
export interface MethodModule {
  /** As the user named it. */
  readonly file: string;
  readonly url: string;
  /** Of its bytes, followed by those of each file that it imports by a relative path. */
  readonly sha256: string;
  /** Whether any of them imports "micropixel". */
  readonly importsUs: boolean;
  /** Seconds that one call may take. */
  readonly timeLimit: number;
}

export async function moduleAt(path: string, file: string, timeLimit: number): Promise<MethodModule> {
  await init;
  const hash = createHash("sha256");
  const url = pathToFileURL(path).href;
  let importsUs = false;
  const paths = new Set([path]);
  for (const each of paths) {
    const bytes = readBytes(each);
    hash.update(bytes);
    for (const name of importsIn(new TextDecoder().decode(bytes))) {
      importsUs ||= /^micropixel($|\/)/.test(name);
      const imported = /^\.\.?\//.test(name) && fileURLToPath(new URL(name, pathToFileURL(each)));
      // Node says what is missing, if the import is ever reached.
      if (imported && existsSync(imported)) paths.add(imported);
    }
  }
  return {file, url, sha256: hash.digest("hex"), importsUs, timeLimit};
}

function importsIn(text: string): string[] {
  try {
    return parse(text)[0].flatMap(({n: name}) => name ?? []);
  } catch {
    // The text does not parse. Importing it will give a better message than the lexer's.
    return [];
  }
}
