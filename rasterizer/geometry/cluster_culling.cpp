#include <glm/matrix.hpp>

#include <tessera/rasterizer/geometry/cluster_culling.hpp>

namespace tessera {

ClusterCuller::ClusterCuller(const View& view, const Draw& draw) {
  const glm::dmat4 row = glm::transpose(view.clip_from_object(draw.world_from_object));
  planes_ = {row[3] + row[0], row[3] - row[0], row[3] + row[1], row[3] - row[1], row[3] - row[2]};
  for (glm::dvec4& plane : planes_) plane /= std::max(glm::length(glm::dvec3(plane)), 1e-300);

  if (draw.faces == Faces::front && glm::determinant(glm::dmat3(draw.world_from_object)) != 0) {
    const bool perspective = view.projection == Projection::perspective;
    eye_ = glm::inverse(translation(-view.eye) * draw.world_from_object) *
           (perspective ? glm::dvec4(0, 0, 0, 1) : glm::dvec4(-view.forward, 0));
  }
}

bool ClusterCuller::outside(const Cluster& cluster) const {
  const glm::dvec4 centre(to_double(cluster.centre), 1);
  return std::any_of(planes_.begin(), planes_.end(),
                     [&](const glm::dvec4& plane) { return glm::dot(plane, centre) < -cluster.radius; });
}

bool ClusterCuller::faces_away(const Cluster& cluster) const {
  if (!eye_) return false;
  const glm::dvec3 sight = to_double(cluster.centre) * eye_->w - glm::dvec3(*eye_);
  return glm::dot(sight, to_double(cluster.cone_axis)) >
         cluster.cone_sine * glm::length(sight) + cluster.radius * eye_->w;
}

}  // namespace tessera
