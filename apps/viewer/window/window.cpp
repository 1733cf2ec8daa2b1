#include "viewer/window/window.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <fmt/format.h>
#include <imgui.h>

#include <tessera/core/error.hpp>
#include <tessera/core/labels.hpp>

#include "viewer/window/imgui_versions.hpp"
#include "viewer/window/screen_image.hpp"
#include "viewer/window/theme.hpp"

namespace tessera::viewer {
namespace {

template <class T>
T* or_throw(T* made) {
  if (made == nullptr) throw Error(fmt::format("cannot open a window: {}", SDL_GetError()));
  return made;
}

void start_video() {
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
  // With no display, SDL settles for a driver that shows nothing.
  if (!started || driver == "offscreen" || driver == "dummy") {
    throw Error("there is no display to open a window on; 'tessera render SCENE' draws to a file without one");
  }
  // X11 takes plain pixels. SDL would pass them through OpenGL, which is slow where there is no GPU.
  if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_EnableScreenSaver();
}

/// In halves, rounded down: 96 dots an inch is 1.
float screen_scale() {
  float dots_per_inch = 96;
  SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr);
  return std::clamp(std::floor(dots_per_inch / 48) / 2, 1.0F, 3.0F);
}

void copy_to_window(const ScreenImage& image, ImVec2 corner, const SDL_Rect& clip, SDL_Surface& window) {
  const SDL_Rect place = {static_cast<int>(corner.x), static_cast<int>(corner.y), image.width, image.height};
  const SDL_Rect whole = {0, 0, window.w, window.h};
  SDL_Rect clipped;
  SDL_Rect part;
  if (!SDL_IntersectRect(&place, &clip, &clipped) || !SDL_IntersectRect(&clipped, &whole, &part)) return;
  auto* to = static_cast<std::uint8_t*>(window.pixels) + part.y * window.pitch + part.x * window.format->BytesPerPixel;
  SDL_ConvertPixels(part.w, part.h, SDL_PIXELFORMAT_XRGB8888, &image.at(part.x - place.x, part.y - place.y),
                    image.width * 4, window.format->format, to, window.pitch);
}

}  // namespace

Window::Window(std::optional<double> scale) {
  start_video();
  window_.reset(or_throw(SDL_CreateWindow("Tessera", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800, 600,
                                          SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)));
  renderer_.reset(or_throw(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_SOFTWARE)));
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  const float chosen = static_cast<float>(scale.value_or(density() > 1 ? density() : screen_scale()));
  load_fonts(chosen);
  apply_theme(chosen);
}

Window::~Window() {
  ImGui::DestroyContext();
  renderer_.reset();
  window_.reset();
  SDL_Quit();
}

void Window::load_fonts(float scale) {
  // Latin, Greek and Cyrillic; punctuation, arrows, operators and shapes.
  static constexpr ImWchar kRanges[] = {0x20,   0x17F,  0x370,  0x45F,  0x2010, 0x209C, 0x2190,
                                        0x2195, 0x2202, 0x2265, 0x25A0, 0x25CF, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  // Glyphs are copied texel for pixel, with no filter.
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.RasterizerMultiply = 1.15F;
  const std::span<const std::uint8_t> font = label_font();
  for (const float height : {kTextHeight, kHeadingHeight}) {
    atlas.AddFontFromMemoryTTF(const_cast<std::uint8_t*>(font.data()), static_cast<int>(font.size()),
                               std::round(height * scale), &config, kRanges);
  }
  unsigned char* texels = nullptr;
  int width = 0;
  int height = 0;
  atlas.GetTexDataAsRGBA32(&texels, &width, &height);
  glyphs_ =
      or_throw(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, width, height));
  SDL_UpdateTexture(glyphs_, nullptr, texels, width * 4);
  SDL_SetTextureBlendMode(glyphs_, SDL_BLENDMODE_BLEND);
  atlas.SetTexID(texture_id(glyphs_));
}

void Window::show(Vec2<int> size) {
  SDL_Rect screen = {0, 0, size.x, size.y};
  SDL_GetDisplayUsableBounds(0, &screen);
  const auto units = [ratio = density()](int pixels) { return static_cast<int>(std::ceil(pixels / ratio)); };
  SDL_SetWindowMinimumSize(window_.get(), 640, 400);
  SDL_SetWindowSize(window_.get(), std::min(units(size.x), screen.w), std::min(units(size.y), screen.h));
  SDL_SetWindowPosition(window_.get(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  SDL_ShowWindow(window_.get());
}

void Window::hide() { SDL_HideWindow(window_.get()); }

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

float Window::density() const {
  int units = 1;
  SDL_GetWindowSize(window_.get(), &units, nullptr);
  return static_cast<float>(or_throw(SDL_GetWindowSurface(window_.get()))->w) / units;
}

void Window::begin_frame(double seconds_passed) {
  const SDL_Surface& surface = *or_throw(SDL_GetWindowSurface(window_.get()));
  ImGui::GetIO().DisplaySize = ImVec2(surface.w, surface.h);
  ImGui::GetIO().DeltaTime = std::max(static_cast<float>(seconds_passed), 1e-4F);
  ImGui::NewFrame();
}

void Window::end_frame() {
  ImGui::Render();
  // The panels have no background of their own: one clear is much cheaper than their blended rectangles.
  SDL_RenderSetClipRect(renderer_.get(), nullptr);
  SDL_SetRenderDrawColor(renderer_.get(), kPanel.x, kPanel.y, kPanel.z, 255);
  SDL_RenderClear(renderer_.get());
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    for (const ImDrawCmd& command : list.CmdBuffer) draw(list, command);
  }
  SDL_RenderPresent(renderer_.get());
}

void Window::draw(const ImDrawList& list, const ImDrawCmd& command) {
  const ImVec4 box = command.ClipRect;
  const SDL_Rect clip = {static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                         static_cast<int>(box.w - box.y)};
  if (command.ElemCount == 0 || SDL_RectEmpty(&clip)) return;
  const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
  const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
  if (texture_of(command) != glyphs_) {
    SDL_RenderFlush(renderer_.get());
    copy_to_window(*static_cast<const ScreenImage*>(texture_of(command)), vertices[indices[0]].pos, clip,
                   *or_throw(SDL_GetWindowSurface(window_.get())));
    return;
  }
  constexpr int kStride = sizeof(ImDrawVert);
  SDL_RenderSetClipRect(renderer_.get(), &clip);
  SDL_RenderGeometryRaw(renderer_.get(), glyphs_, &vertices->pos.x, kStride,
                        reinterpret_cast<const SDL_Color*>(&vertices->col), kStride, &vertices->uv.x, kStride,
                        list.VtxBuffer.Size - command.VtxOffset, indices, command.ElemCount, sizeof(ImDrawIdx));
}

}  // namespace tessera::viewer
