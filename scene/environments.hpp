#pragma once

#include <string>

#include <tessera/core/image.hpp>

namespace tessera {

/// Makes "studio", "sky" or "white", or reads an equirectangular file or a folder of six cube faces. The result is
/// equirectangular, finite and never negative: u = 0.5 + atan2(z, x) / 2 pi and v = acos(y) / pi.
FloatImage load_environment(const std::string& source);

}  // namespace tessera
