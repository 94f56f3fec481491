// htl ships no types. Interpolated values always stay text.
declare module "htl" {
  type Tag<Default> = {
    <Result extends Node = Default & Node>(strings: TemplateStringsArray, ...values: unknown[]): Result;
    fragment(strings: TemplateStringsArray, ...values: unknown[]): DocumentFragment;
  };
  export const html: Tag<HTMLElement>;
  export const svg: Tag<SVGElement>;
}
