#include "viewer/window/imgui_versions.hpp"

#include <string_view>
#include <utility>

namespace tessera::viewer {
namespace {

constexpr std::pair<ImGuiKey, SDL_Keycode> kNamedKeys[] = {
    {ImGuiKey_Tab, SDLK_TAB},
    {ImGuiKey_LeftArrow, SDLK_LEFT},
    {ImGuiKey_RightArrow, SDLK_RIGHT},
    {ImGuiKey_UpArrow, SDLK_UP},
    {ImGuiKey_DownArrow, SDLK_DOWN},
    {ImGuiKey_Home, SDLK_HOME},
    {ImGuiKey_End, SDLK_END},
    {ImGuiKey_Backspace, SDLK_BACKSPACE},
    {ImGuiKey_Space, SDLK_SPACE},
    {ImGuiKey_Delete, SDLK_DELETE},
    {ImGuiKey_Enter, SDLK_RETURN},
    {ImGuiKey_Escape, SDLK_ESCAPE},
    {ImGuiKey_A, SDLK_a},
    {ImGuiKey_C, SDLK_c},
    {ImGuiKey_V, SDLK_v},
    {ImGuiKey_X, SDLK_x},
    {ImGuiKey_Y, SDLK_y},
    {ImGuiKey_Z, SDLK_z},
#if IMGUI_VERSION_NUM < 18900
    {ImGuiKey_KeyPadEnter, SDLK_KP_ENTER},
#else
    {ImGuiKey_KeypadEnter, SDLK_KP_ENTER},
    {ImGuiKey_F1, SDLK_F1},
#endif
};

/// Where a US keyboard has a letter or a digit, or else nowhere.
SDL_Scancode us_place_of(SDL_Keycode label) {
  if (label >= SDLK_a && label <= SDLK_z) return static_cast<SDL_Scancode>(SDL_SCANCODE_A + (label - SDLK_a));
  if (label >= SDLK_1 && label <= SDLK_9) return static_cast<SDL_Scancode>(SDL_SCANCODE_1 + (label - SDLK_1));
  return label == SDLK_0 ? SDL_SCANCODE_0 : SDL_SCANCODE_UNKNOWN;
}

/// A layout that lacks the label, as a Russian one lacks S, has its shortcut where a US keyboard does.
SDL_Scancode place_of(SDL_Keycode label) {
  const SDL_Scancode place = SDL_GetScancodeFromKey(label);
  return place != SDL_SCANCODE_UNKNOWN ? place : us_place_of(label);
}

}  // namespace

#if IMGUI_VERSION_NUM < 18900

// Keys are a table of states, in which the program chooses each key's place.

void introduce_keys() {
  for (const auto& [name, label] : kNamedKeys) ImGui::GetIO().KeyMap[name] = imgui_key(label);
}

void send_key(const SDL_Keysym& key, bool down) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeysDown[key.scancode] = down;
  io.KeyCtrl = (key.mod & KMOD_CTRL) != 0;
  io.KeyShift = (key.mod & KMOD_SHIFT) != 0;
  io.KeyAlt = (key.mod & KMOD_ALT) != 0;
}

ImGuiKey imgui_key(SDL_Keycode label) { return place_of(label); }

#else

// Keys have names, and arrive as events.

// `read_input` already spreads the events over frames.
void introduce_keys() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; }

void send_key(const SDL_Keysym& key, bool down) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Ctrl, (key.mod & KMOD_CTRL) != 0);
  io.AddKeyEvent(ImGuiMod_Shift, (key.mod & KMOD_SHIFT) != 0);
  io.AddKeyEvent(ImGuiMod_Alt, (key.mod & KMOD_ALT) != 0);
  SDL_Keycode label = key.sym;
  for (const char stand_in : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789")) {
    if (place_of(stand_in) == key.scancode) label = stand_in;
  }
  io.AddKeyEvent(imgui_key(label), down);
}

ImGuiKey imgui_key(SDL_Keycode label) {
  if (label >= SDLK_a && label <= SDLK_z) return static_cast<ImGuiKey>(ImGuiKey_A + (label - SDLK_a));
  if (label >= SDLK_0 && label <= SDLK_9) return static_cast<ImGuiKey>(ImGuiKey_0 + (label - SDLK_0));
  for (const auto& [name, its_label] : kNamedKeys) {
    if (its_label == label) return name;
  }
  return ImGuiKey_None;
}

#endif

float loaded_height(const ImFont& font) {
#if IMGUI_VERSION_NUM < 19200
  return font.FontSize;
#else
  return font.LegacySize;
#endif
}

}  // namespace tessera::viewer
