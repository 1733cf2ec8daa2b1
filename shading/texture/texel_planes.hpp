#pragma once

#include <vector>

#include <tessera/shading/texture/texel_decoder.hpp>

namespace tessera {

struct PlaneLayout {
  std::vector<MipLevel> levels;  ///< The last one comes twice.
  std::int32_t texel_count = 0;

  int last_level() const { return static_cast<int>(levels.size()) - 2; }
};

PlaneLayout lay_out_plane(Vec2<int> size);

/// Writes a plane's mip chain. A level is written in bands of rows, which threads may share out.
class PlaneWriter {
 public:
  /// With `has_top`, level 1 is made from level 0. Without, it is made from the images, and level 0 may stay empty.
  PlaneWriter(const TexelDecoder& decoder, const PlaneLayout& layout, Texel* texels, bool has_top)
      : decoder_(decoder), layout_(layout), texels_(texels), has_top_(has_top) {}

  int band_count(int level) const;
  /// The level before must be complete.
  void write_band(int level, int band) const;
  /// Writes this level and all after it.
  void write_levels_from(int first) const;

 private:
  const TexelDecoder& decoder_;
  const PlaneLayout& layout_;
  Texel* texels_;
  bool has_top_;
};

/// The column or row that a place in a level's border copies. A mirrored texture meets its own edge, just as a clamped
/// one does.
inline int across_border(int place, int size, Wrap wrap) {
  if (place >= 0 && place < size) return place;
  return (place < 0) == (wrap == Wrap::repeat) ? size - 1 : 0;
}

}  // namespace tessera
