#include "viewer/window/input.hpp"

#include <bitset>
#include <cfloat>
#include <memory>

#include <SDL.h>
#include <imgui.h>

#include "viewer/window/imgui_versions.hpp"

namespace tessera::viewer {
namespace {

/// As far as the events have been read. SDL's own table runs ahead of them.
std::bitset<SDL_NUM_SCANCODES> keys_held;

std::string take_text(char* text) { return std::unique_ptr<char, decltype(&SDL_free)>(text, SDL_free).get(); }

bool is_press_or_release(const SDL_Event& event) {
  return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP || event.type == SDL_KEYDOWN ||
         event.type == SDL_KEYUP;
}

void apply_event(const SDL_Event& event, float density, Input& input) {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.type) {
    case SDL_QUIT: input.quit = true; break;
    case SDL_KEYMAPCHANGED: introduce_keys(); break;
    case SDL_DROPFILE: input.dropped_files.push_back(take_text(event.drop.file)); break;
    case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
    case SDL_MOUSEMOTION: io.MousePos = {event.motion.x * density, event.motion.y * density}; break;
    case SDL_MOUSEWHEEL: io.MouseWheel += event.wheel.preciseY; break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
      const bool down = event.type == SDL_MOUSEBUTTONDOWN;
      io.MousePos = {event.button.x * density, event.button.y * density};
      if (event.button.button == SDL_BUTTON_LEFT) io.MouseDown[ImGuiMouseButton_Left] = down;
      if (event.button.button == SDL_BUTTON_RIGHT) io.MouseDown[ImGuiMouseButton_Right] = down;
      if (event.button.button == SDL_BUTTON_MIDDLE) io.MouseDown[ImGuiMouseButton_Middle] = down;
      break;
    }
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      keys_held[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
      send_key(event.key.keysym, event.type == SDL_KEYDOWN);
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown()) io.MousePos = {-FLT_MAX, -FLT_MAX};
      break;
    default: break;
  }
}

}  // namespace

void connect_input() {
  introduce_keys();
  ImGuiIO& io = ImGui::GetIO();
  // A blinking cursor would need frames while nothing else does.
  io.ConfigInputTextCursorBlink = false;
  io.ConfigDragClickToInputText = true;
  io.SetClipboardTextFn = [](void* /*user*/, const char* text) { SDL_SetClipboardText(text); };
  io.GetClipboardTextFn = [](void* /*user*/) {
    static std::string pasted;
    pasted = take_text(SDL_GetClipboardText());
    return pasted.c_str();
  };
}

Input read_input(float density) {
  Input input;
  bool mouse_moved = false;
  SDL_PumpEvents();
  SDL_Event event;
  while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1) {
    if (is_press_or_release(event) && mouse_moved) break;
    SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    apply_event(event, density, input);
    input.any |= event.type != SDL_USEREVENT && event.type != SDL_POLLSENTINEL;
    mouse_moved |= event.type == SDL_MOUSEMOTION;
    if (is_press_or_release(event)) break;
  }
  return input;
}

void wait_for_input(double seconds) { SDL_WaitEventTimeout(nullptr, static_cast<int>(seconds * 1000) + 1); }

void wake_up() {
  SDL_Event event = {.type = SDL_USEREVENT};
  SDL_PushEvent(&event);
}

bool pressed(SDL_Keycode key, bool with_ctrl) {
  const ImGuiIO& io = ImGui::GetIO();
  return !io.WantTextInput && io.KeyCtrl == with_ctrl && ImGui::IsKeyPressed(imgui_key(key), false);
}

bool held(SDL_Scancode place) { return keys_held[place]; }

}  // namespace tessera::viewer
