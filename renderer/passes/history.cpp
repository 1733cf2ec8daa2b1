#include <algorithm>
#include <cmath>
#include <limits>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/passes/history.hpp>

namespace tessera {
namespace {

/// The share of a frame in the picture, once there are ten.
constexpr float kLeastNewShare = 0.1F;

/// Where a view shows what lies this way from its eye, in pixels. Far outside the picture if that is behind it.
glm::dvec2 place_in(const View& view, const glm::dvec3& offset) {
  const double depth = view.projection == Projection::perspective ? glm::dot(offset, view.forward) : 1;
  if (depth <= 0) return glm::dvec2(-1e9);
  const glm::dvec2 at =
      (glm::dvec2(glm::dot(offset, view.right), glm::dot(offset, view.up)) / depth - view.centre) / view.half_extent;
  return {(1 + at.x) * view.size.x / 2, (1 - at.y) * view.size.y / 2};
}

glm::dvec3 position_on(const Instance& instance, const PixelSource& source) {
  const Mesh& mesh = *instance.mesh;
  const auto corner = [&](int k) { return to_double(mesh.positions[mesh.indices[3L * source.triangle + k]]); };
  const glm::dvec2 weights(source.weights.x, source.weights.y);
  return transformed(instance.transform,
                     corner(0) + (corner(1) - corner(0)) * weights.x + (corner(2) - corner(0)) * weights.y);
}

/// Catmull-Rom. Read bilinearly in frame after frame, the picture would blur more and more.
Float4 read_between_pixels(const FloatImage& image, const glm::dvec2& place) {
  const glm::dvec2 corner = glm::floor(place - 0.5);
  const auto weight = [](double offset) {
    const double x = std::abs(offset);
    return static_cast<float>(x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((2.5 - 0.5 * x) * x - 4) * x + 2);
  };
  Float4 sum{};
  for (int y = static_cast<int>(corner.y) - 1; y <= static_cast<int>(corner.y) + 2; ++y) {
    for (int x = static_cast<int>(corner.x) - 1; x <= static_cast<int>(corner.x) + 2; ++x) {
      sum = sum + image.at(std::clamp(x, 0, image.width - 1), std::clamp(y, 0, image.height - 1)) *
                      (weight(x + 0.5 - place.x) * weight(y + 0.5 - place.y));
    }
  }
  return sum;
}

template <class Choose>
Float4 each_pair(const Float4& a, const Float4& b, Choose choose) {
  return {choose(a.x, b.x), choose(a.y, b.y), choose(a.z, b.z), choose(a.w, b.w)};
}
Float4 lower_of(const Float4& a, const Float4& b) {
  return each_pair(a, b, [](float x, float y) { return min(x, y); });
}
Float4 higher_of(const Float4& a, const Float4& b) {
  return each_pair(a, b, [](float x, float y) { return max(x, y); });
}

template <class Visit>
void for_each_neighbour(Vec2<int> pixel, Vec2<int> size, Visit visit) {
  for (int y = std::max(pixel.y - 1, 0); y <= std::min(pixel.y + 1, size.y - 1); ++y) {
    for (int x = std::max(pixel.x - 1, 0); x <= std::min(pixel.x + 1, size.x - 1); ++x) visit(x, y);
  }
}

/// An old colour that none of the nine nearest pixels comes close to is of something that has gone: a ghost.
Float4 clamped_to_neighbours(const Float4& old, const FloatPyramid& current, Vec2<int> pixel) {
  Float4 low = current.at(0, pixel.x, pixel.y);
  Float4 high = low;
  for_each_neighbour(pixel, current.size(0), [&](int x, int y) {
    low = lower_of(low, current.at(0, x, y));
    high = higher_of(high, current.at(0, x, y));
  });
  return lower_of(higher_of(old, low), high);
}

}  // namespace

/// The plastic number does for a square what the golden ratio does for a line.
glm::dvec2 temporal_jitter(int frame) {
  return glm::fract(glm::dvec2(0.7548776662466927, 0.5698402909980532) * (1.0 * frame) + 0.5) - 0.5;
}

void SourceReader::read(const Fragments& fragments, const Batch& batch) {
  for (int i = 0; i < fragments.count; ++i) {
    if ((fragments.samples[i] & 1) == 0) continue;
    const Vec2<int> pixel = pixel_of(fragments.slot[i]);
    sources_.at(tile_.origin.x + pixel.x, tile_.origin.y + pixel.y) = {frame_.draws[fragments.draw].object_number,
                                                                       tile_.triangles[fragments.triangle[i]].triangle,
                                                                       load<float>(batch.point.weights, i)};
  }
}

bool History::turn_to(const Settings& settings, int edits) {
  Settings first = settings;
  first.sequence.frame = 0;
  first.region.reset();
  if (first != first_frame_ || edits != edits_) previous_.frame = latest_.frame = std::nullopt;
  first_frame_ = std::move(first);
  edits_ = edits;
  const int before = settings.sequence.frame - 1;
  if (latest_.frame == before) std::swap(previous_, latest_);
  return before < 0 || previous_.frame == before;
}

History::Motion History::motion_of(const PixelSource& source, Vec2<int> pixel) const {
  const View& now = latest_.view;
  const View& then = previous_.view;
  if (source.object < 0) {
    if (now.projection != Projection::perspective) return {{0, 0}, std::numeric_limits<double>::infinity()};
    const glm::dvec2 at = now.centre + now.half_extent * glm::dvec2((2 * pixel.x + 1.0) / now.size.x - 1,
                                                                    1 - (2 * pixel.y + 1.0) / now.size.y);
    const glm::dvec3 direction = now.forward + now.right * at.x + now.up * at.y;
    return {place_in(then, direction) - place_in(now, direction), std::numeric_limits<double>::infinity()};
  }
  const Instance& instance = latest_.instances[source.object];
  const glm::dvec3 position = position_on(instance, source);
  // An animation may show and hide nodes, and then the numbers no longer match.
  const Instance* was = source.object < std::ssize(previous_.instances) ? &previous_.instances[source.object] : nullptr;
  const bool is_same =
      was != nullptr && was->node == instance.node && was->mesh->indices.size() == instance.mesh->indices.size();
  const glm::dvec3 earlier = is_same ? position_on(*was, source) : position;
  return {place_in(then, earlier - then.eye) - place_in(now, position - now.eye),
          glm::dot(position - now.eye, now.forward)};
}

void History::add(const FloatPyramid& current, const Image<PixelSource>& sources, const PreparedScene& scene,
                  const View& view, const SequenceSettings& sequence) {
  const Vec2<int> size = view.size;
  latest_ = {std::nullopt, FloatImage(size.x, size.y), view, {}};
  for (const Object& object : scene.objects()) latest_.instances.push_back(object.instance);
  share_ = 1 - std::max(1 / to_float(sequence.frame + 1), kLeastNewShare);
  reprojected_ = FloatPyramid(std::vector{size});

  Image<Motion> motions(size.x, size.y);
  parallel_for(share_ > 0 && sequence.taa_reprojection ? size.y : 0, [&](int y) {
    for (int x = 0; x < size.x; ++x) motions.at(x, y) = motion_of(sources.at(x, y), {x, y});
  });
  parallel_for(size.y, [&](int y) {
    for (int x = 0; x < size.x; ++x) {
      // An edge belongs to the nearer surface, and so do the pixels that it blends.
      Motion motion = motions.at(x, y);
      for_each_neighbour({x, y}, size, [&](int column, int row) {
        if (motions.at(column, row).distance < motion.distance) motion = motions.at(column, row);
      });
      const glm::dvec2 place = glm::dvec2(x + 0.5, y + 0.5) + motion.back;
      const bool was_seen = share_ > 0 && place.x >= 0 && place.y >= 0 && place.x <= size.x && place.y <= size.y;
      Float4 old = was_seen ? higher_of(read_between_pixels(previous_.light, place), {}) : current.at(0, x, y);
      if (sequence.taa_clamp) old = clamped_to_neighbours(old, current, {x, y});
      reprojected_.at(0, x, y) = old;
      latest_.light.at(x, y) = lerp(current.at(0, x, y), old, share_);
    }
  });
  reprojected_.fill_border(0, FloatPyramid::Border::clamp);
  latest_.frame = sequence.frame;
}

}  // namespace tessera
