#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <tessera/rasterizer/fragments/barycentrics.hpp>
#include <tessera/renderer/inspect/narrator.hpp>
#include <tessera/renderer/inspect/value_view.hpp>
#include <tessera/renderer/inspect/view_table.hpp>

namespace tessera {
namespace {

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
  PickedView view;  ///< Without a number, of the first light or map that has the value.
  /// The stage that opens a fragment, and so ends what an earlier one left in its pixel. Empty for none.
  std::string_view opening_stage;
  bool is_light;  ///< An amount of light, which is 0 where its source is out of range.
};

class ValueRecorder final : public Recorder {
 public:
  ValueRecorder(const Request& request, const Rect& region, FloatImage& image)
      : request_(request),
        is_wanted_(request.view.name),
        opens_fragment_(request.opening_stage),
        region_(region),
        image_(image) {}

  void pixel(int x, int y) override { aim_at(pixel_ = &image_.at(x - region_.x, y - region_.y)); }

  void stage(const char* name, int subject) override {
    if (opens_fragment_(name)) *pixel_ = {};
    if (is_vertex_(name)) {
      if (subject == 0) corners_ = {};
      aim_at(&corners_[subject]);
      awaits_weights_ = true;
    }
    stage_ = name;
    subject_ = subject;
    stage_is_counted_ = false;
  }

  void note(const char* name, const double* numbers, int count) override {
    const std::span<const double> value(numbers, count);
    if (awaits_weights_ && is_weights_(name)) interpolate_corners(xyz(view_pixel(value)));
    if (!is_wanted_(name) || target_ == nullptr || std::exchange(stage_is_counted_, true)) return;
    // A light keeps its number even where those before it are out of range.
    const int number = request_.view.number;
    if (number >= 0 && number != (std::string_view(stage_) == "light" ? subject_ : seen_++)) return;
    *std::exchange(target_, nullptr) = view_pixel(value);
  }

 private:
  void aim_at(Float4* target) {
    target_ = target;
    seen_ = 0;
  }

  /// Gouraud shading works at the vertices, and a pixel gets a blend of their results. So does its view, unless the
  /// pixel goes on to note the value itself.
  void interpolate_corners(const Float3& weights) {
    const auto& [a, b, c] = corners_;
    if (a.w + b.w + c.w >= (request_.is_light ? 1.0F : 3.0F)) {
      *pixel_ = with_w(Interpolant<Float3>(xyz(a), xyz(b), xyz(c)).at(Float2{weights.y, weights.z}), 1.0F);
    }
    awaits_weights_ = false;
    aim_at(pixel_);
  }

  Request request_;
  NameMatcher is_wanted_, opens_fragment_, is_vertex_{"vertex"}, is_weights_{"weights"};
  Rect region_;
  FloatImage& image_;
  Float4* pixel_ = nullptr;
  Float4* target_ = nullptr;  ///< The pixel or a corner, until it has its value.
  std::array<Float4, 3> corners_{};
  const char* stage_ = "";
  int subject_ = -1, seen_ = 0;
  bool stage_is_counted_ = false, awaits_weights_ = false;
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

void record_values(FrameDriver& driver, const Settings& settings, FloatImage& values) {
  const PickedView view = split_view(settings.view);
  const Part part = part_of(view.name);
  const bool is_per_fragment = part > Part::coverage && part < Part::sample;
  driver.prepare(without_needless_work(settings, view.name, part));
  driver.draw_inputs(false, is_per_fragment ? Selection::all_solid : Selection::everything);
  driver.use_shaders(recording_kernels());

  const bool is_light = part == Part::lights || part == Part::surroundings;
  const bool is_narrated = part == Part::texels || (is_light && settings.shading != ShadingRate::phong);
  const auto row = std::ranges::find(views_table(), view.name, &ViewInfo::name);
  Request request = {.view = view, .is_light = row != views_table().end() && row->scale == ViewScale::color};
  if (is_per_fragment) request.opening_stage = is_narrated ? "fragment" : "interpolate";

  const Rect region = region_of(settings);
  std::ranges::fill(values.pixels, Float4{});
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
    ValueRecorder recorder(request, region, values);
    Narrator narrator(driver, tile, recorder);
    recording_kernels().draw_tile(frame, tile, number, work,
                                  is_narrated ? &narrator : static_cast<Recorder*>(&recorder));
  });
}

}  // namespace tessera
