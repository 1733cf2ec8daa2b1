#pragma once

#include <string>
#include <vector>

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

/// A pixel's whole story, recorded from the pipeline that draws it.
struct Explanation {
  Vec2<int> pixel{};
  Rgba8 rgba{};
  std::vector<Float2> samples;  ///< Where each lies, in pixels from the pixel's top left corner.
  std::vector<Candidate> candidates;
  std::vector<Stage> stages;
};

/// The story for a person to read, with numbers to six digits.
std::string explanation_text(const Explanation& story);

}  // namespace tessera
