// The lights of every scene. The compiler builds them into the circuit.

export interface Light {
  /** A distant light shines from a direction, and any other from a point. Neither weakens with distance. */
  readonly distant: boolean;
  readonly from: readonly number[];
  readonly color: readonly number[];
}

export const AMBIENT: readonly number[] = [0.12, 0.12, 0.14];

export const LIGHTS: readonly Light[] = [
  {distant: false, from: [-3, 4, 0.5], color: [0.95, 0.9, 0.82]},
  {distant: true, from: [0.8, -0.36, -0.48], color: [0.2, 0.25, 0.35]},
];
