#pragma once

#include <SDL_keyboard.h>
#include <imgui.h>

// What differs between versions of Dear ImGui, from 1.86 on.
namespace tessera::viewer {

/// Tells Dear ImGui the keys that its own widgets use, and how its input will arrive.
void introduce_keys();

/// Passes on a key's press or release, with the state of Ctrl, Shift and Alt.
void send_key(const SDL_Keysym& key, bool down);

/// What Dear ImGui's functions call the key with this label.
ImGuiKey imgui_key(SDL_Keycode label);

/// The height in pixels that a font was loaded with.
float loaded_height(const ImFont& font);

/// A texture's id is a pointer before 1.91.4, and an integer since. Only this cast suits both.
inline ImTextureID texture_id(const void* texture) { return (ImTextureID)texture; }

/// The way back from `texture_id`.
inline const void* texture_of(const ImDrawCmd& command) {
  return (const void*)command.GetTexID();  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace tessera::viewer
