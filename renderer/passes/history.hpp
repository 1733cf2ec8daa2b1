#pragma once

// Temporal anti-aliasing (Karis 2014). Each frame's samples lie a little elsewhere in their pixels, and the frame is
// blended into those before it. To find where a pixel's surface was in them is to reproject it.

#include <optional>
#include <vector>

#include <tessera/renderer/prepare/prepared_scene.hpp>
#include <tessera/shading/texture/float_pyramid.hpp>

namespace tessera {

/// The point of a surface that a pixel shows.
struct PixelSource {
  int object = -1;  ///< -1 for the background.
  int triangle = 0;
  Float2 weights{};
};

/// Fills an image of them from a tile's opaque fragments.
class SourceReader final : public BatchReader {
 public:
  SourceReader(const Frame& frame, const TileTriangles& tile, Image<PixelSource>& sources)
      : frame_(frame), tile_(tile), sources_(sources) {}
  void read(const Fragments& fragments, const Batch& batch) override;

 private:
  const Frame& frame_;
  const TileTriangles& tile_;
  Image<PixelSource>& sources_;
};

class History {
 public:
  /// Gets ready for the settings' frame of a scene after so many edits. Returns false if the frame before it is not at
  /// hand, and must be added first.
  bool turn_to(const Settings& settings, int edits);
  /// Blends that frame in. `view` is without its jitter.
  void add(const FloatPyramid& current, const Image<PixelSource>& sources, const PreparedScene& scene, const View& view,
           const SequenceSettings& sequence);

  /// The earlier frames as that one sees them, and their share of it.
  FloatChain reprojected() const { return reprojected_.chain(); }
  float share() const { return share_; }

 private:
  struct Moment {
    std::optional<int> frame;
    FloatImage light;
    View view;
    std::vector<Instance> instances;
  };

  /// Where a pixel's surface was a frame ago, in pixels from where it is, and how far it is from the eye.
  struct Motion {
    glm::dvec2 back;
    double distance;
  };
  Motion motion_of(const PixelSource& source, Vec2<int> pixel) const;

  Settings first_frame_;
  int edits_ = 0;
  Moment previous_, latest_;
  FloatPyramid reprojected_;
  float share_ = 0;
};

/// How far a frame's samples are moved, in pixels.
glm::dvec2 temporal_jitter(int frame);

}  // namespace tessera
