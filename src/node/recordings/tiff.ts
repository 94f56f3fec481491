import {fromArrayBuffer} from "geotiff";
import {InputError} from "../../lib/base/errors.js";
import {type DecodedImage, RECORDING} from "../../lib/raster/recording/samples.js";
import {statedTop} from "./facts.js";

const [WHITE_IS_ZERO, PALETTE, FLOAT] = [0, 3, 3];

/** The first image of a TIFF or BigTIFF. */
export async function fromTiff(bytes: Uint8Array): Promise<DecodedImage> {
  try {
    const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
    const [width, height, channels] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
    RECORDING.checkSize(width, height);
    const tag = (name: "PhotometricInterpretation" | "ImageDescription") => image.getFileDirectory().loadValue(name);
    const photometric = await tag("PhotometricInterpretation");
    const data = await image.readRasters({interleave: true});
    const bits = image.getBitsPerSample();
    const white = image.getSampleFormat() === FLOAT || bits > 16 ? undefined : 2 ** bits - 1;
    const values = new (white === undefined ? Float32Array : bits > 8 ? Uint16Array : Uint8Array)(width * height);
    for (let i = 0, at = 0; i < values.length; i++, at += channels) {
      if (photometric === PALETTE || (channels > 2 && (data[at] !== data[at + 1] || data[at] !== data[at + 2]))) {
        throw new InputError(`${RECORDING.name} is in colour or has a palette, ${RECORDING.inColour}.`);
      }
      values[i] = photometric === WHITE_IS_ZERO ? (white ?? 1) - data[at] : data[at];
    }
    return {width, height, values, white, top: statedTop(String(await tag("ImageDescription")).replace(/\0+$/, ""))};
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${RECORDING.name}'s TIFF file is damaged, or of a kind that is not read (${(error as Error).message ?? error}). Save it again.`,
    );
  }
}
