#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <tessera/core/files.hpp>
#include <tessera/scene/gltf/json.hpp>
#include <tessera/scene/gltf/repairs.hpp>
#include <tessera/scene/loading/asset_files.hpp>

namespace tessera::gltf {

using ByteSpan = std::span<const std::uint8_t>;

/// A .gltf or .glb file while it is read: its JSON, and the bytes that the JSON points to.
///
/// Reading has two passes. The first walks the JSON, checks every size, and defers the decoding. So a file that is too
/// large is refused before memory is spent on it, and the second pass can run in parallel.
class Document {
 public:
  /// `file` must outlive this. Throws unless Tessera supports the file's version and can draw it.
  Document(ByteSpan file, AssetFiles files, std::uint64_t memory_limit);

  const Json& root() const { return root_; }
  /// The entry of the top-level `list` that `index` names.
  Json follow(const Json& index, std::string_view list) const;

  /// The bytes of the buffer view that `index` names, decompressed.
  ByteSpan view(const Json& index);
  /// The file, or the embedded data, that `uri` stands for.
  Bytes read_uri(const Json& uri) const;

  /// Counts memory that `element` is going to take, and throws LimitError once the total is too much.
  void reserve(std::uint64_t count, std::uint64_t bytes_each, const Json& element);
  void defer(std::function<void(Repairs&)> job) { jobs_.push_back(std::move(job)); }
  void run_deferred();

  Repairs& repairs() { return repairs_; }
  /// Without repeats, and no more than a person would read.
  std::vector<std::string> warnings() const;

 private:
  ByteSpan buffer(const Json& index);
  ByteSpan slice_of_buffer(const Json& view);

  Json root_;
  ByteSpan binary_chunk_;
  AssetFiles files_;
  std::uint64_t memory_limit_;
  std::uint64_t reserved_ = 0;
  std::map<std::uint64_t, Bytes> buffers_;
  std::map<std::uint64_t, Bytes> decompressed_views_;
  std::vector<std::function<void(Repairs&)>> jobs_;
  Repairs repairs_;
};

}  // namespace tessera::gltf
