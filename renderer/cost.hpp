#pragma once

#include <functional>
#include <string>
#include <vector>

#include <tessera/scene/scene.hpp>
#include <tessera/shading/custom_shader.hpp>

namespace tessera {

struct CostOptions {
  /// They apply to every frame, unless its row is about that setting.
  std::vector<SceneSetting> settings;
  /// Adds a row with its name for each shading rate.
  const CustomShader* shader = nullptr;
  ShaderParameters shader_parameters{};
  double seconds = 30;                   ///< No new round of measurements starts after this long.
  std::function<void(double)> progress;  ///< If given, it hears after each round what share is done.
};

/// It holds the true figure with a confidence of 95%. After fewer than six rounds, its ends are infinite.
struct CostInterval {
  double low = 0;
  double high = 0;
};

struct CostRow {
  std::string name;
  std::vector<double> nanoseconds;        ///< Per pixel, for each of the report's instruction sets.
  std::vector<CostInterval> intervals{};  ///< Around each of those.
};

struct CostReport {
  std::string size;
  int threads = 1;
  int rounds = 0;
  std::vector<std::string> isas;
  std::vector<CostRow> models;    ///< A whole frame, for each shading rate and BRDF.
  std::vector<CostRow> features;  ///< What each adds to the same frame without it.
  /// The times are those of the machine at its median speed, at which a fixed loop took this long.
  double yardstick_us = 0;
  double unsteadiness = 0;  ///< By what share that speed varied, from its 10th to its 90th percentile.
};

/// The wall that `measure_costs` draws, with the settings of its plainest frame.
Scene cost_wall();

/// Times a wall that fills the picture, with each shading rate, BRDF and feature, on each instruction set.
CostReport measure_costs(const CostOptions& options = {});

}  // namespace tessera
