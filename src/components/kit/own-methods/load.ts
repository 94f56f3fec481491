// In a worker only: runs the text of a user's method. The page's own thread never does.
import {InputError} from "../../../lib/base/errors.js";
import type {Method} from "../../../lib/raster/methods/method.js";
import {
  describeThrown,
  type MethodCode,
  methodOfModule,
  methodTitle,
  watched,
} from "../../../lib/raster/methods/own.js";
import {announce} from "../worker.js";

const moduleUrl = (text: string): string => URL.createObjectURL(new Blob([text], {type: "text/javascript"}));

/** All that a method's file needs of the package. What it defines is checked when it is loaded. */
const PACKAGE = "export const defineMethod = (definition) => definition;";

const loaded = new Map<number, Method>();

export async function loadMethods(code: readonly MethodCode[] = []): Promise<Method[]> {
  const methods = [];
  for (const one of code) {
    const method = loaded.get(one.revision) ?? (await load(one));
    loaded.set(one.revision, method);
    methods.push(method);
  }
  return methods;
}

async function load({file, text, revision}: MethodCode): Promise<Method> {
  const linked = text.replace(/\bfrom\s*(["'])micropixel\1/g, () => `from "${moduleUrl(PACKAGE)}"`);
  // The last line names the file in stack traces.
  const url = moduleUrl(`${linked}\n//# sourceURL=method/${encodeURI(file)}`);
  announce(`The method in ${file}, while it loaded,`);
  const exported = await import(url)
    .catch((error) => {
      const imports = /specifier|export named|imported module/i.test(`${error}`);
      const hint = imports
        ? ' In a page, a method is one file, and can import only defineMethod from "micropixel".'
        : "";
      throw new InputError(`Cannot load the method in ${file}: ${describeThrown(error, file)}${hint}`);
    })
    .finally(() => {
      announce(undefined);
      URL.revokeObjectURL(url);
    });
  const method = {...methodOfModule(exported, file), revision};
  return watched(method, (call) => {
    announce(methodTitle(method));
    try {
      return call();
    } finally {
      announce(undefined);
    }
  });
}
