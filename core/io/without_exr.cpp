// Takes the place of exr_files.cpp in a build without OpenEXR.

#include <tessera/core/io/image_formats.hpp>

namespace tessera::internal {
namespace {

[[noreturn]] void refuse_exr(std::string_view name) {
  refuse_image(name, "this Tessera was built without OpenEXR; use a PFM file, or build with TESSERA_WITH_OPENEXR");
}

}  // namespace

FloatImage decode_exr(std::span<const std::uint8_t> /*bytes*/, std::string_view name,
                      std::vector<std::string>& /*warnings*/) {
  refuse_exr(name);
}

ImageNotes decode_exr_notes(std::span<const std::uint8_t> /*bytes*/, std::string_view name) { refuse_exr(name); }

std::string encode_exr(const FloatImage& /*image*/, std::string_view name, const ImageNotes& /*notes*/) {
  refuse_exr(name);
}

}  // namespace tessera::internal
