// A point behind the eye has a negative w, and dividing by that would throw it to the wrong side of the picture. So
// triangles are cut at the near plane first. The other five planes need no cut: the bounding box and the depth test
// drop what lies beyond them.

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// How far along an edge the near plane lies, from 0 to 1. In clip space, that plane is z + w = 0.
float near_plane_crossing(vec4 from, vec4 to) {
  const float start = from.z + from.w;
  const float end = to.z + to.w;
  return start / (start - end);
}

/// What is left of a triangle: nothing, a triangle, or a quadrilateral in two halves (Sutherland and Hodgman 1974).
std::vector<Triangle> clip_to_near_plane(const Steps& steps, const Triangle& triangle) {
  const auto is_kept = [&](int corner) { return triangle[corner].clip.z + triangle[corner].clip.w >= 0; };
  std::vector<Vertex> polygon;
  for (int corner = 0; corner < 3; ++corner) {
    const int next = (corner + 1) % 3;
    if (is_kept(corner)) polygon.push_back(triangle[corner]);
    if (is_kept(corner) == is_kept(next)) continue;

    // Always from the kept end, so that the neighbour across this edge finds the very same point.
    const int from = is_kept(corner) ? corner : next;
    const int to = is_kept(corner) ? next : corner;
    const float t = steps.near_plane_crossing(triangle[from].clip, triangle[to].clip);
    vec3 weights(0);
    weights[from] = 1 - t;
    weights[to] = t;
    polygon.push_back(mix_corners(weights, triangle));
  }

  std::vector<Triangle> pieces;
  for (std::size_t i = 2; i < polygon.size(); ++i) pieces.push_back({polygon[0], polygon[i - 1], polygon[i]});
  return pieces;
}

}  // namespace tessera::textbook
