#include "viewer/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "common/terminal.hpp"
#include "viewer/picture/navigation.hpp"

namespace tessera::viewer {
namespace {

/// Changes that follow each other within so many seconds are one movement.
constexpr double kStillAfter = 0.2;
constexpr double kNoticeSeconds = 6;

}  // namespace

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

void Viewer::complain(const std::string& text) {
  app::report(text);
  notice = {printable(text), true, now()};
}

void Viewer::set(const std::string& name, const std::string& value) {
  try {
    Settings changed = settings();
    // A camera that the mouse has moved would overrule these two.
    if ((name == "preset" || name == "margin") && is_resolved(changed.camera)) {
      apply_settings(changed,
                     std::vector<SceneSetting>{{"eye", "auto"}, {"target", "auto"}, {"up", "auto"}, {"fov", "auto"}});
    }
    set_setting(changed, name, value);
    // An eye and a target would overrule the camera that was just chosen.
    if (name == "camera") changed.camera = {.camera = changed.camera.camera};
    validate_settings(changed);
    settings() = changed;
    if (name == "size") document.fits_window = false;
  } catch (const SettingError& error) {
    complain(error.what());
  }
}

CameraSettings* Viewer::movable_camera() {
  CameraSettings& camera = settings().camera;
  if (is_resolved(camera)) return &camera;
  if (!print_ || print_->order.sides[0].settings.camera != camera) return nullptr;
  camera = print_->camera;
  if (camera.projection == Projection::perspective) camera.projection.reset();
  return &camera;
}

bool Viewer::receive() {
  const bool loaded = loader_.deliver();
  const bool compiled = compiler_.deliver();
  return drawer_.deliver() || loaded || compiled;
}

void Viewer::update(Vec2<int> room, bool wants_stage_times, bool wants_story) {
  room_ = room;
  if (!notice.is_error && now() > notice.since + kNoticeSeconds) notice = {};
  if (std::exchange(has_new_picture_, false)) {
    if (!shown_at_.empty() && now() - shown_at_.back() > 1) shown_at_.clear();
    shown_at_.push_back(now());
    if (shown_at_.size() > 30) shown_at_.pop_front();
    ++pictures_shown_;
  }
  if (!studio_) return;
  // A region is a crop of one size, so the size must then stay.
  if (document.fits_window && !settings().region) settings().size = room;
  share_viewpoint(document);
  if (picked && (picked->x >= settings().size.x || picked->y >= settings().size.y)) picked.reset();

  const Order order = {
      document.sides,    document.active, document.comparison, document.difference_gain, zoom_to_fit(settings(), room),
      wants_stage_times, learner_};
  const bool is_moving = now() < changed_at_ + kStillAfter;
  if (order != ordered_) {
    order_print(order, is_moving || playing ? draft_for_speed() : 0);
    changed_at_ = now();
  } else if (ordered_draft_ > 0 && !is_moving) {
    order_print(order, 0);
  } else if (ordered_draft_ == 0 && ordered_rays_ < rays_of(order) && print_ && print_->order == order &&
             print_->draft == 0 && print_->rays == ordered_rays_) {
    order_print(order, 0, 4 * ordered_rays_);
  }
  if (!picked) {
    inspection_.reset();
    inspected_.reset();
  } else if (wants_story && inspected_ != std::pair(document.side(), *picked)) {
    order_story();
  }
}

int Viewer::draft_for_speed() const {
  constexpr double kSlowestMilliseconds = 50;
  if (!drafts_allowed || exact_milliseconds_ < kSlowestMilliseconds) return 0;
  const double one_frame = exact_milliseconds_ / document.side().settings.supersample;
  return std::clamp(static_cast<int>(std::ceil(std::sqrt(one_frame / kSlowestMilliseconds))), 1, 8);
}

void Viewer::order_print(const Order& order, int draft, int rays) {
  ordered_ = order;
  ordered_draft_ = draft;
  ordered_rays_ = rays;
  const auto work = [this, studio = studio_, order, draft, rays, number = ++orders_]() -> Worker::Reply {
    try {
      const auto print = std::make_shared<const Print>(
          studio->print(order, draft, rays, [this, number] { return orders_ == number; }));
      return [this, studio, print] {
        if (studio == studio_) accept(print);
      };
    } catch (const Cancelled&) {
      return [] {};
    }
  };
  const auto go_back = [this, studio = studio_](const std::string& message) {
    if (studio != studio_) return;
    complain(message);
    playing = false;
    document.sides = print_->order.sides;
  };
  drawer_.post({"picture", work, go_back});
}

void Viewer::accept(std::shared_ptr<const Print> print) {
  // A draft gives an upper bound, so that a long movement can find its way back to full resolution.
  const double scaled_up = print->milliseconds * print->draft * print->draft * settings().supersample;
  if (print->rays == 1)
    exact_milliseconds_ = print->draft == 0 ? print->milliseconds : std::min(exact_milliseconds_, scaled_up);
  print_ = std::move(print);
  has_new_picture_ = true;
}

void Viewer::order_story() {
  inspected_ = {document.side(), picked.value_or(Vec2<int>{})};
  const auto work = [this, studio = studio_, index = document.active, asked = *inspected_]() -> Worker::Reply {
    return
        [this, studio, made = std::make_shared<const Inspection>(studio->inspect(index, asked.first, asked.second))] {
          if (studio == studio_) inspection_ = made;
        };
  };
  drawer_.post({"story", work, [this](const std::string& message) { complain(message); }});
}

std::optional<double> Viewer::next_frame_in() {
  if (playing) return 0;
  if (loading_ || ordered_draft_ > 0) return 0.1;
  if (drawer_.is_busy()) return 0.25;
  if (!notice.text.empty() && !notice.is_error) return notice.since + kNoticeSeconds - now();
  return std::nullopt;
}

double Viewer::shown_rate() const {
  return shown_at_.size() < 8 ? 0 : static_cast<double>(shown_at_.size() - 1) / (shown_at_.back() - shown_at_.front());
}

}  // namespace tessera::viewer
