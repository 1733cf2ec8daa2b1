#include <algorithm>
#include <cmath>
#include <utility>

#include <tessera/core/math/host_algebra.hpp>
#include <tessera/renderer/prepare/displacement.hpp>
#include <tessera/shading/texture/coordinates.hpp>

namespace tessera {
namespace {

constexpr double kMostDisplacedTriangles = 1 << 19;

/// As in sampling, a set that the mesh lacks falls back to its first. Null if there is none.
const std::vector<Float2>* uvs_for(const Mesh& mesh, const TextureMap& map) {
  for (const std::size_t set : {map.uv_set, 0}) {
    if (set < mesh.uv_sets.size() && !mesh.uv_sets[set].empty()) return &mesh.uv_sets[set];
  }
  return nullptr;
}

/// Bilinear, from 0 to 1.
float height_at(const TextureMap& map, const Float2& uv) {
  const TextureImage& image = *map.image;
  const auto place = [&](const float* row, Wrap mode, int size) {
    return wrap(uv.x * row[0] + uv.y * row[1] + row[2], mode) * to_float(size) - 0.5F;
  };
  const Float2 at = {place(map.transform.u_row, map.sampler.wrap_u, image.width),
                     place(map.transform.v_row, map.sampler.wrap_v, image.height)};
  const auto index = [](float x, Wrap mode, int size) {
    return mode == Wrap::repeat ? (to_int(x) + size) % size : std::clamp(to_int(x), 0, size - 1);
  };
  const auto texel = [&](float x, float y) {
    return to_float(image.value(index(floor(at.x) + x, map.sampler.wrap_u, image.width),
                                index(floor(at.y) + y, map.sampler.wrap_v, image.height), map.channel)) /
           65535;
  };
  const float across = at.x - floor(at.x);
  return lerp(lerp(texel(0, 0), texel(1, 0), across), lerp(texel(0, 1), texel(1, 1), across), at.y - floor(at.y));
}

/// Cuts each triangle into `steps` squared. Neighbours get exactly the same points along the edge that they share.
Mesh subdivided(const Mesh& mesh, int steps) {
  Mesh fine = {.uv_sets = decltype(Mesh::uv_sets)(mesh.uv_sets.size())};
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    for (int row = 0; row <= steps; ++row) {
      const auto start = static_cast<std::uint32_t>(fine.positions.size());
      const auto length = static_cast<std::uint32_t>(steps - row + 1);
      for (std::uint32_t column = 0; column < length; ++column) {
        const auto add = [&](const auto& from, auto& to) {
          if (from.empty()) return;
          const auto part = [&](int k, int share) {
            return from[mesh.indices[first + k]] * (to_float(share) / to_float(steps));
          };
          to.push_back(part(0, static_cast<int>(length - 1 - column)) + part(1, static_cast<int>(column)) +
                       part(2, row));
        };
        add(mesh.positions, fine.positions);
        add(mesh.normals, fine.normals);
        add(mesh.tangents, fine.tangents);
        add(mesh.colors, fine.colors);
        for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) add(mesh.uv_sets[set], fine.uv_sets[set]);
        const std::uint32_t here = start + column;
        if (column + 1 < length) fine.indices.insert(fine.indices.end(), {here, here + 1, here + length});
        if (column + 2 < length) fine.indices.insert(fine.indices.end(), {here + 1, here + 1 + length, here + length});
      }
    }
  }
  return fine;
}

Mesh displaced(const Mesh& mesh, const TextureMap& heights, float height_scale) {
  const std::vector<Float2>& uvs = *uvs_for(mesh, heights);
  double area = 0;
  double uv_area = 0;
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const auto edge = [&](const auto& values, int k) {
      return values[mesh.indices[first + k]] - values[mesh.indices[first]];
    };
    area += glm::length(glm::cross(to_double(edge(mesh.positions, 1)), to_double(edge(mesh.positions, 2)))) / 2;
    uv_area += std::abs(cross(edge(uvs, 1), edge(uvs, 2))) / 2;
  }
  if (!(uv_area > 0 && std::isfinite(uv_area))) return mesh;

  // A triangle for each texel is as fine as a bilinear map can look.
  const double wanted = std::min(uv_area * heights.image->width * heights.image->height, kMostDisplacedTriangles);
  Mesh fine =
      subdivided(mesh, std::max(static_cast<int>(std::sqrt(3 * wanted / static_cast<double>(mesh.indices.size()))), 1));
  const auto depth = static_cast<float>(height_scale * std::sqrt(area / uv_area));  // From units of u and v.
  const std::vector<Float2>& fine_uvs = *uvs_for(fine, heights);
  for (std::size_t i = 0; i < fine.positions.size(); ++i) {
    fine.positions[i] =
        fine.positions[i] - normalize(fine.normals[i]) * (depth * (1 - height_at(heights, fine_uvs[i])));
  }
  validate_mesh(fine);
  return fine;
}

}  // namespace

void Displacement::apply(std::vector<Instance>& instances, std::span<const Material> materials) {
  auto old = std::exchange(made_, {});
  for (Instance& instance : instances) {
    const Material& material = materials[instance.material];
    const TextureMap& heights = material.map(Map::height);
    const Mesh& mesh = *instance.mesh;
    if (!heights.image || mesh.topology != Topology::triangles || mesh.normals.empty() ||
        uvs_for(mesh, heights) == nullptr)
      continue;
    const auto key = std::pair(instance.mesh, instance.material);
    made_.insert(old.extract(key));
    Made& made = made_[key];
    if (!made.mesh || made.heights != heights || made.scale != material.height_scale) {
      made = {heights, material.height_scale,
              std::make_shared<const Mesh>(displaced(mesh, heights, material.height_scale))};
    }
    instance.mesh = made.mesh;
  }
}

}  // namespace tessera
