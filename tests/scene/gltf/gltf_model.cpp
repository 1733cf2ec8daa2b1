#include "scene/gltf/gltf_model.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include <tessera/core/image_files.hpp>
#include <tessera/scene/gltf/read_gltf.hpp>

#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

std::string base64(const Bytes& bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
    const int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0);
    text += kDigits[pair >> (10 - bit % 8) & 63];
  }
  return text.append(-text.size() % 4, '=');
}

int push(nlohmann::json& list, const nlohmann::json& entry) {
  list.push_back(entry);
  return static_cast<int>(list.size()) - 1;
}

}  // namespace

GltfModel::GltfModel() : json_(std::make_unique<nlohmann::json>()) {
  set("", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
              "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
  add_accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
}

GltfModel::~GltfModel() = default;

GltfModel& GltfModel::set(std::string_view pointer, std::string_view json) {
  std::string path(pointer);
  if (path.starts_with('@')) path.replace(0, 1, "/meshes/0/primitives/0");
  (*json_)[nlohmann::json::json_pointer(path)] = nlohmann::json::parse(json);
  return *this;
}

int GltfModel::add_view(const Bytes& bytes) {
  const std::size_t offset = buffer_.size();
  buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
  buffer_.resize((buffer_.size() + 3) / 4 * 4);
  (*json_)["buffers"][0]["byteLength"] = buffer_.size();
  return push((*json_)["bufferViews"], {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

int GltfModel::add_accessor(std::string_view type, int component_type, int view, std::size_t numbers, bool normalized) {
  const std::map<std::string_view, int> components{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  return push((*json_)["accessors"], {{"bufferView", view},
                                      {"type", type},
                                      {"componentType", component_type},
                                      {"count", numbers / components.at(type)},
                                      {"normalized", normalized}});
}

int GltfModel::add_texture(std::uint8_t alpha) {
  const ScratchFolder folder;
  write_png(folder / "a.png", ByteImage(1, 1, {10, 20, 30, alpha}));
  const int image =
      push((*json_)["images"], {{"bufferView", add_view(read_file(folder / "a.png"))}, {"mimeType", "image/png"}});
  return push((*json_)["textures"], {{"source", image}});
}

std::string GltfModel::text(std::string_view buffer_uri) const {
  nlohmann::json json = *json_;
  json["buffers"][0]["uri"] =
      buffer_uri.empty() ? "data:application/gltf-buffer;base64," + base64(buffer_) : std::string(buffer_uri);
  return json.dump();
}

Bytes GltfModel::glb() const {
  std::string json = json_->dump();
  json.append(-json.size() % 4, ' ');
  const auto json_size = static_cast<std::uint32_t>(json.size());
  const auto buffer_size = static_cast<std::uint32_t>(buffer_.size());
  Bytes file = bytes_of<std::uint32_t>({0x46546c67, 2, 28 + json_size + buffer_size, json_size, 0x4e4f534a});
  for (const Bytes& part :
       {Bytes(json.begin(), json.end()), bytes_of<std::uint32_t>({buffer_size, 0x004e4942}), buffer_}) {
    file.insert(file.end(), part.begin(), part.end());
  }
  return file;
}

Scene GltfModel::load(const LoadOptions& options) const { return load_gltf_text(text(), options); }

Scene load_gltf_text(std::string_view text, const LoadOptions& options) {
  return read_gltf(Bytes(text.begin(), text.end()), "model.gltf", options);
}

}  // namespace tessera::test
