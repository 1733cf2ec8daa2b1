#pragma once

#include <cstdint>

#include <tessera/shading/map_table.hpp>

namespace tessera {

/// Four channels in linear light, 15 bits each: enough for the darkest sRGB step, and filtered two to a word.
struct Texel {
  std::uint16_t channel[4];
};
/// 255 * 128, so that 8-bit data is held exactly.
inline constexpr int kTexelOne = 32640;

/// Colours that have an alpha are stored times alpha plus this, so that invisible texels barely bleed into visible
/// ones.
inline constexpr float kLeastColorWeight = 1.0F / 256;

/// A level has a border of one texel, filled by the wrap mode, so the four texels of a lookup are always neighbours.
struct MipLevel {
  float width, height;
  std::int32_t pitch;  ///< From one row to the next in a FloatChain, and from one strip to the next in a TexelPlane.
  std::int32_t first;  ///< The top left texel of the border.
};
inline constexpr int kMaxMipLevels = 15;

/// A TexelPlane keeps each level in upright strips, so that neighbours in any direction are close in memory. A row of
/// a strip ends with a copy of the next strip's first texel.
inline constexpr int kTexelStripBits = 4;
inline constexpr int kTexelStripWidth = 1 << kTexelStripBits;
inline constexpr int kTexelRowPitch = kTexelStripWidth + 1;

/// The channels of all maps are numbered in the order of Map.
struct ChannelLayout {
  int first[kMapCount];
  int count;
  int three_channel_maps;
};
inline constexpr ChannelLayout kChannelLayout = [] {
  ChannelLayout layout = {};
  for (const MapInfo& info : kMapTable) {
    layout.first[static_cast<int>(info.map)] = layout.count;
    layout.count += info.channels;
    layout.three_channel_maps += info.channels == 3 ? 1 : 0;
  }
  return layout;
}();
inline constexpr int kMapChannels = kChannelLayout.count;

/// Each map of three channels starts a plane. The others fill those planes up before they start any more.
inline constexpr int kMaxPlanes = 4 * kChannelLayout.three_channel_maps > kMapChannels
                                      ? kChannelLayout.three_channel_maps
                                      : (kMapChannels + 3) / 4;

/// Texels are made this many at a time: two in each of the widest lanes.
inline constexpr int kTexelGroup = 32;

/// For this many frames, a plane or an environment makes only the texels that lookups read. Then it makes the rest.
inline constexpr int kLazyFrames = 2;

/// Where a plane's texels come from.
struct TexelSource {
  const Texel* finished;  ///< Null until all are made.
  /// Until then: makes what these lookups read, and returns the texels. Any thread may call it. A lookup has the upper
  /// left texel of its finer level, and the weight of its coarser level.
  const Texel* (*make)(TexelSource& source, const std::int32_t* corners, const std::int32_t* coarser, int count);
};

/// The mip chain of up to four map channels.
struct TexelPlane {
  TexelSource* source;
  int channel_count;
  int channels[4];
};

/// The maps of a material that agree in size, coordinates and sampler. One address serves all their planes.
struct TextureGroup {
  int uv_slot;
  bool transformed;
  UvTransform transform;
  Sampler sampler;
  bool anisotropic;
  int last_level;
  MipLevel levels[kMaxMipLevels + 1];  ///< The last one comes twice.
  int plane_count;
  TexelPlane planes[kMaxPlanes];
};

}  // namespace tessera
