// The little of three.js that is used. Its published types would bring a physics engine with them.
declare module "three/addons/loaders/PLYLoader.js" {
  export class PLYLoader {
    setCustomPropertyNameMapping(mapping: Record<string, string[]>): void;
    parse(data: ArrayBuffer | string): {getAttribute(name: string): {array: ArrayLike<number>}};
  }
}
