export const SAMPLE_GLP = `BEGIN /* a comment
over two lines */
EQUIV 1 1000 MICRON +X,+Y
CNAME Clip
LEVEL M1
LEVEL V1

CELL Clip PRIME
   RECT N M1 80 492 452 88
   PGON N V1 0 0 30 0 30 10 10 10 10 -20 0 -20
ENDMSG
`;

export const SAMPLE_JSON = `{
  "version": 1,
  "unit": "um",
  "shapes": [
    {"rect": [0, 0, 1.1, 0.0005]},
    {"polygon": [[0, 0], [2, 0], [0, -1]]},
    {"path": [[0, 0], [1, 0]], "width": 0.2},
    {"path": [[0, 0], [1, 0]], "width": 0.2, "ends": "round"},
    {"path": [[0, 0], [1, 0]], "width": 0.2, "ends": [0.3, -0.1]},
    {"layer": "68/20", "circle": [1, 2], "radius": 0.5}
  ]
}
`;
