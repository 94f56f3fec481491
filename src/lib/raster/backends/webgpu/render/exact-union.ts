// The second half of an exact pixel: the area of the union of the shapes that its segments outline.
//
// The pixel is cut into slabs, at every height where a segment ends or two segments cross. Within a slab the covered
// length is linear in y, so the slab's area is its height times that length at its middle. The length is continuous in
// the segments' positions, so edges that coincide or nearly do need no care: whichever way they are ordered, it is right.

/** A band that has more segments than this in one slab is crowded. */
const MOST_IN_SLAB = 24;
/** A pixel that takes more effort is left to the CPU, with its tile. This bounds the work of a dispatch. */
const MOST_EFFORT = 2 ** 16;

export const UNION_WGSL = `
const MOST_IN_SLAB = ${MOST_IN_SLAB};
const MOST_EFFORT = ${MOST_EFFORT};
// A crossing is passed over if it can change the area by no more than this, in pixels.
const NEGLIGIBLE = 0x1p-22f;

// A segment within a slab: its x at the slab's bottom, and how far it moves by the top.
struct Strand { x: f32, run: f32, winding: i32, shape: i32 }
var<private> strands: array<Strand, MOST_IN_SLAB>;
var<private> strandCount: i32;

fn nextEnd(y: f32) -> f32 {
  var next = band.y;
  for (var i = 0; i < segmentCount; i++) {
    let ends = vec2f(segments[i].bottom.y, segments[i].top.y);
    let above = select(band.yy, ends, ends > vec2f(y));
    next = min(next, min(above.x, above.y));
  }
  return next;
}

fn findStrands(slab: vec2f) {
  strandCount = 0;
  for (var i = 0; i < segmentCount; i++) {
    let segment = segments[i];
    if (segment.bottom.y > slab.x || segment.top.y <= slab.x) { continue; }
    if (strandCount == MOST_IN_SLAB) { crowded = true; return; }
    let along = segment.top - segment.bottom;
    let xs = segment.bottom.x + along.x * ((slab - segment.bottom.y) / along.y);
    strands[strandCount] = Strand(xs.x, xs.y - xs.x, segment.winding, segment.shape);
    strandCount++;
  }
}

// The share of a slab's height that lies below its lowest crossing.
fn shareUncrossed(height: f32) -> f32 {
  var share = 1.0;
  for (var i = 1; i < strandCount; i++) {
    for (var j = 0; j < i; j++) {
      let below = strands[i].x - strands[j].x;
      let above = below + strands[i].run - strands[j].run;
      if (below * above >= 0) { continue; }
      // The two strands enclose a triangle on each side of their crossing. To pass it over is to misjudge the smaller.
      let base = min(abs(below), abs(above));
      if (0.5 * height * base * base > NEGLIGIBLE * abs(below - above)) { share = min(share, below / (below - above)); }
    }
  }
  return share;
}

// A strand bounds the union if it enters or leaves its own shape at a place that no other shape covers.
fn coveredLength() -> f32 {
  var covered = 0.0;
  for (var i = 0; i < strandCount; i++) {
    let strand = strands[i];
    var own = 0;
    var other = 0;
    var shape = -1;
    for (var j = 0; j < strandCount; j++) {
      let passed = strands[j];
      if (passed.shape != shape && other != 0) { break; }
      shape = passed.shape;
      if (passed.x > strand.x || (passed.x == strand.x && j >= i)) { continue; }
      if (shape == strand.shape) { own += passed.winding; } else { other += passed.winding; }
    }
    if (other == 0) { covered += (1 - strand.x) * (f32(own + strand.winding != 0) - f32(own != 0)); }
  }
  return covered;
}

fn unionArea() -> f32 {
  var area = 0.0;
  for (var y = band.x; y < band.y && !crowded && effort < MOST_EFFORT;) {
    let end = nextEnd(y);
    findStrands(vec2f(y, end));
    let share = shareUncrossed(end - y);
    let top = select(end, y + share * (end - y), share < 1);
    for (var i = 0; i < strandCount; i++) { strands[i].x += 0.5 * share * strands[i].run; }
    area += (top - y) * coveredLength();
    y = top;
    effort += segmentCount + strandCount * strandCount;
  }
  return area;
}
`;
