#pragma once

#include <string>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/scene.hpp>
#include <tessera/textbook/textbook.hpp>

// Scenes and settings, put in the textbook renderer's terms.
namespace tessera::app {

/// The nearest settings that the textbook renderer has. With these, the engine draws the same picture.
Settings textbook_settings(const Settings& settings);

/// What the settings or the scene ask for, and the textbook renderer leaves out: "--bloom 0.1", "clearcoat". The
/// engine's defaults are not among them.
std::vector<std::string> lacking_in_textbook(const Scene& scene, const Settings& settings);

struct TextbookJob {
  textbook::World world;
  textbook::Options options;
};

TextbookJob make_textbook_job(Scene scene, const Settings& settings);

/// A camera from `Renderer::resolve_camera`.
Camera textbook_camera(const CameraSettings& resolved);

}  // namespace tessera::app
