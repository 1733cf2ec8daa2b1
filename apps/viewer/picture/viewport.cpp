#include "viewer/picture/viewport.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <SDL_scancode.h>
#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <tessera/renderer/settings_table.hpp>

#include "viewer/picture/navigation.hpp"
#include "viewer/window/imgui_versions.hpp"
#include "viewer/window/input.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {
namespace {

Rect centred(const ScreenImage& image, const Rect& area) {
  return {area.x + (area.width - image.width) / 2, area.y + (area.height - image.height) / 2, image.width,
          image.height};
}

/// A line of text on a dark plate. `anchor` is 0 if `at` is its left end, and 1 if the right.
void plate(ImVec2 at, float anchor, const std::string& text, Rgba8 color, Rgba8 ground = kWell) {
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  const ImVec2 margin = {scaled(8), scaled(4)};
  at.x = std::floor(at.x - anchor * (size.x + 2 * margin.x));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, {at.x + size.x + 2 * margin.x, at.y + size.y + 2 * margin.y}, packed(ground));
  list.AddText({at.x + margin.x, at.y + margin.y}, packed(color), text.c_str());
}

/// How one side differs from the other, in a few lines.
std::string describe_side(const Order& order, int index) {
  constexpr std::size_t kMostLines = 4;
  const Side& side = order.sides[index];
  const Side& other = order.sides[1 - index];
  std::string text = index == 0 ? "A" : "B";
  const std::vector<SceneSetting> changes = changed_settings(side.settings, other.settings);
  for (std::size_t i = 0; i < std::min(changes.size(), kMostLines); ++i) {
    text += fmt::format("{}{} {:.28}", i == 0 ? "   " : "\n", changes[i].name, changes[i].value);
  }
  if (changes.size() > kMostLines) text += "\n…";
  if (side.edits != other.edits && !side.edits.empty())
    text += changes.empty() ? "   material edits" : "\nmaterial edits";
  if (side == other && index == order.active) text += "   change a setting to compare";
  return text;
}

/// A frame of filled rectangles, which stay sharp.
void square_ring(ImVec2 centre, float inner, float outer, Rgba8 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto bar = [&](float left, float top, float right, float bottom) {
    list.AddRectFilled({centre.x + left, centre.y + top}, {centre.x + right, centre.y + bottom}, packed(color));
  };
  bar(-outer, -outer, outer, -inner);
  bar(-outer, inner, outer, outer);
  bar(-outer, -inner, -inner, inner);
  bar(inner, -inner, outer, inner);
}

void mark_pixel(Vec2<int> pixel, const Print& print, const Rect& picture) {
  const Rect region = drawn_region(print.order.sides[0].settings);
  const float zoom = print.order.zoom;
  const ImVec2 centre = {std::floor(picture.x + (pixel.x - region.x + 0.5F) * zoom),
                         std::floor(picture.y + (pixel.y - region.y + 0.5F) * zoom)};
  const float reach = std::max(scaled(5), std::ceil(zoom / 2));
  square_ring(centre, reach, reach + scaled(2) + 2, kWell);
  square_ring(centre, reach + 1, reach + scaled(2) + 1, kText);
}

std::optional<Vec2<int>> pixel_under_mouse(const Print& print, const Rect& picture) {
  const ImVec2 mouse = {ImGui::GetMousePos().x - picture.x, ImGui::GetMousePos().y - picture.y};
  if (mouse.x < 0 || mouse.y < 0 || mouse.x >= picture.width || mouse.y >= picture.height) return std::nullopt;
  const Rect region = drawn_region(print.order.sides[0].settings);
  return Vec2<int>{region.x + static_cast<int>(mouse.x / print.order.zoom),
                   region.y + static_cast<int>(mouse.y / print.order.zoom)};
}

void step_picked_pixel(Viewer& viewer) {
  if (!viewer.picked || ImGui::GetIO().WantTextInput) return;
  const auto step = [](SDL_Keycode less, SDL_Keycode more) {
    return int{ImGui::IsKeyPressed(imgui_key(more))} - int{ImGui::IsKeyPressed(imgui_key(less))};
  };
  const Vec2<int> size = viewer.settings().size;
  viewer.picked = {std::clamp(viewer.picked->x + step(SDLK_LEFT, SDLK_RIGHT), 0, size.x - 1),
                   std::clamp(viewer.picked->y + step(SDLK_UP, SDLK_DOWN), 0, size.y - 1)};
}

}  // namespace

void reframe(Viewer& viewer) {
  CameraSettings* camera = viewer.movable_camera();
  if (camera == nullptr) return;
  const glm::dvec3 back =
      glm::normalize(camera->eye.value_or(glm::dvec3(0, 0, 1)) - camera->target.value_or(glm::dvec3(0)));
  const glm::dvec2 angles = {std::atan2(back.x, back.z), std::asin(std::clamp(back.y, -1.0, 1.0))};
  *camera = {.fov = camera->fov,
             .camera = "auto",
             .orbit = glm::round(glm::degrees(angles)),
             .projection = camera->projection,
             .lens_shift = camera->lens_shift,
             .pixel_aspect = camera->pixel_aspect};
}

