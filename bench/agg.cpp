// The native peer: Anti-Grain Geometry draws one stamp, shape by shape. agg.ts compiles and runs this program.
//
// Standard input:  width, height, and the numbers of rectangles, polygons and vertices, as uint32; then the arrays
//                  `rects`, `points` and `starts` of a Shapes value.
// Standard output: one drawing's CPU time in ms, as float64; then a byte a pixel, 0 to 255, top row first.
#include <agg_pixfmt_gray.h>
#include <agg_rasterizer_scanline_aa.h>
#include <agg_renderer_base.h>
#include <agg_renderer_scanline.h>
#include <agg_scanline_p.h>
#include <agg_scanline_u.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

template <typename T> std::vector<T> read(size_t count) {
  std::vector<T> values(count);
  if (fread(values.data(), sizeof(T), count, stdin) != count) exit(1);
  return values;
}

int main() {
  const auto header = read<uint32_t>(5);
  const unsigned width = header[0], height = header[1];
  const auto rects = read<double>(4 * size_t(header[2]));
  const auto points = read<double>(2 * size_t(header[4]));
  const auto starts = read<uint32_t>(header[3] + 1);

  std::vector<uint8_t> image(size_t(width) * height);
  // A negative stride puts y = 0 in the last row.
  agg::rendering_buffer buffer(image.data(), width, height, -int(width));
  agg::pixfmt_gray8 pixels(buffer);
  agg::renderer_base<agg::pixfmt_gray8> canvas(pixels);
  agg::rasterizer_scanline_aa<> rasterizer;
  rasterizer.clip_box(0, 0, width, height);

  const auto timeDrawing = [&](auto& scanline) {
    const auto start = std::clock();
    const auto fill = [&] { agg::render_scanlines_aa_solid(rasterizer, scanline, canvas, agg::gray8(255)); };
    canvas.clear(agg::gray8(0));
    for (size_t i = 0; i < rects.size(); i += 4) {
      rasterizer.reset();
      rasterizer.move_to_d(rects[i], rects[i + 1]);
      rasterizer.line_to_d(rects[i + 2], rects[i + 1]);
      rasterizer.line_to_d(rects[i + 2], rects[i + 3]);
      rasterizer.line_to_d(rects[i], rects[i + 3]);
      fill();
    }
    for (size_t i = 0; i + 1 < starts.size(); i++) {
      rasterizer.reset();
      rasterizer.move_to_d(points[2 * starts[i]], points[2 * starts[i] + 1]);
      for (size_t at = starts[i] + 1; at < starts[i + 1]; at++) rasterizer.line_to_d(points[2 * at], points[2 * at + 1]);
      fill();
    }
    return 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC;
  };

  // The first drawing pays for the program's memory. After it, AGG gets the better of its two kinds of scanline.
  agg::scanline_p8 packed;
  agg::scanline_u8 unpacked;
  timeDrawing(packed);
  const double time = std::min(timeDrawing(packed), timeDrawing(unpacked));
  fwrite(&time, sizeof time, 1, stdout);
  fwrite(image.data(), 1, image.size(), stdout);
}
