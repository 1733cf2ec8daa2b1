#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tessera/core/vector_types.hpp>

namespace tessera {

/// The linear colour that #rrggbb stands for in sRGB, as on the web. Nothing for any other text.
std::optional<Float3> parse_hex_color(std::string_view text);

/// The nearest #rrggbb.
std::string format_hex_color(const Float3& linear);

}  // namespace tessera
