#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <tessera/core/files.hpp>
#include <tessera/scene/load.hpp>

namespace tessera::test {

template <class T>
Bytes bytes_of(const std::vector<T>& values) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
  return {first, first + values.size() * sizeof(T)};
}

/// A glTF file under construction. It starts as one node with the triangle (0,0,0), (1,0,0), (0,1,0), whose positions
/// are accessor 0 in buffer view 0.
class GltfModel {
 public:
  GltfModel();
  ~GltfModel();

  /// `pointer` is a JSON pointer. One that starts with `@` continues from the first primitive.
  GltfModel& set(std::string_view pointer, std::string_view json);
  GltfModel& set(std::string_view pointer, int number) { return set(pointer, std::to_string(number)); }

  /// These return the number of what they add.
  int add_view(const Bytes& bytes);
  template <class T = float>
  int add_accessor(std::string_view type, const std::vector<T>& values, bool normalized = false) {
    const int component_type = std::is_same_v<T, float> ? 5126
                               : sizeof(T) == 4         ? 5125
                                                        : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
    return add_accessor(type, component_type, add_view(bytes_of(values)), values.size(), normalized);
  }
  /// An image of one texel, and a texture that shows it.
  int add_texture(std::uint8_t alpha);

  /// With the buffer in a data URI, or at `buffer_uri`.
  std::string text(std::string_view buffer_uri = {}) const;
  Bytes glb() const;
  const Bytes& buffer() const { return buffer_; }
  Scene load(const LoadOptions& options = {}) const;

 private:
  int add_accessor(std::string_view type, int component_type, int view, std::size_t numbers, bool normalized);

  std::unique_ptr<nlohmann::json> json_;
  Bytes buffer_;
};

/// As the file "model.gltf".
Scene load_gltf_text(std::string_view text, const LoadOptions& options = {});

}  // namespace tessera::test
