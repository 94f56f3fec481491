// What a lens sees of one edge: its spectrum, drawn and in pixels. Frequencies are in cycles a pixel.

/**
 * An edge lies `phase` of the way through a pixel. Its pixels are two smaller steps instead, one at each side of that pixel.
 * Returns how strong a wave is in those against the true edge, and by how many pixels it is shifted.
 */
export function waveOfEdge(phase: number, frequency: number): {strength: number; shift: number} {
  const turn = 2 * Math.PI * frequency;
  const re = (1 - phase) * Math.cos(turn * phase) + phase * Math.cos(turn * (1 - phase));
  const im = phase * Math.sin(turn * (1 - phase)) - (1 - phase) * Math.sin(turn * phase);
  return {strength: Math.hypot(re, im), shift: frequency === 0 ? 0 : Math.atan2(im, re) / turn};
}
