#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <tessera/core/probe.hpp>
#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Stands between one tile's kernels and a recorder, and undoes what the pipeline does only for speed.
///  - Each fragment opens with a stage "fragment". Under flat and Gouraud shading, the lighting of its face or
///    vertices follows, although it was done long before.
///  - Maps that share a texel are told apart. The subject of "texture" and "texels" has a bit for each Map.
class Narrator final : public Recorder {
 public:
  Narrator(const FrameDriver& driver, const TileTriangles& tile, Recorder& listener)
      : driver_(driver), tile_(tile), listener_(listener) {}

  void pixel(int x, int y) override { listener_.pixel(x, y); }
  void stage(const char* name, int subject) override;
  void note(const char* name, const double* numbers, int count) override;

 private:
  struct Note {
    const char* name;
    int count;
    double numbers[4];
  };

  void begin_fragment(int triangle);
  /// Passes on the notes of `plane_`, map by map.
  void tell_texels();
  void tell_stored_bytes(const Note& texel, Map map);

  const FrameDriver& driver_;
  const TileTriangles& tile_;
  Recorder& listener_;
  const MaterialConstants* material_ = nullptr;
  const TexelPlane* plane_ = nullptr;
  std::vector<Note> texel_notes_;
  std::unique_ptr<Batch> batch_;
};

}  // namespace tessera
