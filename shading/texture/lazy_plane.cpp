#include <algorithm>
#include <array>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/texture/lazy_plane.hpp>

namespace tessera {
namespace {

/// A page is consecutive rows of a strip: about 4 KiB, and whole groups for the decoder.
constexpr int kRowsPerPage = kTexelGroup;
constexpr std::uint32_t kPageTexels = kRowsPerPage * kTexelRowPitch;

}  // namespace

LazyPlane::Draft::Draft(const PlaneRecipe& recipe, Isa isa)
    : decoder(recipe, isa),
      layout(lay_out_plane(recipe.size())),
      top_texels(layout.last_level() == 0 ? layout.texel_count : layout.levels[1].first),
      pages((top_texels + kPageTexels - 1) / kPageTexels),
      bands(PlaneWriter(decoder, layout, nullptr, false).band_count(1)) {}

bool LazyPlane::start_frame(Isa isa) {
  isa_ = isa;
  return draft_ && ++frames_read_ >= kLazyFrames;
}

void LazyPlane::finish() {
  if (finished != nullptr) return;
  const TexelDecoder decoder = draft_ ? draft_->decoder : TexelDecoder(recipe_, isa_);
  const PlaneLayout layout = lay_out_plane(recipe_.size());
  Buffer<Texel> whole(layout.texel_count);
  PlaneWriter(decoder, layout, whole.data(), true).write_levels_from(0);
  texels_ = std::move(whole);
  finished = texels_.data();
  draft_.reset();
}

std::int64_t LazyPlane::texels_made() const {
  if (!draft_) return static_cast<std::int64_t>(texels_.size());
  return std::ranges::count_if(draft_->pages, &Once::is_done) * kPageTexels +
         (draft_->smaller_levels.is_done() ? draft_->layout.texel_count - draft_->top_texels : 0);
}

const Texel* LazyPlane::make_for_lookups(TexelSource& source, const std::int32_t* corners, const std::int32_t* coarser,
                                         int count) {
  auto& plane = static_cast<LazyPlane&>(source);
  plane.begun_.run([&] { plane.begin(); });
  Draft& draft = *plane.draft_;
  const std::int32_t top_texels = draft.top_texels;
  bool reads_smaller = false;
  for (int i = 0; i < count; ++i) {
    reads_smaller |= corners[i] >= top_texels || coarser[i] != 0;
    if (corners[i] >= top_texels) continue;
    for (const int row : {0, 1}) {
      const int page = static_cast<int>(static_cast<std::uint32_t>(corners[i] + row * kTexelRowPitch) / kPageTexels);
      draft.pages[page].run([&] { plane.make_page(page); });
    }
  }
  if (reads_smaller && !draft.smaller_levels.is_done()) plane.make_smaller_levels();
  return plane.texels_.data();
}

void LazyPlane::begin() {
  auto draft = std::make_unique<Draft>(recipe_, isa_);
  texels_.reserve(draft->layout.texel_count, draft->top_texels);
  draft_ = std::move(draft);
}

void LazyPlane::make_page(int page) {
  const TexelDecoder& decoder = draft_->decoder;
  const auto [width, height] = recipe_.size();
  const int first_row = page * kRowsPerPage;
  const int rows = std::min(kRowsPerPage, draft_->top_texels / kTexelRowPitch - first_row);
  std::array<Texel, kPageTexels> texels = {};
  for (int i = 0; i < rows; ++i) {
    const int left = (first_row + i) / (height + 2) * kTexelStripWidth - 1;
    const int y = across_border((first_row + i) % (height + 2) - 1, height, recipe_.wrap_v);
    const auto look_up = [&](int from_x, int to_x, int count) {
      decoder.look_up(from_x, y, count, &texels[i * kTexelRowPitch + to_x - left]);
    };
    const int inside = std::max(left, 0);
    look_up(inside, inside, std::min(left + kTexelRowPitch, width) - inside);
    for (const int x : {-1, width}) {
      if (x >= left && x < left + kTexelRowPitch) look_up(across_border(x, width, recipe_.wrap_u), x, 1);
    }
  }
  decoder.condition(texels.data(), rows * kTexelRowPitch);
  std::copy_n(texels.begin(), rows * kTexelRowPitch, &texels_[static_cast<std::size_t>(page) * kPageTexels]);
}

/// Level 1 is most of the work. Every thread that needs it takes bands, and so do idle ones.
void LazyPlane::make_smaller_levels() {
  Draft& draft = *draft_;
  const PlaneWriter writer(draft.decoder, draft.layout, texels_.data(), false);
  const int bands = writer.band_count(1);
  const auto make_band = [&](int band) { draft.bands[band].run([&] { writer.write_band(1, band); }); };
  parallel_for(bands, [&](int /*turn*/) {
    if (const int band = draft.next_band++; band < bands) make_band(band);
  });
  for (int band = 0; band < bands; ++band) make_band(band);  // Waits for those that other threads took.
  draft.smaller_levels.run([&] { writer.write_levels_from(2); });
}

}  // namespace tessera
