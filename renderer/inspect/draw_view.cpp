#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/labels.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/renderer/inspect/draw_view.hpp>
#include <tessera/renderer/inspect/drawings.hpp>
#include <tessera/renderer/inspect/legend.hpp>
#include <tessera/renderer/inspect/shadow_map_view.hpp>
#include <tessera/renderer/inspect/surface_view.hpp>
#include <tessera/renderer/inspect/value_view.hpp>
#include <tessera/renderer/inspect/view_table.hpp>
#include <tessera/renderer/pictures/fit_image.hpp>

namespace tessera {
namespace {

/// Calls `visit(slot, value)` for the tile's pixels in an image of the whole picture.
template <class Visit>
void for_each_pixel(const TileTriangles& tile, FloatImage& image, Visit visit) {
  for_each_block<float>(tile.scissor, [&](int slot) {
    visit(slot, image.at(tile.origin.x + pixel_of(slot).x, tile.origin.y + pixel_of(slot).y));
  });
}

FloatImage count_overdraw(FrameDriver& driver, Settings settings) {
  settings.samples = settings.supersample = 1;
  settings.bloom = 0;
  settings.light.shadows = false;
  driver.prepare(settings);
  driver.draw_inputs(false);
  FloatImage counts(settings.size.x, settings.size.y);
  Picture nothing;
  driver.draw(region_of(settings), nothing, [&](const Frame&, const TileTriangles& tile, int, Workspace& work) {
    if (tile.blended_end == 0) return;
    std::fill_n(work.coverage.at, kTilePixels, 0);
    kernels<FrameKernels>(driver.isa()).count_coverage(tile, work.coverage);
    for_each_pixel(tile, counts, [&](int slot, Float4& count) {
      if (work.coverage.at[slot] > 0) count = with_w(splat<float>(to_float(work.coverage.at[slot])), 1.0F);
    });
  });
  return counts;
}

/// Times the fast kernel as it draws `shaded`.
FloatImage time_tiles(FrameDriver& driver, const Settings& settings, Picture& shaded) {
  driver.prepare(settings);
  driver.draw_inputs(false);
  FloatImage times(settings.size.x, settings.size.y);
  shaded.bytes = ByteImage(settings.size.x, settings.size.y);
  driver.draw(region_of(settings), shaded,
              [&](const Frame& frame, const TileTriangles& tile, int number, Workspace& work) {
                // The least of three leaves out cold caches and interruptions. A jitter may be summed only once.
                std::int64_t least = INT64_MAX;
                for (int run = 0; run < (frame.jitter_count == 1 ? 3 : 1); ++run) {
                  const std::int64_t start = nanoseconds_now();
                  kernels<FrameKernels>(driver.isa()).draw_tile(frame, tile, number, work, nullptr);
                  least = std::min(least, nanoseconds_now() - start);
                }
                for_each_pixel(tile, times, [&](int /*slot*/, Float4& time) {
                  time = with_w(splat<float>(time.x + static_cast<float>(least) / 1000), 1.0F);
                });
              });
  return times;
}

void paint(const ColorScale& scale, const Settings& settings, Isa isa, Picture& picture) {
  const Rect region = region_of(settings);
  const bool leaves_gaps = settings.background.kind == BackgroundKind::transparent;
  // Numbering starts at 0, and a PFM file has no alpha with which to tell that from the background.
  const std::string_view name = split_view(settings.view).name;
  const bool is_numbering = name == "object-number" || name == "triangle-number";
  fit(picture.bytes, picture.linear.width, picture.linear.height);
  parallel_for(picture.bytes.height, [&](int y) {
    const std::span<Float4> values(&picture.linear.at(0, y), picture.linear.width);
    Rgba8* const colors = &picture.bytes.at(0, y);
    scale.paint(values, colors, isa);
    const int row = region.y + y;
    for (int x = 0; x < std::ssize(values); ++x) {
      if (values[x].w != 0) continue;
      colors[x] = leaves_gaps ? Rgba8{} : no_value_color(region.x + x, row);
      if (is_numbering) values[x] = {-1, -1, -1, 0};
    }
  });
}

/// One number fills red, green and blue alike. Alpha is 1, or 0 where the pixel has no such value.
void find_values(FrameDriver& driver, const Settings& settings, FloatImage& values) {
  const Rect region = region_of(settings);
  fit(values, region.width, region.height);
  const auto [name, number] = split_view(settings.view);
  if (part_of(name) == Part::shadow_map) return read_shadow_map(driver, settings, std::max(number, 0), values);
  if (part_of(name) == Part::triangle) return read_triangle_values(driver, settings, values);
  if (!read_surface_values(driver, settings, values)) record_values(driver, settings, values);
}

void draw_values(FrameDriver& driver, const Settings& settings, const ViewInfo& view, bool with_legend,
                 Picture& picture) {
  Picture shaded;
  if (view.name == "overdraw") {
    picture.linear = count_overdraw(driver, settings);
  } else if (view.name == "tile-time") {
    picture.linear = time_tiles(driver, settings, shaded);
  } else {
    find_values(driver, settings, picture.linear);
  }
  const ColorScale scale(view, picture.linear);
  paint(scale, settings, driver.isa(), picture);
  // A trace of the picture shows what the time went into.
  for (std::size_t i = 0; i < shaded.bytes.pixels.size(); ++i) {
    const Rgba8 trace = shaded.bytes.pixels[i];
    paint_over(picture.bytes.pixels[i], {trace.y, trace.y, trace.y, trace.w}, 0.25F);
  }
  if (with_legend) add_legend(picture.bytes, picture.linear, settings.view, view.help, scale);
}

FloatImage in_linear_light(const ByteImage& bytes) {
  std::array<float, 256> decoded{};
  for (int byte = 0; byte < 256; ++byte) decoded[byte] = static_cast<float>(exact::srgb_to_linear(byte / 255.0));
  FloatImage linear(bytes.width, bytes.height);
  std::ranges::transform(bytes.pixels, linear.pixels.begin(), [&](const Rgba8& pixel) {
    return Float4{decoded[pixel.x], decoded[pixel.y], decoded[pixel.z], 1} * (to_float(pixel.w) / 255);
  });
  return linear;
}

void draw_over_picture(FrameDriver& driver, const Settings& settings, std::string_view name, Picture& picture) {
  picture.bytes = name == "wireframe" ? draw_wireframe(driver, settings)
                  : name == "tiles"   ? draw_tiles(driver, settings)
                                      : draw_arrows(driver, settings, name == "tangent-arrows");
  picture.linear = in_linear_light(picture.bytes);
}

template <class Pixel>
Image<Pixel> cropped(const Image<Pixel>& image, const Rect& region) {
  Image<Pixel> crop(region.width, region.height);
  for (int y = 0; y < region.height; ++y) std::copy_n(&image.at(region.x, region.y + y), region.width, &crop.at(0, y));
  return crop;
}

/// Only running a custom shader tells which values it names, so with one, any name may be a view.
ViewInfo view_of(const Settings& settings) {
  const bool has_row = std::ranges::count(views_table(), settings.view, &ViewInfo::name) > 0;
  if (has_row || !has_any_shader(settings) || settings.view.find(':') != std::string::npos)
    return find_view(settings.view);
  return {settings.view, ViewScale::vector, "A value that the shader names."};
}

}  // namespace

void draw_view(FrameDriver& driver, const Settings& settings, Picture& picture) {
  const ViewInfo view = view_of(settings);
  // A region is a crop of the whole, so a scale must be fitted to the whole, and arrows reach in from outside.
  Settings drawn = settings;
  const Part part = part_of(split_view(settings.view).name);
  if (part < Part::sample) drawn.sequence.taa = false;
  if (part > Part::drawing && part < Part::surroundings) drawn.tracing = {};
  if (view.scale == ViewScale::picture || ColorScale::depends_on_picture(view.scale)) drawn.region.reset();

  if (view.scale == ViewScale::picture) {
    draw_over_picture(driver, drawn, view.name, picture);
  } else {
    draw_values(driver, drawn, view, settings.legend && !settings.region, picture);
  }
  const bool is_custom = std::ranges::count(views_table(), view.name, &ViewInfo::name) == 0;
  if (is_custom && !settings.region && std::ranges::all_of(picture.linear.pixels, [](Float4 x) { return x.w == 0; })) {
    throw SettingError(
        fmt::format("view: '{}' is not built in, and the shader names it in no pixel", printable(view.name)));
  }
  if (settings.region == drawn.region) return;
  picture.bytes = cropped(picture.bytes, *settings.region);
  picture.linear = cropped(picture.linear, *settings.region);
}

}  // namespace tessera
