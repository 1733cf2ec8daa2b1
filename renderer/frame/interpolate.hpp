#pragma once

#include <tessera/rasterizer/barycentrics.hpp>
#include <tessera/renderer/frame/frame.hpp>

namespace tessera::inline TESSERA_ISA {

/// The tile's pixels at these slots, in the picture.
template <Lanes F>
Vec2<Int<F>> picture_pixel(const TileTriangles& tile, Int<F> slot) {
  const Vec2<Int<F>> local = pixel_of(slot);
  return {local.x + tile.origin.x, local.y + tile.origin.y};
}

/// In perspective, the ray through a place in a pixel, at one unit of depth. Else, where the ray starts.
template <Lanes F>
Vec3<F> ray_through(const Rays& rays, const Vec2<Int<F>>& pixel, const Vec2<F>& subpixel) {
  const F x = (to_float(pixel.x) - rays.centre.x) + subpixel.x * (1.0F / kSubpixels);
  const F y = (to_float(pixel.y) - rays.centre.y) + subpixel.y * (1.0F / kSubpixels);
  return broadcast<F>(rays.through_centre) + (broadcast<F>(rays.per_pixel_x) * x + broadcast<F>(rays.per_pixel_y) * y);
}

/// Which of a point's values the later stages will read.
struct Needs {
  bool geometry;  ///< The normal, the tangent and the direction to the eye.
  bool position;
  bool normal_change;
  bool light_records;
};

/// Interpolates one register of fragments. `Index` says whether they all show the same triangle.
template <Lanes F, class Index, Probe P>
class Interpolator {
 public:
  using Integer = typename Index::Integer;

  Interpolator(const Frame& frame, const TileTriangles& tile, const DrawConstants& draw, const Fragments& fragments,
               int i, P probe)
      : frame_(frame), draw_(draw), i_(i), probe_(probe) {
    Integer first_vertex;
    Integer corners;
    if constexpr (std::is_same_v<Index, SharedIndex<F>>) {
      const BinnedTriangle& binned = tile.triangles[fragments.triangle[i]];
      first_vertex = binned.first_vertex;
      corners = binned.corners;
      triangle_ = binned.triangle;
    } else {
      const Vec4<Int<F>> binned = load_records<F>(tile.triangles, fragments.triangle + i);
      first_vertex = binned.x;
      corners = binned.y;
      triangle_ = binned.w;
    }
    Projected<F> projected[3];
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) {
      vertices_[k] = corner_vertex(first_vertex, corners, k);
      projected[k] = from_record<F>(Index(vertices_[k]).load(tile.vertices));
    }
    clockwise_ = corners & kClockwise;
    pixel_ = picture_pixel<F>(tile, load<F>(fragments.slot + i));
    subpixel_ = shading_offset<F>(load<F>(fragments.samples + i), tile.samples);
    point_ = find_barycentrics(projected, Int<F>(clockwise_) > 0, pixel_, subpixel_, frame.perspective_correct, probe);
    if (any((corners & kClipped) > 0)) undo_clipping<F, Index>(tile, corners, point_, vertices_);

    probe.note("object-number", draw.object_number);
    probe.note("triangle-number", triangle_);
    probe.note("samples", fragments.samples[i]);
    probe.note("shading-point", Vec2<F>{to_float(pixel_.x), to_float(pixel_.y)} + subpixel_ * (1.0F / kSubpixels));
    probe.note("weights", Vec3<F>{1.0F - point_.at.x - point_.at.y, point_.at.x, point_.at.y});
    probe.note("weights-ddx", Vec3<F>{-point_.ddx.x - point_.ddx.y, point_.ddx.x, point_.ddx.y});
    probe.note("weights-ddy", Vec3<F>{-point_.ddy.x - point_.ddy.y, point_.ddy.x, point_.ddy.y});
  }

  void fill(Batch& batch, const Needs needs) const {
    const VertexAttributes& attributes = draw_.attributes;
    const auto records_of = [&](int k) { return Index((vertices_[k] - draw_.first_vertex) * attributes.stride); };
    const Index corner[] = {records_of(0), records_of(1), records_of(2)};
    const auto attribute = [&](int at) { return interpolant(corner, attributes.records + at); };

    if (needs.geometry) {
      fill_view(batch.point, needs.position);
      fill_normal(batch.point, attribute(0), needs.normal_change);
      if (attributes.tangent_at != 0) store(batch.point.tangent, i_, attribute(attributes.tangent_at).at(point_.at));
    }
    const int uv_slots = draw_.context->material.uv_slot_count;
    for (int slot = 0; slot < uv_slots; slot += 2) {
      fill_uvs(batch.point.uv + slot, attribute(attributes.uv_at + slot / 2), slot + 1 < uv_slots);
    }
    if (attributes.color_at != 0) {
      const Vec4<F> color = attribute(attributes.color_at).at(point_.at);
      probe_.note("vertex-color", color);
      store(batch.point.color, i_, color);
    }
    if (needs.light_records) fill_light(batch.reflected);
  }

