#include "cli/output/poses_file.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/cameras.hpp>

namespace tessera::app {
namespace {

using PoseJson = nlohmann::json;

double number_of(const PoseJson& pose, const char* key, std::optional<double> otherwise = {}) {
  if (!pose.contains(key) && otherwise) return *otherwise;
  if (!pose.contains(key) || !pose[key].is_number()) throw DataError(fmt::format("{} must be a number", key));
  return pose[key];
}

/// Its numbers row by row, from a list of rows or from one flat list.
std::vector<double> numbers_of(const PoseJson& pose, const char* key, std::initializer_list<std::size_t> counts,
                               const char* shape) {
  const auto refusal = [&] { return DataError(fmt::format("{} must be {}", key, shape)); };
  if (!pose.contains(key) || !pose[key].is_array()) throw refusal();
  std::vector<double> numbers;
  for (const PoseJson& row : pose[key]) {
    for (const PoseJson& number : row) {  // A lone number is its own only item.
      if (!number.is_number()) throw refusal();
      numbers.push_back(number);
    }
  }
  if (std::ranges::count(counts, numbers.size()) == 0) throw refusal();
  return numbers;
}

glm::dmat4 matrix_of(const PoseJson& pose, const char* key) {
  const std::vector<double> numbers = numbers_of(pose, key, {12, 16}, "a 4x4 or 3x4 matrix, as a list of rows");
  glm::dmat4 matrix(1);
  for (int i = 0; i < std::ssize(numbers); ++i) matrix[i % 4][i / 4] = numbers[i];
  return matrix;
}

Vec2<int> whole_size(double width, double height) {
  const auto is_side = [](double side) { return side >= 1 && side <= 1e6 && side == std::floor(side); };
  if (!is_side(width) || !is_side(height)) throw DataError("the width and the height must be whole numbers above 0");
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// A key that is not understood may be a distortion or a misspelt pose, and the pictures would be wrong without it.
void refuse_unknown_keys(const PoseJson& pose) {
  const std::vector<std::string_view> known = {"version",          "name", "size", "K", "camera_from_world",
                                               "world_from_camera"};
  for (const auto& field : pose.items()) {
    if (std::ranges::count(known, field.key()) > 0) continue;
    throw DataError(
        fmt::format("unknown key '{}'; the nearest is '{}'", field.key(), nearest_name(field.key(), known)));
  }
}

CameraPose opencv_pose(const PoseJson& pose, Vec2<int> size) {
  refuse_unknown_keys(pose);
  CameraPose result;
  if (pose.contains("name"))
    result.name = pose["name"].is_string() ? pose["name"].get<std::string>() : pose["name"].dump();
  if (pose.contains("size")) {
    const std::vector<double> sides = numbers_of(pose, "size", {2}, "[width, height]");
    result.size = whole_size(sides[0], sides[1]);
  }
  constexpr const char* kShape = "[[fx, 0, cx], [0, fy, cy], [0, 0, 1]]";
  const std::vector<double> k = numbers_of(pose, "K", {9}, kShape);
  if (k[1] != 0 || k[3] != 0 || k[6] != 0 || k[7] != 0 || k[8] != 1)
    throw DataError(fmt::format("K must be {}", kShape));
  if (pose.contains("camera_from_world") == pose.contains("world_from_camera")) {
    throw DataError("give one of camera_from_world and world_from_camera");
  }
  const glm::dmat4 view = pose.contains("camera_from_world") ? matrix_of(pose, "camera_from_world")
                                                             : glm::inverse(matrix_of(pose, "world_from_camera"));
  result.camera = camera_from_intrinsics({k[0], k[4], k[2], k[5]}, view, result.size.value_or(size));
  return result;
}

/// Its camera looks along -Z with +Y up, and the centre of the top left pixel is (0.5, 0.5).
CameraPose nerf_pose(const PoseJson& pose, Vec2<int> size) {
  for (const char* key : {"k1", "k2", "k3", "k4", "p1", "p2"}) {
    if (number_of(pose, key, 0) != 0)
      throw DataError(fmt::format("{} is not 0, but Tessera draws no lens distortion", key));
  }
  const std::string model = pose.value("camera_model", "OPENCV");
  if (model != "OPENCV" && !model.ends_with("PINHOLE"))
    throw DataError(fmt::format("the camera model {} is no pinhole", model));
  CameraPose result = {std::filesystem::path(pose.value("file_path", "")).stem().string()};
  if (pose.contains("w") || pose.contains("h")) result.size = whole_size(number_of(pose, "w"), number_of(pose, "h"));
  size = result.size.value_or(size);
  const double fx = pose.contains("fl_x") ? number_of(pose, "fl_x")
                                          : size.x / 2.0 / exact::tan(number_of(pose, "camera_angle_x") / 2);
  const Intrinsics intrinsics = {fx, number_of(pose, "fl_y", fx), number_of(pose, "cx", size.x / 2.0) - 0.5,
                                 number_of(pose, "cy", size.y / 2.0) - 0.5};
  glm::dmat4 world_from_camera = matrix_of(pose, "transform_matrix");
  world_from_camera[1] *= -1;
  world_from_camera[2] *= -1;
  result.camera = camera_from_intrinsics(intrinsics, glm::inverse(world_from_camera), size);
  return result;
}

}  // namespace

std::vector<CameraPose> read_poses(const std::filesystem::path& file, Vec2<int> size) {
  const Bytes bytes = read_file(file);
  std::string place = file.string();
  try {
    const auto shallow = [](int depth, PoseJson::parse_event_t /*event*/, PoseJson& /*value*/) {
      if (depth > 32) throw DataError("it is nested too deeply");
      return true;
    };
    PoseJson shared = PoseJson::parse(as_text(bytes), shallow);
    const bool is_nerf = shared.contains("frames");
    const char* key = is_nerf ? "frames" : "poses";
    if (!shared.contains(key) || !shared[key].is_array() || shared[key].empty()) {
      throw DataError(R"(expected a list of "poses", or the "frames" of a transforms.json)");
    }
    if (!is_nerf && shared["version"] != 1) throw DataError(R"(this Tessera reads poses of "version": 1 only)");
    const PoseJson list = std::move(shared[key]);
    shared.erase(key);

    std::vector<CameraPose> poses;
    for (const PoseJson& own : list) {
      place = fmt::format("{}: {}[{}]", file.string(), key, poses.size());
      if (!own.is_object()) throw DataError("it must be an object");
      PoseJson pose = shared;
      pose.update(own);
      poses.push_back(is_nerf ? nerf_pose(pose, size) : opencv_pose(pose, size));
    }
    return poses;
  } catch (const PoseJson::exception& error) {
    const std::string_view message = error.what();
    throw DataError(fmt::format("{}: {}", place, message.substr(message.find(' ') + 1)));
  } catch (const Error& error) {
    throw DataError(fmt::format("{}: {}", place, error.what()));
  }
}

}  // namespace tessera::app
