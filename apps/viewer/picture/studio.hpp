#pragma once

#include <functional>
#include <optional>

#include <tessera/renderer/renderer.hpp>

#include "viewer/document/document.hpp"
#include "viewer/picture/textbook_easel.hpp"
#include "viewer/window/screen_image.hpp"

namespace tessera::viewer {

/// What the window should show.
struct Order {
  std::array<Side, 2> sides;
  int active = 0;
  Comparison comparison = Comparison::off;
  int difference_gain = 1;
  float zoom = 1;  ///< Screen pixels for each of the picture's.
  bool stage_times = false;
  std::shared_ptr<const app::LearnerFile> learner;  ///< If given, the textbook renderer draws, with this step in it.

  bool operator==(const Order&) const = default;
};

/// An order, drawn.
struct Print {
  Order order;
  int draft = 0;  ///< 0 for the exact picture. Otherwise the side of the squares that one pixel was stretched to.
  int rays = 0;   ///< The most that a pixel has had.
  std::array<std::shared_ptr<const ScreenImage>, 2> images;  ///< The second is there only in a split.
  FrameStats stats;                                          ///< Of the active side.
  Vec2<int> drawn_size{};
  double milliseconds = 0;  ///< For all the sides that had to be drawn.
  CameraSettings camera;    ///< Resolved.
};

/// A pixel's story, and the pixels around it.
struct Inspection {
  Explanation story;
  Rect around{};
  ByteImage neighbours;
  int material = -1;  ///< The scene's material that most of the pixel shows, if any.
};

/// The renderers of one scene: one for each side, so that each keeps what it has prepared. One thread uses it at a
/// time.
class Studio {
 public:
  explicit Studio(std::shared_ptr<const Scene> scene) : scene_(std::move(scene)) {}

  /// Uses at most `rays` in a pixel. With rays, it throws Cancelled once `is_wanted` says no.
  Print print(const Order& order, int draft, int rays, const std::function<bool()>& is_wanted);
  Inspection inspect(int index, const Side& side, Vec2<int> pixel);
  /// The engine's picture, or the textbook renderer's if there is a learner's file.
  Picture picture(int index, const Side& side, const app::LearnerFile* learner);
  /// With this side's edits made.
  Renderer& renderer(int index, const Side& side);

 private:
  /// A side's renderer, and the last thing that it drew.
  struct Easel {
    std::optional<Renderer> renderer;
    MaterialEdits edits;
    Side drawn;
    std::shared_ptr<const ScreenImage> image;
    Picture picture;
    std::shared_ptr<const app::LearnerFile> learner;
    TextbookEasel textbook;
  };

  std::shared_ptr<const ScreenImage> draw_side(int index, Print& print, const std::function<bool()>& is_wanted);

  std::shared_ptr<const Scene> scene_;
  std::array<Easel, 2> easels_;
};

/// How many rays the finished order has in a pixel; 1 if its light is not traced there.
int rays_of(const Order& order);

/// The part of the full picture that is drawn.
Rect drawn_region(const Settings& settings);

/// A small picture grows by a whole factor, so that its pixels stay equal. A large one shrinks to fit.
float zoom_to_fit(const Settings& settings, Vec2<int> room);

}  // namespace tessera::viewer
