#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/polygons/side_files.hpp>

namespace tessera::polygons {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kTextureExtensions = {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"};

}  // namespace

SideFiles::SideFiles(const fs::path& model, const LoadOptions& options, Scene& scene)
    : model_(model), files_(model, options.asset_root, &options.memory), scene_(&scene) {}

std::optional<fs::path> SideFiles::locate(const Mention& file, const fs::path& named_in) {
  const std::string bare_name = file.name.substr(file.name.find_last_of("/\\") + 1);
  std::string first_failure;
  for (const std::string& name : {file.name, bare_name}) {
    for (const fs::path& neighbor : {named_in, model_}) {
      try {
        return *scene_->files.insert(files_.beside(neighbor).find(name)).first;
      } catch (const FileError& error) {
        if (first_failure.empty()) first_failure = error.what();
      } catch (const DataError& error) {
        throw DataError(fmt::format("{}: {}", file.place, error.what()));
      }
    }
  }
  if (reported_.insert(file.name).second) scene_->warnings.push_back(fmt::format("{}: {}", file.place, first_failure));
  return std::nullopt;
}

std::optional<std::size_t> SideFiles::request_texture(const Mention& file, const fs::path& named_in) {
  const std::optional<fs::path> path = locate(file, named_in);
  if (!path) return std::nullopt;
  const auto [entry, is_new] = texture_numbers_.try_emplace(path->lexically_normal(), textures_.size());
  if (is_new) textures_.push_back({.path = *path, .place = file.place});
  return entry->second;
}

void SideFiles::decode_textures() {
  parallel_for(static_cast<int>(textures_.size()), [&](int i) { decode(textures_[i]); });
  for (const TextureFile& file : textures_) {
    if (!file.image) scene_->warnings.push_back(file.warning);
  }
}

/// A damaged image is an error. One in a format that Tessera lacks, such as TIFF or DDS, counts as missing.
void SideFiles::decode(TextureFile& texture) const {
  try {
    texture.image = std::make_shared<const TextureImage>(decode_texture(read(texture.path), texture.path.string()));
  } catch (const FileError& error) {
    texture.warning = fmt::format("{}: {}", texture.place, error.what());
  } catch (const DataError& error) {
    texture.warning = fmt::format("{}: {}", texture.place, error.what());
    if (std::ranges::count(kTextureExtensions, extension_of(texture.path)) > 0) throw DataError(texture.warning);
  }
}

}  // namespace tessera::polygons
