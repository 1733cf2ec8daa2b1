#pragma once

#include <tessera/shading/inputs/batch.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
UvPoint<F> transform_uv(const UvPoint<F>& point, const TextureGroup& group) {
  if (!group.transformed) return point;
  const float* u = group.transform.u_row;
  const float* v = group.transform.v_row;
  const auto linear = [&](const Vec2<F>& p) { return Vec2<F>{p.x * u[0] + p.y * u[1], p.x * v[0] + p.y * v[1]}; };
  return {linear(point.uv) + Vec2<F>{u[2], v[2]}, linear(point.ddx), linear(point.ddy)};
}

/// Brings a coordinate into [0, 1].
template <Lanes F>
F wrap(F u, Wrap mode) {
  if (mode == Wrap::repeat) u = u - floor(u);
  if (mode == Wrap::mirror) u = abs(u - 2.0F * floor(u * 0.5F + 0.5F));
  return saturate(u);
}

}  // namespace tessera::inline TESSERA_ISA
