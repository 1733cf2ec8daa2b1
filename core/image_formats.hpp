#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <tessera/core/image_files.hpp>

/// What the readers behind core/image_files.hpp share.
namespace tessera::internal {

/// Throws DataError, naming the image.
[[noreturn]] void refuse_image(std::string_view name, std::string_view reason);

/// Throws unless both sides lie between 1 and kMaxTextureSide.
void check_image_size(std::int64_t width, std::int64_t height, std::string_view name);

ImageNotes decode_exr_notes(std::span<const std::uint8_t> bytes, std::string_view name);

inline constexpr std::string_view kPngSignature = "\x89PNG";
inline constexpr std::string_view kExrSignature = "\x76\x2f\x31\x01";

}  // namespace tessera::internal
