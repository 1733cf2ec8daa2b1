#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <glm/common.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/environment/cube_map.hpp>
#include <tessera/scene/environment/equirectangular.hpp>

namespace tessera {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kShortNames = {"px", "nx", "py", "ny", "pz", "nz"};
constexpr std::array<std::string_view, 6> kLongNames = {"posx", "negx", "posy", "negy", "posz", "negz"};
constexpr std::array<std::string_view, 9> kExtensions = {".hdr",  ".exr",  ".pfm", ".png", ".jpg",
                                                         ".jpeg", ".webp", ".tga", ".bmp"};
constexpr int kMaxHeight = 4096;

/// "px.png", "PosX.jpg" and "harbour_px.hdr" all name the face +X.
bool names_face(const fs::path& file, std::size_t face) {
  if (std::ranges::find(kExtensions, extension_of(file)) == kExtensions.end()) return false;
  std::string word = lower_case(file.stem().string());
  word.erase(0, word.find_last_of("_-. ") + 1);
  return word == kShortNames.at(face) || word == kLongNames.at(face);
}

/// `s` and `t` run from -1 to 1, to the right and down.
glm::dvec3 sample_face(const FloatImage& face, double s, double t) {
  const int last = face.width - 1;
  const double x = std::clamp((s + 1) / 2 * face.width - 0.5, 0.0, static_cast<double>(last));
  const double y = std::clamp((t + 1) / 2 * face.width - 0.5, 0.0, static_cast<double>(last));
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const auto along_row = [&](int row) {
    const Float4 a = face.at(left, row);
    const Float4 b = face.at(std::min(left + 1, last), row);
    return glm::mix(glm::dvec3(a.x, a.y, a.z), glm::dvec3(b.x, b.y, b.z), x - left);
  };
  return glm::mix(along_row(top), along_row(std::min(top + 1, last)), y - top);
}

glm::dvec3 sample_cube(const std::array<FloatImage, 6>& faces, const glm::dvec3& direction) {
  const glm::dvec3 size = glm::abs(direction);
  const glm::dvec3 p = direction / std::max({size.x, size.y, size.z});
  if (size.x >= size.y && size.x >= size.z) return sample_face(faces[p.x > 0 ? 0 : 1], -p.z * p.x, -p.y);
  if (size.y >= size.z) return sample_face(faces[p.y > 0 ? 2 : 3], p.x, p.z * p.y);
  return sample_face(faces[p.z > 0 ? 4 : 5], p.x * p.z, -p.y);
}

}  // namespace

std::array<fs::path, 6> find_cube_faces(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) files.push_back(entry.path());
  if (error) throw FileError(fmt::format("{}: {}", printable(folder.string()), error.message()));
  std::ranges::sort(files);

  std::array<fs::path, 6> faces;
  for (std::size_t face = 0; face < faces.size(); ++face) {
    for (const fs::path& file : files) {
      if (!names_face(file, face)) continue;
      if (!faces.at(face).empty()) {
        throw FileError(fmt::format("{} and {} name the same cube face", printable(faces.at(face).string()),
                                    printable(file.filename().string())));
      }
      faces.at(face) = file;
    }
    if (faces.at(face).empty()) {
      throw FileError(fmt::format("{}: the cube map has no image named {} or {}", printable(folder.string()),
                                  kShortNames.at(face), kLongNames.at(face)));
    }
  }
  return faces;
}

FloatImage cube_to_equirectangular(const std::array<FloatImage, 6>& faces) {
  constexpr int kMinHeight = 64;
  // Cube maps are left-handed. Mirroring x shows each face the right way round from inside, as three.js does.
  return make_equirectangular(std::clamp(2 * faces[0].width, kMinHeight, kMaxHeight), [&](const glm::dvec3& direction) {
    return sample_cube(faces, {-direction.x, direction.y, direction.z});
  });
}

}  // namespace tessera
