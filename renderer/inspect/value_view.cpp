#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tessera/renderer/inspect/narrator.hpp>
#include <tessera/renderer/inspect/value_view.hpp>
#include <tessera/renderer/inspect/view_table.hpp>

namespace tessera {
namespace {

std::string_view without_number(std::string_view view) { return view.substr(0, view.find(':')); }

/// Recognises one name among the kernels' string literals, nearly always by its address alone.
class NameMatcher {
 public:
  explicit NameMatcher(std::string_view wanted) : wanted_(wanted) {}

  bool operator()(const char* name) {
    Verdict& verdict = verdicts_[reinterpret_cast<std::uintptr_t>(name) % verdicts_.size()];
    if (verdict.name != name) verdict = {name, wanted_ == name};
    return verdict.matches;
  }

 private:
  struct Verdict {
    const char* name;
    bool matches;
  };
  std::string_view wanted_;
  std::array<Verdict, 1024> verdicts_{};
};

struct Request {
  std::string_view name;
  int number;  ///< Of a light or a map, or -1 for the first that has the value.
  /// The stage that opens a fragment, and so ends what an earlier one left in its pixel. Empty for none.
  std::string_view opening_stage;
};

class ValueRecorder {
 public:
  ValueRecorder(const Request& request, const Rect& region, FloatImage& image)
      : is_wanted_(request.name),
        opens_fragment_(request.opening_stage),
        number_(request.number),
        region_(region),
        image_(image) {}

  void pixel(int x, int y) {
    target_ = &image_.at(x - region_.x, y - region_.y);
    seen_ = 0;
  }

  void stage(const char* name, int subject) {
    if (opens_fragment_(name)) *target_ = {};
    stage_ = name;
    subject_ = subject;
    stage_is_counted_ = false;
  }

  void note(const char* name, const double* numbers, int count) {
    if (!is_wanted_(name) || target_ == nullptr || std::exchange(stage_is_counted_, true)) return;
    // A light keeps its number even where those before it are out of range.
    if (number_ >= 0 && number_ != (std::string_view(stage_) == "light" ? subject_ : seen_++)) return;
    const auto channel = [&](int c) { return count == 1 || c < count ? static_cast<float>(numbers[c % count]) : 0; };
    *std::exchange(target_, nullptr) = {channel(0), channel(1), channel(2), 1};
  }

 private:
  NameMatcher is_wanted_, opens_fragment_;
  int number_;
  Rect region_;
  FloatImage& image_;
  Float4* target_ = nullptr;
  const char* stage_ = "";
  int subject_ = -1, seen_ = 0;
  bool stage_is_counted_ = false;
};

struct ValueRecorders final : Recorder {
  void pixel(int x, int y) override {
    for (ValueRecorder& recorder : each) recorder.pixel(x, y);
  }
  void stage(const char* name, int subject) override {
    for (ValueRecorder& recorder : each) recorder.stage(name, subject);
  }
  void note(const char* name, const double* numbers, int count) override {
    for (ValueRecorder& recorder : each) recorder.note(name, numbers, count);
  }

  std::vector<ValueRecorder> each;
};

/// The frame's draws, less the textures and the light that only later parts need.
class LeanDraws {
 public:
  LeanDraws(std::span<const DrawConstants> draws, Part part) : draws_(draws.begin(), draws.end()) {
    contexts_.reserve(draws_.size());
    const ShadingContext* previous = nullptr;
    for (DrawConstants& draw : draws_) {
      if (std::exchange(previous, draw.context) != draw.context) {
        ShadingContext& context = contexts_.emplace_back(*draw.context);
        lighting_ = *std::exchange(context.lighting, &lighting_);
        lighting_.environment = nullptr;
        if (part < Part::lights) context.brdf = Brdf::unlit;
        if (part < Part::lookup) context.material.group_count = 0;
      }
      draw.context = &contexts_.back();
    }
  }

  const DrawConstants* data() const { return draws_.data(); }

 private:
  std::vector<DrawConstants> draws_;
  std::vector<ShadingContext> contexts_;
  Lighting lighting_{};
};

Settings without_needless_work(Settings settings, std::string_view name, Part part) {
  if (part < Part::pixel) settings.supersample = 1;
  if (part < Part::pixel && name != "samples") settings.samples = 1;
  if (part < Part::sample) settings.bloom = 0;
  if (part < Part::lights) settings.shading = ShadingRate::phong;
  const bool is_shadowed = name == "shadow" || name == "irradiance" || name == "diffuse" || name == "specular";
  if (part < Part::surroundings && !is_shadowed) settings.light.shadows = false;
  return settings;
}

}  // namespace

std::vector<FloatImage> record_values(FrameDriver& driver, const Settings& settings,
                                      const std::vector<std::string>& views) {
  const std::string_view last = without_number(views.back());
  const Part part = part_of(last);
  const bool is_per_fragment = part > Part::coverage && part < Part::sample;
  driver.prepare(without_needless_work(settings, last, part));
  driver.draw_inputs(false, is_per_fragment ? Selection::all_solid : Selection::everything);
  driver.use_shaders(recording_kernels());

  const bool is_light = part == Part::lights || part == Part::surroundings;
  const bool is_narrated = part == Part::texels || (is_light && settings.shading != ShadingRate::phong);
  std::vector<Request> requests;
  for (const std::string& view : views) {
    const std::string_view name = without_number(view);
    requests.push_back({name, view == name ? -1 : std::stoi(view.substr(name.size() + 1))});
    if (is_per_fragment) requests.back().opening_stage = is_narrated ? "fragment" : "interpolate";
  }

  const Rect region = region_of(settings);
  std::vector<FloatImage> values(views.size(), FloatImage(region.width, region.height));
  const LeanDraws lean(driver.draw_list().constants(), part);
  Picture scratch = {.bytes = ByteImage(region.width, region.height)};
  driver.draw(region, scratch, [&](Frame frame, const TileTriangles& tile, int number, Workspace& work) {
    if (part < Part::surroundings) frame.draws = lean.data();
    if (part < Part::pixel) frame.bytes = nullptr;
    if (is_per_fragment) {
      frame.backdrop = {.color = {0, 0, 0, 1}};
      frame.display.tonemap = ToneMap::none;
      if (tile.blended_end == 0) return;
    }
    ValueRecorders recorder;
    for (std::size_t i = 0; i < views.size(); ++i) recorder.each.emplace_back(requests[i], region, values[i]);
    Narrator narrator(driver, tile, recorder);
    recording_kernels().draw_tile(frame, tile, number, work,
                                  is_narrated ? &narrator : static_cast<Recorder*>(&recorder));
  });
  return values;
}

}  // namespace tessera
