// The texts of the editor. Each example has a row of versions, so that replacing one loses nothing.
import {InputError} from "../../base/errors.js";
import {quote} from "../../layout/names.js";
import {sourceText} from "./language/tokens.js";
import {LIMITS, tooLarge} from "./limits.js";
import {SHADERS, type ShaderName} from "./shaders.js";

interface History {
  readonly versions: readonly string[];
  /** The one on show. */
  at: number;
}

function restore(saved: string): Record<string, History> {
  const isWhole = ({versions, at}: History): boolean =>
    versions.every((text) => typeof text === "string") && Number.isInteger(at) && at in versions;
  try {
    return Object.fromEntries(Object.entries<History>(JSON.parse(saved)).filter(([, history]) => isWhole(history)));
  } catch {
    return {};
  }
}

export class Drafts {
  private readonly histories: Record<string, History>;

  /** `saved` is what `save` gave. Anything else leaves the examples as they come. */
  constructor(saved = "") {
    this.histories = restore(saved);
  }

  save(): string {
    return JSON.stringify(this.histories);
  }

  private history(name: ShaderName): History {
    return this.histories[name] ?? {versions: [SHADERS[name]], at: 0};
  }

  text(name: ShaderName): string {
    const {versions, at} = this.history(name);
    return versions[at];
  }

  /** Changes the version on show. */
  edit(name: ShaderName, text: string): void {
    const {versions, at} = this.history(name);
    this.histories[name] = {versions: versions.with(at, text), at};
  }

  /** Puts a new version after the one on show, and keeps all others. */
  replace(name: ShaderName, text: string): void {
    const {versions, at} = this.history(name);
    if (text !== versions[at]) this.histories[name] = {versions: versions.toSpliced(at + 1, 0, text), at: at + 1};
  }

  /** −1 undoes a replacement, and 1 redoes it. */
  canStep(name: ShaderName, by: -1 | 1): boolean {
    const {versions, at} = this.history(name);
    return versions[at + by] !== undefined;
  }

  step(name: ShaderName, by: -1 | 1): void {
    if (this.canStep(name, by)) this.histories[name].at += by;
  }
}

/** The text of a file, if an editor could show it. Whether it is a good shader is for the compiler to say. */
export function editableText(name: string, bytes: Uint8Array): string {
  const text = sourceText(bytes);
  if (text.includes("\0")) {
    throw new InputError(
      `${quote(name)} is not UTF-8 text, so it was not opened. Choose a shader's source, saved as UTF-8.`,
    );
  }
  if (text.length > LIMITS.source) throw tooLarge(LIMITS.source, "characters");
  return text;
}