 private:
  static Interpolant<Vec4<F>> interpolant(const Index (&corner)[3], const Float4* records) {
    return {from_bits<F>(corner[0].load(records)), from_bits<F>(corner[1].load(records)),
            from_bits<F>(corner[2].load(records))};
  }

  auto is_back() const { return clockwise_ == (draw_.mirrored ? 0 : kClockwise); }

  /// The position is not interpolated: it is the pixel's ray, at the fragment's depth.
  void fill_view(PointColumns& out, bool with_position) const {
    const Rays& rays = frame_.rays;
    const Vec3<F> ray = ray_through(rays, pixel_, subpixel_);
    const Vec3<F> V = rays.perspective ? ray * (-1.0F / length(ray)) : -broadcast<F>(rays.forward);
    probe_.note("to-eye", V);
    store(out.view, i_, V);
    if (!with_position) return;
    const F depth = rays.perspective ? point_.w * rays.near : lerp<F>(rays.far, rays.near, point_.depth);
    const Vec3<F> position = rays.perspective ? ray * depth : ray + broadcast<F>(rays.forward) * depth;
    probe_.note("depth", depth);
    probe_.note("position-from-eye", position);
    store(out.position, i_, position);
  }

  void fill_normal(PointColumns& out, const Interpolant<Vec4<F>>& normals, bool with_change) const {
    const Vec3<F> normal = xyz(normals.at(point_.at));
    const F side = select(is_back(), -1.0F, 1.0F);
    probe_.note("interpolated-normal", normal);
    probe_.note("normal-length", length(normal));
    probe_.note("side", side);
    store(out.normal, i_, normal);
    store(out.side, i_, side);
    if (with_change) {
      store(out.normal_change, i_,
            length_squared(xyz(normals.change(point_.ddx))) + length_squared(xyz(normals.change(point_.ddy))));
    }
  }

  void fill_uvs(UvPoint<Column>* out, const Interpolant<Vec4<F>>& uvs, bool both) const {
    const auto fill_slot = [&](UvPoint<Column>& slot, auto half) {
      const UvPoint<F> point = {half(uvs.at(point_.at)), half(uvs.change(point_.ddx)), half(uvs.change(point_.ddy))};
      if (&slot == out) {
        probe_.note("uv", point.uv);
        probe_.note("uv-ddx", point.ddx);
        probe_.note("uv-ddy", point.ddy);
      }
      store(slot.uv, i_, point.uv);
      store(slot.ddx, i_, point.ddx);
      store(slot.ddy, i_, point.ddy);
    };
    fill_slot(out[0], [](const Vec4<F>& v) { return Vec2<F>{v.x, v.y}; });
    if (both) fill_slot(out[1], [](const Vec4<F>& v) { return Vec2<F>{v.z, v.w}; });
  }

  /// Flat shading copies its triangle's light, and Gouraud shading interpolates that of the corners.
  void fill_light(Reflection<Column>& out) const {
    const Integer side = select(is_back(), Integer(draw_.back_light_records), Integer(0));
    const auto fill_both = [&](auto read) {
      store(out.diffuse, i_, xyz(read(draw_.light_records)));
      store(out.specular, i_, xyz(read(draw_.light_records + 1)));
    };
    if (frame_.shading == ShadingRate::flat) {
      const Index face(side + (triangle_ << 1));
      fill_both([&](const Float4* records) { return from_bits<F>(face.load(records)); });
    } else {
      const auto records_of = [&](int k) { return Index(side + ((vertices_[k] - draw_.first_vertex) << 1)); };
      const Index corner[] = {records_of(0), records_of(1), records_of(2)};
      fill_both([&](const Float4* records) { return interpolant(corner, records).at(point_.at); });
    }
    probe_.note("diffuse-light", load<F>(out.diffuse, i_));
    probe_.note("specular-light", load<F>(out.specular, i_));
  }

  const Frame& frame_;
  const DrawConstants& draw_;
  int i_;
  P probe_;
  Integer triangle_, clockwise_, vertices_[3];
  Vec2<Int<F>> pixel_;
  Vec2<F> subpixel_;
  Barycentrics<F> point_;
};

/// From the vertices of each fragment's triangle to `Batch::point`, corrected for perspective.
template <Lanes F, Probe P>
TESSERA_STAGE void interpolate(const Frame& frame, const TileTriangles& tile, const Fragments& fragments,
                               const Needs needs, Batch& batch, P probe) {
  const DrawConstants& draw = frame.draws[fragments.draw];
  batch.count = fragments.count;
  batch.object = draw.object;
  for (int i = 0; i < fragments.count; i += kLanes<F>) {
    if (all(load<F>(fragments.triangle + i) == fragments.triangle[i])) {
      Interpolator<F, SharedIndex<F>, P>(frame, tile, draw, fragments, i, probe).fill(batch, needs);
    } else if constexpr (kLanes<F> > 1) {
      Interpolator<F, LaneIndex<F>, P>(frame, tile, draw, fragments, i, probe).fill(batch, needs);
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
