#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include <tessera/core/image.hpp>

namespace tessera {

/// One number, or the components of a vector or colour.
struct NamedValue {
  std::string name;
  std::vector<double> numbers;
};

/// A triangle whose bounding box holds the pixel.
struct Candidate {
  int object = 0;  ///< Its instance's place in the pose.
  std::string node;
  std::string mesh;
  std::string material;
  int triangle = 0;
  /// One per sample: "visible", "back-facing", "clipped", "outside edge 1", "fill rule on edge 2", "behind", "masked",
  /// "blended" or "no area".
  std::vector<std::string> fates;
  /// Its vertices in each space, and its edge values and depth at each sample.
  std::vector<NamedValue> values;
  int material_index = -1;  ///< In `Scene::materials`, as `Renderer::set_material` takes it. -1 for the ground.
};

/// One step of the pipeline. A step that runs for each triangle or light appears once for each.
struct Stage {
  std::string name;
  std::string subject;  ///< Which triangle, texture or light, if the step has one.
  std::vector<NamedValue> values;
};

/// The camera as a textbook would set it up, in OpenGL's conventions.
struct OpenGlCamera {
  glm::dmat4 view{1};        ///< From the world to `vertex-K-view`.
  glm::dmat4 projection{1};  ///< From there to `vertex-K-gl-clip`.
  double near_plane = 0;
  double far_plane = 0;  ///< May be infinite in perspective.
};

/// A pixel's whole story, recorded from the pipeline that draws it.
struct Explanation {
  Vec2<int> pixel{};
  Rgba8 rgba{};
  std::vector<Float2> samples;  ///< Where each lies, in pixels from the pixel's top left corner.
  std::vector<Candidate> candidates;
  std::vector<Stage> stages;
  OpenGlCamera camera;
};

/// Whose numbers a text gives: those of the triangles that show in the pixel, or those of all its candidates.
enum class Telling : std::uint8_t { winners, all };

/// The story for a person to read, with the answer first and numbers to six digits.
std::string explanation_text(const Explanation& story, Telling telling = Telling::winners);

}  // namespace tessera
