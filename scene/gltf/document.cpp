#include <algorithm>
#include <cstring>
#include <iterator>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/gltf/compression.hpp>
#include <tessera/scene/gltf/document.hpp>
#include <tessera/scene/gltf/extensions.hpp>
#include <tessera/scene/gltf/uri.hpp>

namespace tessera::gltf {
namespace {

struct Chunks {
  ByteSpan json;
  ByteSpan binary;
};

std::uint32_t word_at(ByteSpan bytes, std::size_t offset) {
  std::uint32_t word = 0;
  if (offset + sizeof word > bytes.size()) throw DataError("the GLB is cut short inside a header");
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

Chunks split_glb(ByteSpan file) {
  constexpr std::uint32_t kJson = 0x4e4f534a;
  constexpr std::uint32_t kBinary = 0x004e4942;
  const std::uint32_t version = word_at(file, 4);
  const std::uint32_t length = word_at(file, 8);
  if (version != 2) throw DataError(fmt::format("the GLB has version {}, but Tessera reads version 2", version));
  if (length > file.size())
    throw DataError(fmt::format("the GLB is cut short: it has {} of its {} bytes", file.size(), length));
  file = file.first(length);
  if (word_at(file, 16) != kJson) throw DataError("the first chunk of the GLB is not JSON");

  const auto chunk_at = [&](std::size_t offset) {
    const std::uint32_t size = word_at(file, offset);
    if (size > length - offset - 8) throw DataError(fmt::format("the GLB chunk at byte {} is cut short", offset));
    return file.subspan(offset + 8, size);
  };
  Chunks chunks{chunk_at(12)};
  const std::size_t second = 20 + chunks.json.size();
  if (second + 8 <= length && word_at(file, second + 4) == kBinary) chunks.binary = chunk_at(second);
  return chunks;
}

void check_version(const Json& asset) {
  const Json version = asset["version"];
  if (!version) version.fail("is missing, so this is no glTF 2.0 file");
  if (!version.text().starts_with("2.")) version.fail(fmt::format("is {}, but Tessera reads glTF 2", version.text()));
  const Json least = asset["minVersion"];
  if (least && least.text() != "2.0")
    least.fail(fmt::format("the file needs glTF {}, but Tessera reads 2.0", least.text()));
}

}  // namespace

Document::Document(ByteSpan file, AssetFiles files, std::uint64_t memory_limit)
    : files_(std::move(files)), memory_limit_(std::min<std::uint64_t>(memory_limit, PTRDIFF_MAX)) {
  if (file.empty()) throw DataError("the file is empty");
  const Chunks chunks = as_text(file).starts_with("glTF") ? split_glb(file) : Chunks{file};
  root_ = Json::parse(as_text(chunks.json));
  binary_chunk_ = chunks.binary;
  check_version(root_["asset"]);
  check_extensions(root_, repairs_);
}

Json Document::follow(const Json& index, std::string_view list) const {
  const Json entries = root_[list];
  return entries.at(index.index_into(entries));
}

Bytes Document::read_uri(const Json& uri) const {
  if (is_data_uri(uri.text())) return decode_data_uri(uri);
  try {
    return files_.read(files_.find(decode_percents(uri.text())));
  } catch (const FileError& error) {
    throw FileError(fmt::format("{}: {}", uri.path(), error.what()));
  } catch (const DataError& error) {
    throw DataError(fmt::format("{}: {}", uri.path(), error.what()));
  }
}

ByteSpan Document::buffer(const Json& index) {
  const Json json = follow(index, "buffers");
  const std::uint64_t length = json["byteLength"].integer();
  ByteSpan bytes = binary_chunk_;
  if (const Json uri = json["uri"]) {
    const auto [entry, is_new] = buffers_.try_emplace(index.integer());
    if (is_new) {
      entry->second = read_uri(uri);
      reserve(entry->second.size(), 1, json);
    }
    bytes = entry->second;
  } else if (index.integer() != 0 || binary_chunk_.empty()) {
    json.fail("has no uri, and is not the binary chunk of a GLB");
  }
  if (length > bytes.size()) {
    const std::string& uri = json["uri"].text();
    json.fail(fmt::format("{} is cut short: it has {} of its {} bytes",
                          uri.empty() || is_data_uri(uri) ? "the data" : uri, bytes.size(), length));
  }
  return bytes.first(length);
}

ByteSpan Document::slice_of_buffer(const Json& view) {
  const ByteSpan bytes = buffer(view["buffer"]);
  const std::uint64_t offset = view["byteOffset"].integer(0);
  const std::uint64_t length = view["byteLength"].integer();
  if (offset + length > bytes.size()) {
    view.fail(fmt::format("ends at byte {}, but its buffer has {}", offset + length, bytes.size()));
  }
  return bytes.subspan(offset, length);
}

ByteSpan Document::view(const Json& index) {
  const Json json = follow(index, "bufferViews");
  try {
    Json meshopt = json.extension("KHR_meshopt_compression");
    if (!meshopt) meshopt = json.extension("EXT_meshopt_compression");
    if (!meshopt) return slice_of_buffer(json);
    const auto [entry, is_new] = decompressed_views_.try_emplace(index.integer());
    if (is_new) {
      reserve(meshopt["count"].integer(), meshopt["byteStride"].integer(), meshopt);
      entry->second = decode_meshopt(meshopt, slice_of_buffer(meshopt));
    }
    return entry->second;
  } catch (const BadValue& fault) {
    // Damage to a buffer is past repair, whoever asks for it first.
    throw DataError(fault.what());
  }
}

void Document::reserve(std::uint64_t count, std::uint64_t bytes_each, const Json& element) {
  if (bytes_each > 0 && count > (memory_limit_ - reserved_) / bytes_each) {
    throw LimitError(fmt::format("{}: the file would take over {} MiB once decoded, which is the limit", element.path(),
                                 memory_limit_ >> 20));
  }
  reserved_ += count * bytes_each;
}

void Document::run_deferred() {
  std::vector<Repairs> made(jobs_.size());
  // A job's inputs go as soon as it is done.
  parallel_for(static_cast<int>(jobs_.size()), [&](int i) { std::exchange(jobs_[i], nullptr)(made[i]); });
  jobs_.clear();
  for (const Repairs& repairs : made) std::ranges::copy(repairs.warnings, std::back_inserter(repairs_.warnings));
}

std::vector<std::string> Document::warnings() const {
  constexpr std::size_t kMostWarnings = 100;
  std::set<std::string_view> seen;
  std::vector<std::string> listed;
  for (const std::string& warning : repairs_.warnings) {
    if (seen.insert(warning).second && listed.size() < kMostWarnings) listed.push_back(printable(warning));
  }
  if (seen.size() > listed.size())
    listed.push_back(fmt::format("{} more warnings are not listed", seen.size() - listed.size()));
  return listed;
}

}  // namespace tessera::gltf
