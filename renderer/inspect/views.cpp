#include <algorithm>
#include <cstring>
#include <utility>

#include <tessera/core/probe.hpp>
#include <tessera/renderer/inspect/views.hpp>

namespace tessera {
namespace {

/// Writes one named value into an image. Of several lights or textures the first counts, and of several fragments the
/// last.
class ViewRecorder final : public Recorder {
 public:
  ViewRecorder(const std::string& name, const Rect& region, FloatImage& image)
      : name_(name), region_(region), image_(image) {}

  void pixel(int x, int y) override { target_ = &image_.at(x - region_.x, y - region_.y); }
  void stage(const char* /*name*/, int /*subject*/) override {}
  void note(const char* name, const double* numbers, int count) override {
    if (target_ == nullptr || std::strcmp(name, name_.c_str()) != 0) return;
    const auto channel = [&](int c) { return count == 1 || c < count ? static_cast<float>(numbers[c % count]) : 0; };
    *std::exchange(target_, nullptr) = {channel(0), channel(1), channel(2), 1};
  }

 private:
  const std::string& name_;
  Rect region_;
  FloatImage& image_;
  Float4* target_ = nullptr;
};

}  // namespace

void draw_view(FrameDriver& driver, const Settings& settings, Picture& picture) {
  Settings one_sample = settings;
  one_sample.samples = one_sample.supersample = 1;
  driver.prepare(one_sample);
  driver.draw_inputs(false);
  driver.use_shaders(recording_kernels());

  const Rect region = region_of(settings);
  FloatImage values(region.width, region.height);
  picture.bytes = ByteImage(region.width, region.height);
  picture.linear = {};
  driver.draw(region, picture, [&](const Frame& frame, const TileTriangles& tile, int number, Workspace& work) {
    ViewRecorder recorder(settings.view, region, values);
    recording_kernels().draw_tile(frame, tile, number, work, &recorder);
  });

  const auto byte = [](float value) { return static_cast<std::uint8_t>(to_int(saturate(value) * 255 + 0.5F)); };
  std::transform(values.pixels.begin(), values.pixels.end(), picture.bytes.pixels.begin(), [&](const Float4& value) {
    return Rgba8{byte(value.x), byte(value.y), byte(value.z), 255};
  });
  picture.linear = std::move(values);
}

}  // namespace tessera
