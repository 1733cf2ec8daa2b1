#pragma once

// Tuning for the first frames: a plane's texels are made when a lookup first reads them.

#include <atomic>
#include <memory>
#include <utility>
#include <vector>

#include <tessera/core/platform/buffer.hpp>
#include <tessera/core/platform/once.hpp>
#include <tessera/shading/texture/texel_planes.hpp>

namespace tessera {

/// Level 0 is three quarters of a plane, and a picture reads little of it, so it is made a page at a time. The other
/// levels are made together. A plane that nothing reads costs nothing.
class LazyPlane : public TexelSource {
 public:
  explicit LazyPlane(PlaneRecipe recipe) : TexelSource{nullptr, make_for_lookups}, recipe_(std::move(recipe)) {}

  /// Call between frames. `isa` will do the work. Returns whether the plane has been read for long enough to `finish`.
  bool start_frame(Isa isa);
  /// Makes every texel, in large pages, so that lookups need ask no more. Call between frames.
  void finish();
  /// How many texels have been made.
  std::int64_t texels_made() const;

 private:
  /// What exists from the first lookup until the plane is finished.
  struct Draft {
    Draft(const PlaneRecipe& recipe, Isa isa);

    TexelDecoder decoder;
    PlaneLayout layout;
    std::int32_t top_texels;
    std::vector<Once> pages;  ///< Of level 0.
    std::vector<Once> bands;  ///< Of level 1.
    std::atomic<int> next_band = 0;
    Once smaller_levels;
  };

  static const Texel* make_for_lookups(TexelSource& source, const std::int32_t* corners, const std::int32_t* coarser,
                                       int count);
  void begin();
  void make_page(int page);
  void make_smaller_levels();

  PlaneRecipe recipe_;
  Isa isa_ = Isa::scalar;
  int frames_read_ = 0;
  Once begun_;
  std::unique_ptr<Draft> draft_;
  Buffer<Texel> texels_;
};

}  // namespace tessera
