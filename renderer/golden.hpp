#pragma once

#include <filesystem>

#include <tessera/core/image_files.hpp>
#include <tessera/renderer/comparison.hpp>
#include <tessera/renderer/renderer.hpp>

// Comparisons that have the scene at hand. They hold the camera still, since automatic framing would follow a change
// of the scene and hide it, and they say what changed.
namespace tessera {

/// The notes that `save_picture` would record, for those who call an encoder themselves.
ImageNotes picture_notes(const Picture& picture);

/// The camera that drew a PNG or EXR file, for `Settings::camera`. Throws DataError if the file records none.
CameraSettings read_picture_camera(const std::filesystem::path& path);

/// The picture of `Renderer::render`, with an inventory of the scene among its notes. Once it is saved, a comparison
/// with it can name the node or the material that has changed since.
Picture render_golden(Renderer& renderer, const Settings& settings);

struct GoldenCheck {
  Picture actual;
  Comparison comparison;  ///< A is the golden.
};

/// Draws the scene with the golden's camera, and compares. If the settings ask for another viewpoint or size than the
/// golden's did, they decide. A camera of the scene's own must give the golden's picture too.
GoldenCheck check_golden(Renderer& renderer, const Settings& settings, const std::filesystem::path& golden,
                         const Tolerance& tolerance = {});

struct SceneComparison {
  Picture a, b;
  Comparison comparison;
};

/// Draws B as `check_golden` would with A's picture for the golden, and compares their bytes.
SceneComparison compare_scenes(Renderer& a, const Settings& settings_a, Renderer& b, const Settings& settings_b,
                               const Tolerance& tolerance = {});

}  // namespace tessera
