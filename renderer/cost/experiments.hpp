#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tessera/scene/scene.hpp>
#include <tessera/shading/custom_shader.hpp>

namespace tessera {

/// How a frame departs from the plainest one.
struct Variant {
  std::vector<SceneSetting> settings;
  std::vector<Map> maps;
  bool with_shader = false;
};

/// A row of the report: the time of `with`, less that of `without` if there is one.
struct Experiment {
  std::string name;
  Variant with;
  std::optional<Variant> without;
};

/// Each shading rate with each BRDF, and with `shader` if that is not null.
std::vector<Experiment> model_experiments(const CustomShader* shader);
std::vector<Experiment> feature_experiments();

}  // namespace tessera
