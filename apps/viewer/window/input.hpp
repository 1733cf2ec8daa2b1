#pragma once

#include <string>
#include <vector>

#include <SDL_keycode.h>

namespace tessera::viewer {

/// What the window system sent, beyond the mouse and keys that went to Dear ImGui.
struct Input {
  bool any = false;
  bool quit = false;
  std::vector<std::string> dropped_files;
};

/// Gives Dear ImGui its keys and the clipboard.
void connect_input();

/// Takes one frame's events. Dear ImGui sees only a state per frame, so each press and release gets a frame of its
/// own: however slow the frames, no click is lost or moved.
Input read_input(float density);

/// Sleeps until an event arrives, and leaves it in the queue.
void wait_for_input(double seconds);

/// Ends that sleep, from any thread.
void wake_up();

/// Whether the key with this label went down in this frame, with or without Ctrl, outside a text field.
bool pressed(SDL_Keycode key, bool with_ctrl = false);

/// Whether the key at this place on the keyboard is down, whatever its label.
bool held(SDL_Scancode place);

}  // namespace tessera::viewer
