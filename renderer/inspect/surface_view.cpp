#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include <tessera/renderer/inspect/surface_pass.hpp>
#include <tessera/renderer/inspect/surface_view.hpp>
#include <tessera/renderer/inspect/triangle_trace.hpp>
#include <tessera/renderer/inspect/view_table.hpp>
#include <tessera/shading/surface/surface.hpp>

namespace tessera {
namespace {

Float4 as_pixel(float number) { return {number, number, number, 1}; }
Float4 as_pixel(int number) { return as_pixel(to_float(number)); }
Float4 as_pixel(const Float3& vector) { return with_w(vector, 1.0F); }
Float4 as_pixel(const Float4& pixel) { return pixel; }

using WriteValues = void (*)(const SeenFragments& seen, FloatImage& values);

template <class Value>
constexpr WriteValues writing(Value /*value*/) {
  return [](const SeenFragments& seen, FloatImage& values) {
    seen.write(values, [&](int i) { return as_pixel(Value()(seen, i)); });
  };
}

template <auto kColumn>
constexpr WriteValues kFromPoint = writing([](const SeenFragments& seen, int i) {
  return load<float>(seen.batch.point.*kColumn, i);
});
template <auto kColumn>
constexpr WriteValues kFromSurface = writing([](const SeenFragments& seen, int i) {
  return load<float>(seen.batch.surface.*kColumn, i);
});

WriteValues find_writer(std::string_view view) {
  using Seen = const SeenFragments&;
  static const std::pair<std::string_view, WriteValues> kWriters[] = {
      {"object-number", writing([](Seen seen, int /*i*/) { return seen.draw().object_number; })},
      {"triangle-number", writing([](Seen seen, int i) { return seen.triangle(i).triangle; })},
      {"weights", writing([](Seen seen, int i) {
         const Float2 weights = load<float>(seen.batch.point.weights, i);
         return Float3{1.0F - weights.x - weights.y, weights.x, weights.y};
       })},
      {"to-eye", kFromPoint<&PointColumns::view>},
      {"depth", kFromPoint<&PointColumns::depth>},
      {"position-from-eye", kFromPoint<&PointColumns::position>},
      {"interpolated-normal", kFromPoint<&PointColumns::normal>},
      {"normal-length", writing([](Seen seen, int i) { return length(load<float>(seen.batch.point.normal, i)); })},
      {"side", kFromPoint<&PointColumns::side>},
      {"uv", writing([](Seen seen, int i) {
         if (seen.draw().attributes.uv_slots == 0) return Float4{};
         const Float2 uv = load<float>(seen.batch.point.uv[0].uv, i);
         return Float4{uv.x, uv.y, 0, 1};
       })},
      {"base-color", kFromSurface<&Surface<Column>::base_color>},
      {"opacity", kFromSurface<&Surface<Column>::opacity>},
      {"normal", kFromSurface<&Surface<Column>::N>},
      {"n-dot-v", kFromSurface<&Surface<Column>::NoV>},
      {"roughness",
       writing([](Seen seen, int i) { return roughness_at<float>(seen.batch, seen.draw().context->material, i); })},
      {"alpha", kFromSurface<&Surface<Column>::alpha>},
      {"metallic", writing([](Seen seen, int i) {
         const MaterialConstants& material = seen.draw().context->material;
         return saturate(mapped<float>(seen.batch, material, Map::metallic, i, material.metallic));
       })},
      {"f0", kFromSurface<&Surface<Column>::f0>},
      {"occlusion", kFromSurface<&Surface<Column>::occlusion>},
  };
  for (const auto& [name, writer] : kWriters) {
    if (name == view) return writer;
  }
  return nullptr;
}

/// `write_values(seen, values)` gives the pixels that see something their value.
template <class Write>
class ValueWriter final : public SurfaceWriter {
 public:
  ValueWriter(FloatImage& values, Write write_values) : values_(values), write_values_(write_values) {}

  void clear(const Rect& area) override { fill(values_, area, {}); }
  void write(const SeenFragments& seen) override { write_values_(seen, values_); }

 private:
  FloatImage& values_;
  Write write_values_;
};

/// One of a triangle's values, which only for an edge differs from pixel to pixel.
class TriangleValue {
 public:
  TriangleValue() = default;
  TriangleValue(const TriangleTrace& trace, const NumberedName& name) {
    if (name.pattern == "edge-K") {
      for (const TriangleTrace::Side& side : trace.sides()) {
        if (side.opposite == name.k && !edge_) edge_ = side.edge;
      }
      return;
    }
    trace.tell([&](std::string_view pattern, int k, std::initializer_list<double> numbers) {
      if (pattern == name.pattern && k == name.k) constant_ = view_pixel(numbers);
    });
  }

  Float4 at(const Vec2<int>& point) const { return edge_ ? as_pixel(static_cast<float>(edge_->at(point))) : constant_; }

 private:
  std::optional<Edge<std::int64_t>> edge_;
  Float4 constant_{};
};

}  // namespace

bool read_surface_values(FrameDriver& driver, const Settings& settings, FloatImage& values) {
  const WriteValues write_values = find_writer(settings.view);
  const bool with_material = part_of(settings.view) == Part::surface;
  // A surface function overwrites the values that a view shows.
  if (write_values == nullptr || (with_material && has_any_shader(settings))) return false;
  ValueWriter writer(values, write_values);
  draw_surfaces(driver, settings, with_material, writer);
  return true;
}

void read_triangle_values(FrameDriver& driver, const Settings& settings, FloatImage& values) {
  const NumberedName name = split_numbered(settings.view);
  ValueWriter writer(values, [&](const SeenFragments& seen, FloatImage& image) {
    if (name.pattern == "screen-depth") {
      return seen.write(image, [&](int i) { return as_pixel(seen.visibility.depth[0].at[seen.fragments.slot[i]]); });
    }
    const Draw& draw = driver.draw_list().draws()[seen.fragments.draw];
    int triangle = kNoTriangle;
    TriangleValue value;
    seen.write(image, [&](int i) {
      if (std::exchange(triangle, seen.triangle(i).triangle) != seen.triangle(i).triangle) {
        value = TriangleValue(TriangleTrace(draw, triangle, driver.view()), name);
      }
      return value.at(seen.centre(i));
    });
  });
  draw_surfaces(driver, settings, false, writer);
}

}  // namespace tessera
