// Changes to a small layout, which is a list of polygons, that tend to make edges coincide, meet or cross.

/** The stamp's side in pixels: a little more than one tile. */
export const SIZE = 140;

const pointsOf = (polygon) => polygon.flatMap((x, i) => (i % 2 ? [] : [[x, polygon[i + 1]]]));
const mapPoints = (polygon, move) => pointsOf(polygon).flatMap(([x, y]) => move(x, y));

function turned(polygon, angle, [cx, cy]) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return mapPoints(polygon, (x, y) => [cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos]);
}

/** Gives a function that returns a changed copy of a layout. */
export function mutator(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const anywhere = () => [random() * SIZE, random() * SIZE];
  /** From nothing, through the rounding of coordinates and of a layout's grid, to many pixels. */
  const distance = () => pick([0, 1e-6, 1e-4, 0.01, 1, 20]) * (random() - 0.5) * 2;
  const copies = (make) => Array.from({length: pick([1, 3, 12, 40])}, (_, i) => make(i + 1));

  /** Each takes a layout and one of its polygons. */
  const mutations = {
    addTriangle: (layout) => [...layout, [anywhere(), anywhere(), anywhere()].flat()],
    addBar(layout) {
      const [[x, y], width, height] = [anywhere(), random() * SIZE, Math.abs(distance()) + 0.01];
      return [...layout, [x, y, x + width, y, x + width, y + height, x, y + height]];
    },
    remove: (layout, polygon) => (layout.length > 1 ? layout.filter((other) => other !== polygon) : layout),
    moveVertex(layout, polygon) {
      const at = 2 * Math.floor((random() * polygon.length) / 2);
      return layout.map((other) => (other === polygon ? polygon.toSpliced(at, 2, ...anywhere()) : other));
    },
    repeatRoughly(layout, polygon, by = distance()) {
      return [...layout, ...copies(() => polygon.map((c) => c + by * random()))];
    },
    repeatAlongEdge(layout, polygon) {
      const [x0, y0, x1, y1] = polygon;
      const step = distance() / (Math.hypot(x1 - x0, y1 - y0) + 1);
      return [
        ...layout,
        ...copies((i) => mapPoints(polygon, (x, y) => [x + i * step * (x1 - x0), y + i * step * (y1 - y0)])),
      ];
    },
    repeatAround(layout, polygon) {
      const [centre, angle] = [random() < 0.7 ? pick(pointsOf(polygon)) : anywhere(), distance() / 20];
      return [...layout, ...copies((i) => turned(polygon, i * angle, centre))];
    },
    repeatAll: (layout, _, by = distance()) => [...layout, ...layout.map((polygon) => polygon.map((c) => c + by))],
    bend(layout, polygon, by = distance()) {
      const points = pointsOf(polygon);
      const bent = points.flatMap(([x, y], i) => {
        const [nextX, nextY] = points[(i + 1) % points.length];
        return [x, y, (x + nextX) / 2 + by, (y + nextY) / 2 - by];
      });
      return layout.map((other) => (other === polygon ? bent : other));
    },
    joinSome(layout) {
      const from = Math.floor(random() * layout.length);
      const to = from + pick([2, 8, 40]);
      return [...layout.slice(0, from), layout.slice(from, to).flat(), ...layout.slice(to)];
    },
    reverse: (layout, polygon) =>
      layout.map((other) => (other === polygon ? pointsOf(polygon).reverse().flat() : other)),
    turnAll(layout) {
      const angle = pick([Math.PI / 6, Math.PI / 4, Math.PI / 2, distance() / 20]);
      return layout.map((polygon) => turned(polygon, angle, [SIZE / 2, SIZE / 2]));
    },
    shrinkAll(layout, _, [cx, cy] = anywhere(), by = pick([0.5, 0.02])) {
      return layout.map((polygon) => mapPoints(polygon, (x, y) => [cx + (x - cx) * by, cy + (y - cy) * by]));
    },
    roundAll: (layout, _, grid = pick([0.01, 1])) =>
      layout.map((polygon) => polygon.map((c) => Math.round(c / grid) * grid)),
  };
  return (layout) => pick(Object.values(mutations))(layout, pick(layout));
}
