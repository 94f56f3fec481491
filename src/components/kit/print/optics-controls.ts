// The optics as controls. Their names and meanings come from the one schema.
import {
  ASSUMED,
  type CorrectionName,
  ILLUMINATIONS,
  MODELS,
  OPTICAL_FIELDS,
  type Optics,
  resolveOptics,
} from "../../../lib/optics/settings.js";
import {type Control, controls, type Listener, radios, select, slider} from "../controls.js";
import {count, fixed} from "../format.js";

export const inNm = (value: number): string => `${count(value)} nm`;

const SPOTS = [10, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 750, 1000, 1500, 2000];

/** The lens or the spot. `value` holds only the settings of the model that is chosen. */
export function opticsControls(onInput?: Listener<Optics>): Control<Optics> {
  const named = (name: keyof Optics) => ({label: OPTICAL_FIELDS[name].label});
  const parts = {
    model: radios({...named("model"), values: MODELS, format: (name) => (name === "abbe" ? "Lens" : "Spot")}),
    illumination: select({...named("illumination"), values: ILLUMINATIONS}),
    wavelength: slider({...named("wavelength"), min: 157, max: 445, step: 1, value: ASSUMED.wavelength, format: inNm}),
    na: slider({...named("na"), min: 0.1, max: 1.35, step: 0.01, value: ASSUMED.na, format: fixed}),
    sigma: slider({...named("sigma"), min: 0, max: 1, step: 0.05, value: ASSUMED.sigma, format: fixed}),
    defocus: slider({...named("defocus"), min: 0, max: 500, step: 10, value: ASSUMED.defocus, format: inNm}),
    spot: slider({...named("spot"), values: SPOTS, value: ASSUMED.spot, format: inNm}),
  };
  const names = Object.keys(parts) as (keyof typeof parts)[];
  const applies = (name: keyof Optics): boolean =>
    (OPTICAL_FIELDS[name].model ?? parts.model.value) === parts.model.value;
  function show(): void {
    for (const name of names) parts[name].hidden = !applies(name);
  }
  const get = (): Optics => Object.fromEntries(names.filter(applies).map((name) => [name, parts[name].value]));
  function set(optics: Optics): void {
    const settings = resolveOptics(optics);
    for (const name of names) if (name in optics || name === "model") parts[name].value = settings[name];
    show();
  }
  for (const name of names) parts[name].title = OPTICAL_FIELDS[name].description;
  const element = controls(...Object.values(parts));
  element.addEventListener("input", () => {
    show();
    onInput?.(get());
  });
  show();
  return Object.defineProperty(element, "value", {get, set}) as Control<Optics>;
}

export const CORRECTION_NAMES: Record<CorrectionName, string> = {off: "None", fast: "Filter", fit: "Fit"};

export function correctionControl(onInput?: Listener<CorrectionName>): Control<CorrectionName> {
  const values = Object.keys(CORRECTION_NAMES) as CorrectionName[];
  const {label, description} = OPTICAL_FIELDS.correct;
  const control = radios({label, values, format: (name) => CORRECTION_NAMES[name]}, onInput);
  control.title = description;
  return control;
}
