// The AssemblyScript kernels import this file too, so it holds nothing but plain constants.

/** Grey levels in a full pixel: one for each of its 8×8 micropixels. */
export const LEVELS = 64;
