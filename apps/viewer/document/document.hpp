#pragma once

#include <array>
#include <memory>
#include <string>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/load.hpp>

#include "viewer/document/material_edits.hpp"

namespace tessera::viewer {

/// Where a scene comes from.
struct Source {
  std::string name;  ///< A file or a built-in scene, as the command line takes it.
  std::string text;  ///< If it is a scene file: its text. A lesson's has no file.
  LoadOptions options;
  std::string lesson;
};

/// One of the two sets of choices that can be compared.
struct Side {
  Settings settings;
  MaterialEdits edits;

  bool operator==(const Side&) const = default;
};

enum class Comparison : std::uint8_t { off, split, difference };

/// All that decides the picture in the window.
struct Document {
  Source source;
  std::shared_ptr<const Scene> scene = std::make_shared<Scene>();
  Settings scene_settings;  ///< What the scene brings along.
  std::array<Side, 2> sides;
  int active = 0;  ///< The side that the panels show and change.
  Comparison comparison = Comparison::off;
  int difference_gain = 4;
  bool fits_window = true;  ///< Whether the picture's size follows the window's.

  Side& side() { return sides[active]; }
  const Side& side() const { return sides[active]; }
  Material material(int index) const { return edited(scene->materials[index], index, side().edits); }
};

/// Gives the other side the active one's camera, size, time and machine.
void share_viewpoint(Document& document);

/// Starts or ends a comparison. The second side starts as a copy of the first, and the active one is kept at the end.
void set_comparison(Document& document, Comparison comparison);

/// Whether flags alone can give the active side's picture. If not, it takes a scene file.
bool fits_in_flags(const Document& document);

/// The scene and the flags for the active side's picture, quoted for a shell.
std::string scene_and_flags(const Document& document);

/// "helmet" for "models/helmet.glb", and "sphere" for "builtin:sphere:rings=4".
std::string short_name(const Source& source);

}  // namespace tessera::viewer
