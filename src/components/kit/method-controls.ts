import {html} from "htl";
import type {BuiltInOptions} from "../../lib/raster/methods/index.js";
import {methodNamed, methods} from "../../lib/raster/methods/index.js";
import type {Method} from "../../lib/raster/methods/method.js";
import type {Parameter, ParameterName, ParameterValue} from "../../lib/raster/methods/parameters.js";
import {type Listener, radios, select, slider} from "./controls.js";

type Setting = ParameterValue;

/** The control that suits a parameter of a method. */
export function parameterControl(parameter: Parameter, value: Setting, onInput: Listener<Setting>): HTMLElement {
  const {label, values, range, description} = parameter;
  const element = range
    ? slider(
        {label, values: [...new Set([...values, value].map(Number))].sort((a, b) => a - b), value: Number(value)},
        onInput,
      )
    : (values.length > 3 ? select : radios)({label, values, value}, onInput);
  element.title = description;
  return element;
}

export interface MethodControlsOptions {
  /** The methods to offer. Default: all of ours. With one, only its parameters are shown. */
  readonly methods?: readonly string[];
  /** The parameters to offer, where the method has them. Default: all but those that follow another. */
  readonly parameters?: readonly ParameterName[];
  readonly value?: BuiltInOptions;
}

/** A choice of method and its parameters. `value` is what `render`, `prepare` and the GPU take. */
export function methodControls(
  options: MethodControlsOptions = {},
  onInput?: Listener<BuiltInOptions>,
): HTMLElement & {readonly value: BuiltInOptions} {
  const names = options.methods ?? methods.map(({name}) => name);
  const given: Record<string, unknown> = {method: names[0], ...options.value};
  const method = (): Method => methodNamed(given.method as string);
  const settings = html`<div class="contents"></div>`;
  // A value stays behind when the method changes, and counts again for the next method that allows it.
  const current = ({name, values, range}: Parameter): Setting | undefined =>
    range || values.includes(given[name] as Setting) ? (given[name] as Setting | undefined) : undefined;
  const value = (): BuiltInOptions => ({
    ...options.value,
    method: method().name,
    ...Object.fromEntries(method().parameters.map((parameter) => [parameter.name, current(parameter)])),
  });
  function showParameters(): void {
    const shown = method().parameters.filter(
      ({name, follows}) => options.parameters?.includes(name as ParameterName) ?? !follows,
    );
    const parts = shown.map((parameter) =>
      parameterControl(parameter, current(parameter) ?? parameter.default, (chosen) => {
        given[parameter.name] = chosen;
      }),
    );
    settings.replaceChildren(...parts);
  }
  const choice = select({label: "Method", values: names, value: method().name}, (name) => {
    given.method = name;
    showParameters();
  });
  showParameters();
  const element = html`<div class="controls">${names.length > 1 ? choice : null}${settings}</div>`;
  element.addEventListener("input", () => onInput?.(value()));
  return Object.defineProperty(element, "value", {get: value}) as HTMLElement & {value: BuiltInOptions};
}
