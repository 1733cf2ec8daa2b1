#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/core/vector_types.hpp>
#include <tessera/renderer/views.hpp>

namespace tessera {

/// The parts of the pipeline, in order. A view runs no more of them than its value needs.
enum class Part : std::uint8_t {
  drawing,  ///< No value, but the picture or a drawing over it.
  shadow_map,
  triangle,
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

/// A view such as "n-dot-l:1", as its name and its number, which is -1 if it has none.
struct PickedView {
  std::string_view name;
  int number;
};
PickedView split_view(std::string_view view);

/// A name such as "vertex-2-world", as the pattern "vertex-K-world" and the number. A name with no digit has a k of 0.
struct NumberedName {
  std::string pattern;
  int k;
};
NumberedName split_numbered(std::string_view name);
std::string join_numbered(std::string_view pattern, int k);

/// A value as a view holds it. One number fills red, green and blue alike, and alpha is 1.
Float4 view_pixel(std::span<const double> numbers);

}  // namespace tessera
