#include <algorithm>
#include <cstring>
#include <functional>

#include <tessera/renderer/inspect/surface_pass.hpp>
#include <tessera/renderer/tile/surface_kernels.hpp>

namespace tessera {
namespace {

/// Passes on the fragments that were shaded at their pixel's centre, which are those that cover all of its samples.
class CentreReader final : public BatchReader {
 public:
  /// With `awaited`, a fragment must also be of the triangle that it holds for the pixel, and is then struck off.
  CentreReader(const Frame& frame, const TileTriangles& tile, const Visibility& visibility, SurfaceWriter& writer,
               Plane<std::int32_t>* awaited = nullptr)
      : frame_(frame), tile_(tile), visibility_(visibility), writer_(writer), awaited_(awaited) {}

  void read(const Fragments& fragments, const Batch& batch) override {
    const int width = frame_.region.width;
    const int corner = (tile_.origin.y - frame_.region.y) * width + (tile_.origin.x - frame_.region.x);
    const auto place_of = [&](int i) {
      const Vec2<int> pixel = pixel_of(fragments.slot[i]);
      return SeenFragments::Place{i, corner + pixel.y * width + pixel.x};
    };
    SeenFragments::Place rows[kBatchSize / kStripWidth];
    SeenFragments::Place singles[kBatchSize];
    std::size_t row_count = 0;
    std::size_t single_count = 0;
    for (int i = 0; i < fragments.count; ++i) {
      const int slot = fragments.slot[i];
      const bool starts_row = slot % kStripWidth == 0 && i + kStripWidth <= fragments.aligned;
      if (starts_row && take<kStripWidth>(fragments, i)) {
        rows[row_count++] = place_of(i);
        i += kStripWidth - 1;
      } else if (take<1>(fragments, i)) {
        singles[single_count++] = place_of(i);
      }
    }
    writer_.write({frame_, tile_, fragments, batch, visibility_, {rows, row_count}, {singles, single_count}});
  }

 private:
  /// Takes all of so many fragments in consecutive slots, or none.
  template <int kCount>
  bool take(const Fragments& fragments, int first) {
    const int slot = fragments.slot[first];
    const int all_samples = (1 << tile_.samples.count) - 1;
    int differences = 0;
    for (int k = 0; k < kCount; ++k) {
      differences |= (fragments.samples[first + k] ^ all_samples) | (fragments.slot[first + k] ^ (slot + k));
    }
    if (differences != 0 || awaited_ == nullptr) return differences == 0;
    if (std::memcmp(awaited_->at + slot, fragments.triangle + first, kCount * sizeof(std::int32_t)) != 0) return false;
    std::fill_n(awaited_->at + slot, kCount, kNoTriangle);
    return true;
  }

  const Frame& frame_;
  const TileTriangles& tile_;
  const Visibility& visibility_;
  SurfaceWriter& writer_;
  Plane<std::int32_t>* awaited_;
};

Rect area_in_region(const TileTriangles& tile, const Rect& region) {
  return {tile.origin.x + tile.scissor.x - region.x, tile.origin.y + tile.scissor.y - region.y, tile.scissor.width,
          tile.scissor.height};
}

/// Most pixels lie wholly in one triangle, and their surface falls out of the picture's own shading. Only those on an
/// edge or under a blended triangle are interpolated a second time.
void draw_tile_and_surfaces(Frame frame, const TileTriangles& tile, int number, Workspace& work, Isa isa,
                            SurfaceWriter& writer) {
  // The bins of several samples hold every triangle that may cover a centre.
  TileTriangles centres = tile;
  centres.samples = kOneSample;
  const bool may_differ = tile.blended_end > (tile.samples.count == 1 ? tile.masked_end : 0);
  Plane<std::int32_t>& awaited = work.coverage;
  if (may_differ) {
    kernels<SurfaceKernels>(isa).find_nearest(frame, centres, work);
    awaited = work.visibility.triangle[0];
  }

  writer.clear(area_in_region(tile, frame.region));
  CentreReader from_picture(frame, tile, work.visibility, writer, may_differ ? &awaited : nullptr);
  frame.reader = &from_picture;
  kernels<FrameKernels>(isa).draw_tile(frame, tile, number, work, nullptr);
  if (!may_differ) return;

  work.visibility.triangle[0] = awaited;
  CentreReader the_rest(frame, centres, work.visibility, writer);
  frame.reader = &the_rest;
  kernels<SurfaceKernels>(isa).find_surfaces(frame, centres, work, true);
}

}  // namespace

void draw_surfaces(FrameDriver& driver, Settings settings, bool with_material, SurfaceWriter& writer) {
  settings.samples = settings.supersample = 1;
  settings.bloom = 0;
  settings.shading = ShadingRate::phong;
  driver.prepare(settings);
  driver.skip_inputs();
  const auto& stages = kernels<SurfaceKernels>(driver.isa());
  const auto draw_tile = [&](Frame frame, const TileTriangles& tile, int /*number*/, Workspace& work) {
    writer.clear(area_in_region(tile, frame.region));
    if (tile.blended_end == 0) return;
    stages.find_nearest(frame, tile, work);
    CentreReader reader(frame, tile, work.visibility, writer);
    frame.reader = &reader;
    stages.find_surfaces(frame, tile, work, with_material);
    work.tally.fragments = work.queue.fragment_count;
    work.counters.shaded_pixels += work.queue.fragment_count;
  };
  Picture nothing;
  driver.draw(region_of(settings), nothing, std::cref(draw_tile));
}

void draw_picture_and_surfaces(FrameDriver& driver, Picture& picture, SurfaceWriter& writer) {
  driver.draw(region_of(driver.settings()), picture,
              [&](const Frame& frame, const TileTriangles& tile, int number, Workspace& work) {
                draw_tile_and_surfaces(frame, tile, number, work, driver.isa(), writer);
              });
}

}  // namespace tessera
