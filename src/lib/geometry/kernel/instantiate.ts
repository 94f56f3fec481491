// Starts a WebAssembly kernel.

/** Reads an AssemblyScript string: UTF-16, after four bytes that hold its length in bytes. */
function stringAt({buffer}: WebAssembly.Memory, at: number): string {
  return String.fromCharCode(...new Uint16Array(buffer, at, new Uint32Array(buffer, at - 4, 1)[0] / 2));
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * `stop` is called when the kernel breaks off in the middle of its work, just before the error is thrown. Its memory is
 * then in no state to be used again. `exhausted` makes the error for running out of memory.
 */
export function instantiate<Kernel extends {memory: WebAssembly.Memory}>(
  binary: string,
  {imports, stop, exhausted}: {imports?: WebAssembly.Imports; stop(): void; exhausted(): Error},
): Kernel {
  const fail = (error: Error): never => {
    stop();
    throw error;
  };
  // Only a debug build imports this.
  const abort = (message: number, file: number, line: number): never =>
    fail(new Error(`Kernel assertion: ${stringAt(kernel.memory, message)} (${stringAt(kernel.memory, file)}:${line})`));
  const module = new WebAssembly.Module(decode(binary));
  const all = {...imports, env: {abort}, stack: {exhausted: () => fail(exhausted())}};
  const kernel = new WebAssembly.Instance(module, all).exports as unknown as Kernel;
  return kernel;
}
