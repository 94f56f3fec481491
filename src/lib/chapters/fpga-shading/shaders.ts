// The shaders that come with the chapter. The first six stand for those in the paper's Table 1.

export const SHADERS = {
  facing: `/* How squarely the surface faces the eye. */
surface facing() {
  Ci = Cs * abs(normalize(N) . normalize(I));
}
`,
  matte: `surface matte(float Ka = 1, Kd = 1) {
  normal Nn = normalize(N);
  Ci = Cs * (Ka * ambient() + Kd * diffuse(Nn));
}
`,
  noisy: `/* Matte, with noise as a texture. */
surface noisy(float Ka = 1, Kd = 1, cells = 12) {
  normal Nn = normalize(N);
  float n = noise(cells * u, 3 * cells * v);
  color paint = mix(color(0.1, 0.2, 0.4), Cs, n);
  Ci = paint * (Ka * ambient() + Kd * diffuse(Nn));
}
`,
  metal: `surface metal(float Ka = 1, Ks = 1, roughness = 0.12) {
  normal Nf = faceforward(normalize(N), I);
  vector V = -normalize(I);
  color shine = specular(Nf, V, roughness);
  Ci = Cs * (Ka * ambient() + Ks * shine);
}
`,
  plastic: `surface plastic(
  float Ka = 1, Kd = 0.8, Ks = 0.6;
  float roughness = 0.015;
  color gloss = 1;
) {
  normal Nf = faceforward(normalize(N), I);
  vector V = -normalize(I);
  color body = Ka * ambient() + Kd * diffuse(Nf);
  color shine = Ks * specular(Nf, V, roughness);
  Ci = Cs * body + gloss * shine;
}
`,
  displaced: `/* Lifts each cell by its own amount. */
displacement tiles(float height = 0.12) {
  float lift = cellnoise(10 * s, 30 * t);
  P += height * (lift - 0.5) * normalize(N);
  N = calculatenormal(P);
}

surface displaced() {
  Ci = Cs * abs(normalize(N) . normalize(I));
}
`,
  marble: `/* Adds octaves of noise while they matter:
   more where the surface faces the eye. */
surface marble(color vein = (0.1, 0.25, 0.35)) {
  normal Nn = normalize(N);
  float detail = 3 + 12 * abs(Nn . normalize(I));
  float sum = 0, scale;
  for (scale = 2; scale < detail; scale *= 2)
    sum += abs(noise(scale * P) - 0.5) / scale;
  float stripe = abs(sin(6 * xcomp(P) + 9 * sum));
  color stone = mix(vein, color(1), sqrt(stripe));
  Ci = stone * (ambient() + diffuse(Nn));
}
`,
  textured: `/* Points that face away need no texture. */
surface textured(string map = "bricks") {
  color paint = Cs;
  if (N . I < 0.5)
    paint = texture(map, 2 * s, 6 * t);
  Ci = paint * (ambient() + diffuse(normalize(N)));
}
`,
  rectangle: `/* The thesis's ImplicitRect: the share of a pixel
   that a rectangle covers. P is the pixel's centre. */
surface rectangle(
  varying float left = 0, bottom = 0, right = 0, top = 0;
) {
  float x = xcomp(P), y = ycomp(P);
  float across = clamp(right - x, -0.5, 0.5)
               - clamp(left - x, -0.5, 0.5);
  float up = clamp(top - y, -0.5, 0.5)
           - clamp(bottom - y, -0.5, 0.5);
  Ci = across * up;
}
`,
} as const;

export type ShaderName = keyof typeof SHADERS;

export const SHADER_NAMES = Object.keys(SHADERS) as ShaderName[];
