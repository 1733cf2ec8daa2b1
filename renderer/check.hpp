#pragma once

#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/check/finding.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

/// Looks for reasons why the scene would look wrong under these settings. Warnings come first, and the
/// scene's own `warnings` are among them.
std::vector<Finding> check_scene(const Scene& scene, const Settings& settings = {});

}  // namespace tessera
