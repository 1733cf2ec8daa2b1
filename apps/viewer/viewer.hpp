#pragma once

#include <atomic>
#include <deque>
#include <filesystem>

#include "common/user_code/save_watch.hpp"
#include "viewer/document/live_shader.hpp"
#include "viewer/picture/studio.hpp"
#include "viewer/picture/worker.hpp"

namespace tessera::viewer {

/// Seconds on a steady clock.
double now();

/// A line for the user. An error stays until it is dismissed.
struct Notice {
  std::string text;
  bool is_error = false;
  double since = 0;
};

/// A scene that is on its way.
struct Loading {
  static constexpr std::array kSteps = {"Reading", "Preparing", "Lighting"};
  std::string name;
  double since = 0;
  std::atomic<int> step = 0;
};

/// The document, and the work that keeps the picture in step with it. The panels change the one, and read the other.
class Viewer {
 public:
  /// `room` is the size that the picture is likely to get.
  explicit Viewer(Vec2<int> room) : room_(room) {}

  Document document;
  std::optional<Vec2<int>> picked;  ///< The pixel to explain.
  bool playing = false;
  bool drafts_allowed = true;

  Settings& settings() { return document.side().settings; }
  /// A value that is not allowed changes nothing, and becomes a notice.
  void set(const std::string& name, const std::string& value);
  /// The camera, made ready to move. Null until it is known where it stands.
  CameraSettings* movable_camera();

  /// Loads in the background. The document stays until that succeeds, and is then passed to `prepare`.
  void open(const Source& source, const std::vector<SceneSetting>& flags,
            const std::function<void(Document&)>& prepare = {});
  /// Opens a model or a scene file, lights the scene with an environment, or puts a texture on it.
  void open_file(const std::string& name);
  /// Loads the scene again, and keeps what the user has changed.
  void reload();
  /// From now on, the textbook renderer draws, with the step that this exercise's file holds.
  void use_exercise(const std::filesystem::path& file) { exercise_file_ = file; }
  /// Compiles and grades that file in the background if it is new or has been saved.
  void watch_exercise();
  void use_shaders(const std::vector<app::ShaderRequest>& requests, Isa isa);
  /// Compiles those in the background that are new or have been saved, and returns whether there were any.
  bool watch_shaders();
  const std::vector<LiveShader>& shaders() const { return shaders_; }
  void save_picture_as(const std::filesystem::path& path);
  void save_scene_as(const std::filesystem::path& path);
  /// Copies `tessera VERB SCENE FLAGS ENDING` for the active side, and saves a scene file if that takes one.
  void copy_command(const std::string& verb, const std::string& ending);

  /// Takes in finished work, and returns whether there was any.
  bool receive();
  /// Orders whatever the document now needs, for a place of this size.
  void update(Vec2<int> room, bool wants_stage_times, bool wants_story);
  /// In how many seconds the window should be drawn again even without input, if at all.
  std::optional<double> next_frame_in();
  /// Returns as soon as the next picture is ready, or else after so long.
  void wait_for_picture(double seconds) { drawer_.wait(seconds); }

  /// Null until the first picture.
  const Print* print() const { return print_.get(); }
  const std::shared_ptr<const Inspection>& inspection() const { return inspection_; }
  const Loading* loading() const { return loading_.get(); }

  int pictures_shown() const { return pictures_shown_; }
  /// New pictures that reached the window each second, over the last spell of movement.
  double shown_rate() const;

  Notice notice;
  void inform(const std::string& text) { notice = {text, false, now()}; }
  void complain(const std::string& text);

  ~Viewer() { ++orders_; }

 private:
  void order_print(const Order& order, int draft, int rays = 1);
  void order_story();
  void accept(std::shared_ptr<const Print> print);
  int draft_for_speed() const;
  void compile_shader(std::size_t index);
  void accept_shader(LiveShader& shader, const app::CompiledShader& compiled);

  std::shared_ptr<Studio> studio_;
  std::shared_ptr<const Print> print_;
  std::shared_ptr<const Inspection> inspection_;
  std::shared_ptr<Loading> loading_;
  std::filesystem::path exercise_file_;
  app::SaveWatch exercise_watch_;
  double exercise_looked_at_ = 0;
  std::shared_ptr<const app::LearnerFile> learner_;
  std::vector<LiveShader> shaders_;
  app::SaveWatch shader_watch_;
  double shaders_looked_at_ = 0;
  Isa shader_isa_ = Isa::automatic;
  app::ShaderCompiler shader_compiler_;  ///< Only `compiler_` uses it.
  Vec2<int> room_;
  std::optional<Order> ordered_;
  int ordered_draft_ = 0, ordered_rays_ = 0;
  std::atomic<int> orders_ = 0;  ///< A refinement gives up when this changes.
  std::optional<std::pair<Side, Vec2<int>>> inspected_;
  double changed_at_ = 0;
  double exact_milliseconds_ = 0;
  int pictures_shown_ = 0;
  bool has_new_picture_ = false;
  std::deque<double> shown_at_;
  // Last, so that their jobs end before anything else goes.
  Worker loader_;
  Worker compiler_;
  Worker drawer_;
};

/// The flags that make the textbook renderer call the step that an exercise's file holds.
std::vector<SceneSetting> flags_for_exercise(const std::filesystem::path& file);

/// "STEM.EXTENSION" in the current folder, with a number if that is taken.
std::string unused_file_name(const std::string& stem, const std::string& extension);

}  // namespace tessera::viewer
