#pragma once

#include "common/open_scene.hpp"
#include "common/user_code/shader_flags.hpp"

namespace tessera::app {

/// The viewer reads these words. The command line passes them on, and lists them in its manual.
inline Usage viewer_usage() {
  return {"view",
          {"[SCENE]"},
          "Open a scene in a window, turn the knobs and click a pixel. F1 lists the keys.",
          with_scene_options(with_shader_options(
              {{"ui-scale", "NUMBER", "The size of the panels, from 1 to 4; otherwise as the screen's density asks."},
               {"exercise", "FILE", "Draw with the textbook renderer and this exercise's file, again on each save."},
               {"measure-orbit", "N", "Orbit for this many frames, print the frames a second shown, and quit."}})),
          true};
}

}  // namespace tessera::app
