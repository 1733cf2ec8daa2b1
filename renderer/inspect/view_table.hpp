#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <tessera/renderer/views.hpp>

namespace tessera {

/// The parts of the pipeline, in order. A view runs no more of them than its value needs.
enum class Part : std::uint8_t {
  drawing,  ///< No value, but the picture or a drawing over it.
  coverage,
  interpolation,
  lookup,
  texels,
  surface,
  lights,
  surroundings,
  radiance,
  sample,
  pixel,
};

struct ViewsOfPart {
  Part part;
  std::vector<ViewInfo> views;
};

std::span<const ViewsOfPart> views_by_part();

/// The part that computes a value. One that a user's shader names has no row, and counts as part of the lighting.
Part part_of(std::string_view name);

}  // namespace tessera
