import {checkInflation} from "../inflate.js";

/** Gathers what a decompressor gives, and refuses it as soon as it passes a limit. */
export class Collector {
  private readonly chunks: Uint8Array[] = [];
  length = 0;

  /** `fileBytes` is the size of the file as it was given, outside all compression. */
  constructor(private readonly fileBytes: number) {}

  add(chunk: Uint8Array): void {
    this.length += chunk.length;
    checkInflation(this.length, this.fileBytes, this.fileBytes);
    this.chunks.push(chunk);
  }

  bytes(): Uint8Array {
    const whole = new Uint8Array(this.length);
    let at = 0;
    for (const chunk of this.chunks.splice(0)) {
      whole.set(chunk, at);
      at += chunk.length;
    }
    return whole;
  }
}
