#pragma once

#include <string_view>

#include <tessera/renderer/inspect/color_scale.hpp>

namespace tessera {

/// Adds a legend that hides nothing. It goes into a corner where `content` has an alpha of 0 throughout. If there is
/// none, the picture shrinks to make room below it. A picture that is too small for a legend stays as it is.
void add_legend(ByteImage& image, const FloatImage& content, std::string_view title, std::string_view help,
                const ColorScale& scale);

}  // namespace tessera