Viewport::Gesture Viewport::starting_gesture(bool is_split, const Rect& picture) const {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDown[ImGuiMouseButton_Right]) return Gesture::light;
  if (io.MouseDown[ImGuiMouseButton_Middle] || io.KeyShift) return Gesture::pan;
  if (io.KeyCtrl) return Gesture::turn;
  const bool is_on_divider = is_split && std::abs(io.MousePos.x - picture.x - divider_ * picture.width) < scaled(10);
  return is_on_divider ? Gesture::divide : Gesture::click;
}

void Viewport::drag(Viewer& viewer, const Rect& picture) {
  const ImVec2 mouse = ImGui::GetMousePos();
  const glm::dvec2 moved = {mouse.x - dragged_to_.x, mouse.y - dragged_to_.y};
  if (gesture_ == Gesture::click && glm::length(moved) > scaled(3)) gesture_ = Gesture::orbit;
  if (gesture_ == Gesture::click || moved == glm::dvec2(0)) return;
  if (gesture_ == Gesture::divide) {
    divider_ = std::clamp((mouse.x - picture.x) / picture.width, 0.02F, 0.98F);
    return;
  }
  const glm::dvec2 degrees = moved * (30.0 / scaled(100));
  if (gesture_ == Gesture::light) {
    swing_light(viewer.settings().light, viewer.print()->camera, {degrees.x, -degrees.y});
  } else if (CameraSettings* camera = viewer.movable_camera()) {
    if (gesture_ == Gesture::orbit) orbit_camera(*camera, {-degrees.x, degrees.y});
    if (gesture_ == Gesture::turn) turn_camera(*camera, -degrees / 3.0);
    if (gesture_ == Gesture::pan)
      move_camera(*camera, glm::dvec3(-moved.x, moved.y, 0) / static_cast<double>(picture.height));
  } else {
    return;
  }
  dragged_to_ = {mouse.x, mouse.y};
}

void Viewport::fly(Viewer& viewer) {
  const ImGuiIO& io = ImGui::GetIO();
  // By their places on the keyboard, whatever its layout.
  const auto axis = [](SDL_Scancode less, SDL_Scancode more) { return int{held(more)} - int{held(less)}; };
  const glm::dvec3 way = {axis(SDL_SCANCODE_A, SDL_SCANCODE_D), axis(SDL_SCANCODE_Q, SDL_SCANCODE_E),
                          axis(SDL_SCANCODE_S, SDL_SCANCODE_W)};
  // The time before the key went down was not spent flying.
  const double seconds = is_flying_ ? std::min(io.DeltaTime, 0.1F) : 0.01;
  is_flying_ = way != glm::dvec3(0) && !io.WantTextInput && !io.KeyCtrl;
  if (!is_flying_) return;
  if (CameraSettings* camera = viewer.movable_camera()) move_camera(*camera, way * seconds * (io.KeyShift ? 3.0 : 0.8));
}

void Viewport::draw_picture(const Print& print, const Rect& picture) const {
  const ImVec2 corner(picture.x, picture.y);
  const ImVec2 end(picture.x + picture.width, picture.y + picture.height);
  const float margin = scaled(10);
  draw_image(*print.images[0], corner);
  if (print.order.comparison == Comparison::difference) {
    plate({corner.x + margin, corner.y + margin}, 0, fmt::format("|A − B| × {}", print.order.difference_gain), kText);
  }
  if (!print.images[1]) return;
  const float x = std::floor(corner.x + divider_ * picture.width);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect({x, corner.y}, end, true);
  draw_image(*print.images[1], corner);
  list.PopClipRect();
  list.AddRectFilled({x - scaled(1), corner.y}, {x + scaled(1), end.y}, packed(kText));
  plate({x, std::floor((corner.y + end.y) / 2 - margin)}, 0.5F, "◂ ▸", kWell, kText);
  for (int side = 0; side < 2; ++side) {
    plate({side == 0 ? x - margin : x + margin, corner.y + margin}, 1.0F - side, describe_side(print.order, side),
          kText, side == print.order.active ? kSelected : kWell);
  }
}

bool Viewport::draw(Viewer& viewer, const Rect& area) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  begin_area("picture", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  const Print* print = viewer.print();
  const Rect picture = print != nullptr ? centred(*print->images[0], area) : Rect{};
  if (picture != area) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(area.x, area.y), ImVec2(area.x + area.width, area.y + area.height),
                                              packed(kWell));
  }
  bool has_picked = false;
  if (print != nullptr) {
    ImGui::InvisibleButton(
        "picture", ImVec2(area.width, area.height),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    if (ImGui::IsItemActivated()) {
      gesture_ = starting_gesture(viewer.document.comparison == Comparison::split, picture);
      dragged_to_ = {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
    }
    if (gesture_ != Gesture::none) drag(viewer, picture);
    if (!ImGui::IsItemActive() && std::exchange(gesture_, Gesture::none) == Gesture::click) {
      viewer.picked = pixel_under_mouse(*print, picture);
      has_picked = viewer.picked.has_value();
      if (print->images[1])
        viewer.document.active = ImGui::GetMousePos().x < picture.x + divider_ * picture.width ? 0 : 1;
    }
    if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0 && ImGui::IsItemHovered()) {
      if (CameraSettings* camera = viewer.movable_camera()) zoom_camera(*camera, std::pow(0.88, wheel));
    }
    fly(viewer);
    step_picked_pixel(viewer);
    draw_picture(*print, picture);
    if (viewer.picked) mark_pixel(*viewer.picked, *print, picture);
  }
  ImGui::End();
  return has_picked;
}

}  // namespace tessera::viewer
