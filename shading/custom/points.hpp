#pragma once

// What a user's `vertex` and `surface` functions are given. Those of `brdf` are in shading/brdf/shader.hpp.

#include <tessera/shading/custom/map_reader.hpp>

namespace tessera::inline TESSERA_ISA {

/// A vertex in the world, after skinning and morphing.
template <Lanes F>
struct VertexPoint {
  // It may change these...
  Vec3<F> position;
  Vec3<F> N;  ///< It does not follow `position` by itself. It is made unit length afterwards.
  // ...and read these.
  Vec2<F> uv;
  float time;  ///< Seconds into the animation.

  bool has(Map map) const { return maps.has(map); }
  /// One of the material's maps at its full size, in linear light. A map of one channel fills all three.
  Vec3<F> texture(Map map, const Vec2<F>& at) const { return maps.read<F>(map, {at, {0.0F, 0.0F}, {0.0F, 0.0F}}); }

  MapReader maps;  ///< Internal.
};

/// The material at one point, after its maps.
template <Lanes F>
struct SurfacePoint {
  // It may read these...
  Vec3<F> position;  ///< In the world.
  Vec3<F> V;
  Vec2<F> uv;  ///< The set that the material's first map uses, or else the mesh's first.
  // ...change these...
  Vec3<F> N;  ///< It is made unit length afterwards.
  Vec3<F> base_color;
  F opacity;  ///< It matters where the material is blended.
  F metallic, roughness, occlusion;
  Vec3<F> emission;
  // ...and read these.
  Vec2<F> uv_ddx, uv_ddy;  ///< How `uv` changes to the next pixel on the right, and to the next one below.
  float time;              ///< Seconds into the animation.

  bool has(Map map) const { return maps.has(map); }
  /// One of the material's maps, filtered, in linear light. A map of one channel fills all three.
  Vec3<F> texture(Map map, const Vec2<F>& at) const { return texture(map, at, uv_ddx, uv_ddy); }
  /// The same where `at` changes at another rate than `uv`. The slopes choose the mip level.
  Vec3<F> texture(Map map, const Vec2<F>& at, const Vec2<F>& ddx, const Vec2<F>& ddy) const {
    return maps.read<F>(map, {at, ddx, ddy});
  }

  MapReader maps;  ///< Internal.
};

}  // namespace tessera::inline TESSERA_ISA
