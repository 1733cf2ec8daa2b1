#include <array>
#include <utility>

#include <tessera/rasterizer/fragments/barycentrics.hpp>
#include <tessera/renderer/inspect/geometry_writer.hpp>
#include <tessera/renderer/inspect/object_names.hpp>
#include <tessera/renderer/pictures/fit_image.hpp>

namespace tessera {
namespace {

/// What the picture's stages have no use for, worked out from the corners of a fragment's triangle.
class MeshCorners {
 public:
  MeshCorners(const SeenFragments& seen, const Object& object) : seen_(seen), object_(object) {}

  /// Of the triangle's plane, on the side that is seen.
  glm::dvec3 face_normal(int i) const {
    const std::array<int, 3> corners = cluster_vertices(seen_.triangle(i));
    const glm::dmat3 linear(object_.instance.transform);
    const auto edge_to = [&](int k) {
      return linear *
             (to_double(object_.clusters->position(corners[k])) - to_double(object_.clusters->position(corners[0])));
    };
    const bool clockwise = (seen_.triangle(i).corners & kClockwise) != 0;
    return unit_or(glm::cross(edge_to(1), edge_to(2)), {0, 0, 1}) * (clockwise ? -1.0 : 1.0);
  }

  /// The vertex attributes hold only the sets that a map reads, so this goes back to the mesh.
  Float2 uv(int i) const {
    const auto& sets = object_.instance.mesh->uv_sets;
    if (sets.empty() || sets[0].empty()) return {0, 0};
    const std::array<int, 3> corners = cluster_vertices(seen_.triangle(i));
    const auto at = [&](int k) { return sets[0][object_.clusters->sources()[corners[k]]]; };
    return Interpolant<Float2>(at(0), at(1), at(2)).at(load<float>(seen_.batch.point.weights, i));
  }

 private:
  std::array<int, 3> cluster_vertices(const BinnedTriangle& triangle) const {
    const TileTriangles& tile = seen_.tile;
    std::array<int, 3> corners{};
    for (int k = 0; k < 3; ++k) {
      int vertex = corner_vertex(triangle.first_vertex, triangle.corners, k);
      if ((triangle.corners & kClipped) != 0) vertex = tile.clip_corners[clip_corner_of(tile, vertex)].source;
      corners[k] = vertex - tile.first_vertices[triangle.draw];
    }
    return corners;
  }

  const SeenFragments& seen_;
  const Object& object_;
};

}  // namespace

GeometryWriter::GeometryWriter(const FrameDriver& driver, const Rect& region, const GeometryRequest& request,
                               GeometryBuffers& buffers)
    : driver_(driver), axes_(request.axes), buffers_(buffers) {
  const auto fit_if = [&](bool wanted, auto& image) {
    fit(image, wanted ? region.width : 0, wanted ? region.height : 0);
  };
  fit_if(request.depth, buffers.depth);
  fit_if(request.normals, buffers.normals);
  fit_if(request.objects, buffers.objects);
  fit_if(request.triangles, buffers.triangles);
  fit_if(request.face_normals, buffers.face_normals);
  fit_if(request.positions, buffers.positions);
  fit_if(request.uvs, buffers.uvs);
}

void GeometryWriter::clear(const Rect& area) {
  fill(buffers_.depth, area, 0.0F);
  fill(buffers_.normals, area, {});
  fill(buffers_.objects, area, -1);
  fill(buffers_.triangles, area, -1);
  fill(buffers_.face_normals, area, {});
  fill(buffers_.positions, area, {});
  fill(buffers_.uvs, area, {});
}

void GeometryWriter::write(const SeenFragments& seen) {
  const Batch& batch = seen.batch;
  const int object = seen.draw().object_number;
  seen.write(buffers_.depth, [&](int i) { return batch.point.depth.at[i]; });
  seen.write(buffers_.objects, [&](int /*i*/) { return object; });
  seen.write(buffers_.triangles, [&](int i) { return seen.triangle(i).triangle; });
  if (axes_ == Axes::world) {
    seen.write(buffers_.normals, [&](int i) { return load<float>(batch.surface.N, i); });
  } else {
    seen.write(buffers_.normals, [&](int i) { return on_axes(to_double(load<float>(batch.surface.N, i))); });
  }
  const glm::dvec3 eye = axes_ == Axes::world ? driver_.view().eye : glm::dvec3(0);
  seen.write(buffers_.positions, [&](int i) { return on_axes(to_double(load<float>(batch.point.position, i)) + eye); });

  const MeshCorners corners(seen, driver_.scene().objects()[object]);
  seen.write(buffers_.uvs, [&](int i) { return corners.uv(i); });
  seen.write(buffers_.face_normals, [&, triangle = kNoTriangle, normal = Float3{}](int i) mutable {
    if (std::exchange(triangle, seen.fragments.triangle[i]) != seen.fragments.triangle[i]) {
      normal = on_axes(corners.face_normal(i));
    }
    return normal;
  });
}

void GeometryWriter::name_objects() {
  const PreparedScene& scene = driver_.scene();
  buffers_.object_nodes.resize(scene.objects().size());
  buffers_.object_names.resize(scene.objects().size());
  for (int object = 0; object < std::ssize(scene.objects()); ++object) {
    buffers_.object_nodes[object] = scene.objects()[object].instance.node;
    name_object(scene, object, buffers_.object_names[object]);
  }
}

Float3 GeometryWriter::on_axes(const glm::dvec3& direction) const {
  if (axes_ == Axes::world) return to_float3(direction);
  const View& view = driver_.view();
  const double up = glm::dot(direction, view.up);
  const double forward = glm::dot(direction, view.forward);
  const double right = glm::dot(direction, view.right);
  return to_float3(axes_ == Axes::opengl_camera ? glm::dvec3(right, up, -forward) : glm::dvec3(right, -up, forward));
}

}  // namespace tessera
