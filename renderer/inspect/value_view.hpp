#pragma once

#include <string>
#include <vector>

#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// The values that `views` name, over the settings' region, from one pass. Several must be values of a fragment, in
/// pipeline order. One number fills red, green and blue alike. Alpha is 1, or 0 where the pixel has no such value.
std::vector<FloatImage> record_values(FrameDriver& driver, const Settings& settings,
                                      const std::vector<std::string>& views);

}  // namespace tessera
