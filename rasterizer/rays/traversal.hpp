#pragma once

// Tuning: takes one ray down a RayTree, nearest box first, and skips all that lies beyond its nearest hit so far.

#include <tessera/rasterizer/rays/intersection.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
class Traversal {
 public:
  Traversal(const RayTree& tree, Ray& ray) : tree_(tree), ray_(ray) {
    const float origin[] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const float direction[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    for (int axis = 0; axis < 3; ++axis) {
      origin_[axis] = origin[axis];
      inverse_[axis] = 1 / times_sign(max(abs(direction[axis]), 1e-20F), direction[axis]);
      first_side_[axis] = to_bits(direction[axis]) < 0 ? 1 : 0;
    }
    const int flat = abs(direction[0]) > abs(direction[1]) ? 0 : 1;
    const int z = abs(direction[flat]) > abs(direction[2]) ? flat : 2;
    axes_ = {z == 2 ? 0 : z + 1, z == 0 ? 2 : z - 1, z};
    shear_ = {direction[axes_.x] * inverse_[z], direction[axes_.y] * inverse_[z]};
  }

  void run() {
    Waiting stack[RayTree::kMostDepth * RayTree::kWidth];
    int height = 0;
    for (std::int32_t next = 0;;) {
      if (next >= 0) {
        if (descend(tree_.nodes[next], stack, height, next)) continue;
      } else if (visit_leaf(~next)) {
        return;
      }
      do {
        if (height == 0) return;
      } while (stack[--height].distance > ray_.distance);
      next = stack[height].child;
    }
  }

 private:
  struct Waiting {
    float distance;
    std::int32_t child;
  };

  /// Finds the nearest child that the ray enters, if there is one, and stacks the others from far to near.
  bool descend(const RayTree::Node& node, Waiting* stack, int& height, std::int32_t& nearest_child) const {
    alignas(64) float distances[RayTree::kWidth];
    std::uint32_t entered = 0;
#pragma GCC unroll 4
    for (int i = 0; i < RayTree::kWidth; i += kLanes<F>) {
      const auto to_side = [&](int axis, int which) {
        return (load<F>(node.sides[axis][first_side_[axis] ^ which] + i) - origin_[axis]) * inverse_[axis];
      };
      F distance;
      entered |= lane_bits(enters_box<F>({to_side(0, 0), to_side(1, 0), to_side(2, 0)},
                                         {to_side(0, 1), to_side(1, 1), to_side(2, 1)}, ray_.distance, distance))
                 << i;
      store(distances + i, distance);
    }
    if (entered == 0) return false;

    const auto child = [&](int lane) { return Waiting{distances[lane], node.children[lane]}; };
    Waiting nearest = child(pop_lane(entered));
    // Any solid triangle ends a shadow ray, and the node's own order finds one sooner than the nearest first would.
    while (ray_.is_shadow && entered != 0) {
      stack[height++] = nearest;
      nearest = child(pop_lane(entered));
    }
    for (const int bottom = height; entered != 0;) {
      const Waiting other = child(pop_lane(entered));
      const bool is_nearer = other.distance < nearest.distance;
      const Waiting waiting = is_nearer ? nearest : other;
      nearest = is_nearer ? other : nearest;
      int place = height++;
      for (; place > bottom && stack[place - 1].distance < waiting.distance; --place) stack[place] = stack[place - 1];
      stack[place] = waiting;
    }
    nearest_child = nearest.child;
    return true;
  }

  /// Returns whether the search is over.
  bool visit_leaf(std::int32_t leaf) {
    const int count = (leaf & (RayTree::kWidth - 1)) + 1;
    const int pitch = (count + 3) & ~3;
    const std::int32_t* words = tree_.leaves + std::int64_t{leaf / RayTree::kWidth} * 8;
    for (int i = 0; i < count; i += kLanes<F>) {
      const auto corner = [&](int k) {
        const auto along = [&](int axis) {
          return from_bits(load<F>(words + (3 * k + axis) * pitch + i)) - origin_[axis];
        };
        const F z = along(axes_.z);
        return Vec3<F>{along(axes_.x) - z * shear_.x, along(axes_.y) - z * shear_.y, z};
      };
      const Vec3<F> a = corner(0);
      const Vec3<F> b = corner(1);
      const Vec3<F> c = corner(2);
      const TriangleHit<F> hit = pierce<F>({a.x, a.y}, {b.x, b.y}, {c.x, c.y});
      std::uint32_t lanes = (lane_bits(hit.is_inside) & ((1U << (count - i)) - 1));
      if (lanes == 0) continue;
      const F distance = distance_to(hit, {a.z, b.z, c.z}) * inverse_[axes_.z];
      lanes &= lane_bits(distance >= ray_.hole_distance && distance <= ray_.distance);
      if (lanes != 0 && keep_nearest(lanes, words + 9 * pitch + i, distance, hit.areas)) return true;
    }
    return false;
  }

  bool keep_nearest(std::uint32_t lanes, const std::int32_t* labels, F distance, const Vec3<F>& areas) {
    const F per_total = 1.0F / (areas.x + areas.y + areas.z);
    const LaneArray<F> distances(to_bits(distance));
    const LaneArray<F> second(to_bits(areas.y * per_total));
    const LaneArray<F> third(to_bits(areas.z * per_total));
    while (lanes != 0) {
      const int lane = pop_lane(lanes);
      const std::int32_t triangle = labels[lane] >> 2;
      const auto obstacle = static_cast<Obstacle>(labels[lane] & 3);
      const float at = from_bits(distances.lane[lane]);
      if (triangle == ray_.source || (obstacle == Obstacle::glass && ray_.passes_glass)) continue;
      if (at == ray_.hole_distance && triangle <= ray_.hole) continue;
      if (at > ray_.distance || (at == ray_.distance && triangle > ray_.triangle)) continue;
      ray_.distance = at;
      ray_.triangle = triangle;
      ray_.obstacle = obstacle;
      ray_.weights = {from_bits(second.lane[lane]), from_bits(third.lane[lane])};
      if (ray_.is_shadow && obstacle == Obstacle::solid) return true;
    }
    return false;
  }

  const RayTree& tree_;
  Ray& ray_;
  float origin_[3], inverse_[3];
  int first_side_[3];
  Vec3<int> axes_;  ///< z is the one along which the ray runs most.
  Float2 shear_;
};

template <Lanes F>
TESSERA_STAGE void cast_ray(const RayTree& tree, Ray& ray) {
  Traversal<F>(tree, ray).run();
}

}  // namespace tessera::inline TESSERA_ISA
