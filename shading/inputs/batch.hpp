#pragma once

#include <tessera/core/lanes/columns.hpp>
#include <tessera/shading/inputs/material_constants.hpp>

namespace tessera {

/// Texture coordinates, and their change per pixel.
template <class T>
struct UvPoint {
  Vec2<T> uv, ddx, ddy;
};

/// What the geometry tells of a point. Positions count from the eye.
struct PointColumns {
  Vec3<Column> position;
  Vec3<Column> view;    ///< Unit length, towards the eye.
  Vec3<Column> normal;  ///< As interpolated, so shorter than 1.
  Vec4<Column> tangent;
  Column normal_change;  ///< |dN/dx|^2 + |dN/dy|^2.
  Column side;           ///< 1 on a front face and -1 on a back face.
  Vec4<Column> color;
  UvPoint<Column> uv[kUvSlots];
  /// For the geometry buffers: the distance along the camera's axis, and the shares of corners 1 and 2.
  Column depth;
  Vec2<Column> weights;
};

/// The G-buffer: all that lighting needs to know of a point.
template <class T>
struct Surface {
  Vec3<T> N;
  T NoV;        ///< Clamped here, once, for every term.
  T roughness;  ///< As artists give it, and widened against aliasing.
  T alpha;      ///< The width of the microfacet distribution: roughness squared, and never quite 0.
  Vec3<T> base_color;
  T opacity;
  T occlusion;
  T diffuse_weight;  ///< 0 for a metal.
  Vec3<T> f0;
  T f90;
  T dielectric_f0, dielectric_f90;  ///< Of the layer above the diffuse colour.
  /// Only in an anisotropic material: the direction in which highlights stretch, and by how much.
  Vec3<T> grain;
  T anisotropy;
};

/// What a BRDF returns for one direction, or gathers from many. Diffuse light is yet to be times the base colour.
template <class T>
struct Reflection {
  Vec3<T> diffuse, specular;
};

/// The share of light from all around that a surface sends to the eye.
template <class T>
struct Albedo {
  Vec3<T> diffuse;
  Vec3<T> specular;   ///< After one bounce, from near the mirror direction.
  Vec3<T> scattered;  ///< After several bounces between microfacets, from everywhere.
};

/// The factors of the energy-conserving lobes that depend on the view alone.
template <class T>
struct EnergyTerms {
  Vec3<T> scattered;
  T diffuse;
  T dielectric_scattered;
};

/// Clearcoat and sheen, which lie on top of the BRDF.
struct LayerColumns {
  Vec3<Column> coat_normal;
  Column coat, coat_roughness;
  Vec3<Column> coat_light;
  Vec3<Column> sheen_color;
  Column sheen_roughness;
  Vec3<Column> sheen_light;
};

/// The mesh that a batch lies on.
struct ObjectConstants {
  bool has_colors;
  Vec3<Float3> normal_to_world;  ///< Rows, for normal maps in object space.
  float scale;                   ///< Scene units per unit of the mesh.
};

/// Points of one material on their way through shading. Each stage fills some columns from those before them.
struct Batch {
  int count;  ///< A multiple of the lane count.
  ObjectConstants object;
  PointColumns point;
  Column channels[kMapChannels];
  Surface<Column> surface;
  Vec4<Column> table;  ///< Entries of the albedo table: first for the eye, then for the current light.
  Albedo<Column> albedo;
  EnergyTerms<Column> energy;
  /// Of the current light: the direction towards it, and the irradiance of a surface that faces it.
  Vec3<Column> to_light, irradiance;
  Reflection<Column> reflected;
  LayerColumns layers;
  Vec3<Column> radiance;
  Vec3<Column> traced;  ///< The radiance that paths have found.
};

inline namespace TESSERA_ISA {

/// What a caller leaves unused is never loaded.
template <Lanes F>
Surface<F> load(const Surface<Column>& s, int i) {
  return {load<F>(s.N, i),          load<F>(s.NoV, i),       load<F>(s.roughness, i),     load<F>(s.alpha, i),
          load<F>(s.base_color, i), load<F>(s.opacity, i),   load<F>(s.occlusion, i),     load<F>(s.diffuse_weight, i),
          load<F>(s.f0, i),         load<F>(s.f90, i),       load<F>(s.dielectric_f0, i), load<F>(s.dielectric_f90, i),
          load<F>(s.grain, i),      load<F>(s.anisotropy, i)};
}

template <Lanes F>
UvPoint<F> load(const UvPoint<Column>& point, int i) {
  return {load<F>(point.uv, i), load<F>(point.ddx, i), load<F>(point.ddy, i)};
}

template <Lanes F>
Vec3<F> map_texel(const Batch& batch, Map map, int i) {
  const Column* channel = batch.channels + first_channel(map);
  return {load<F>(channel[0], i), load<F>(channel[1], i), load<F>(channel[2], i)};
}

/// A material's number, times its map if it has one.
template <Lanes F>
F mapped(const Batch& batch, const MaterialConstants& material, Map map, int i, float factor) {
  return has_map(material, map) ? load<F>(batch.channels[first_channel(map)], i) * factor : F(factor);
}
template <Lanes F>
Vec3<F> mapped(const Batch& batch, const MaterialConstants& material, Map map, int i, const Float3& factor) {
  return has_map(material, map) ? map_texel<F>(batch, map, i) * broadcast<F>(factor) : broadcast<F>(factor);
}

}  // namespace TESSERA_ISA
}  // namespace tessera
