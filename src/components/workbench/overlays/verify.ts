import {rgb} from "d3";
import {MAJOR_ERROR, MINOR_ERROR} from "../../../lib/fidelity/compare.js";
import {severity} from "../../kit/colors.js";
import {swatch} from "../../kit/legend.js";
import {PALETTE} from "../../kit/palette.js";
import {type Painter, paintStamp} from "../../kit/stamp-image.js";
import {type Placement, paintPyramid} from "../../kit/stamp-paint.js";
import {type Overlay, perSide} from "./overlay.js";
import {forEachPixel} from "./pixels.js";

/** From this scale on, a wrong pixel is framed and not filled, so that its shade still shows. */
const FRAMES = 16;

const [minor, major] = [PALETTE.minor, PALETTE.major].map((color) => rgb(color)).map(({r, g, b}) => [r, g, b, 255]);

export const paintStains: Painter = (data, {errors = []}) => {
  data.fill(0);
  for (let i = 0; i < errors.length; i++) {
    const kind = errors[i] !== 0 && severity(errors[i]);
    if (kind) data.set(kind === "major" ? major : minor, 4 * i);
  }
};

/** From far off nearly every square of the screen holds a wrong pixel, and the layout should still show. */
export const stainOpacity = ({scale}: Placement): number => (scale < 0.2 ? 0.35 : 1);

const stains = perSide(({scene, side}) => paintStamp(side.map, scene.reference.map, paintStains));

export const verify: Overlay = {
  name: "verify",
  label: "Verify",
  key: "X",
  description: `Dark red where the error is above ${MINOR_ERROR} grey level, and bright red above ${MAJOR_ERROR}`,
  paint(context, at, pane) {
    const {scene, side, showsErrors} = pane;
    if (side === scene.reference || !severity(scene.errors?.maxError ?? 0)) return undefined;
    if (at.scale < FRAMES) {
      // On the error map, these marks would hide the colours that show each error's sign.
      context.globalAlpha = stainOpacity(at);
      if (!showsErrors) paintPyramid(context, stains(pane), at);
      return undefined;
    }
    forEachPixel(pane, at, (x, y, _, error) => {
      const kind = severity(error);
      if (!kind) return;
      const width = kind === "major" ? 4 : 2;
      Object.assign(context, {strokeStyle: PALETTE[kind], lineWidth: width});
      context.setLineDash(kind === "major" ? [] : [5, 2]);
      context.strokeRect(at.x(x) + width / 2, at.y(y + 1) + width / 2, at.scale - width, at.scale - width);
    });
    return undefined;
  },
  legend: () => [swatch(PALETTE.minor, `above ${MINOR_ERROR}`), swatch(PALETTE.major, `above ${MAJOR_ERROR}`)],
};
