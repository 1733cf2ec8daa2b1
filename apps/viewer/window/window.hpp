#pragma once

#include <memory>
#include <optional>
#include <string>

#include <SDL.h>

#include <tessera/core/vector_types.hpp>

struct ImDrawCmd;
struct ImDrawList;

namespace tessera::viewer {

/// The window, and Dear ImGui's way onto it. Everything inside is measured in the screen's own pixels.
class Window {
 public:
  /// Throws Error if there is no display. Without `scale`, the panels follow the screen's density.
  explicit Window(std::optional<double> scale);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Opens the window with this many pixels, or as many as the screen has.
  void show(Vec2<int> size);
  void hide();
  void set_title(const std::string& title);
  /// Pixels for each unit in which the window system reports the mouse.
  float density() const;

  void begin_frame(double seconds_passed);
  void end_frame();

 private:
  void load_fonts(float scale);
  void draw(const ImDrawList& list, const ImDrawCmd& command);

  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
  SDL_Texture* glyphs_ = nullptr;  ///< The renderer owns it.
};

}  // namespace tessera::viewer
