#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/core/image.hpp>

namespace tessera {

/// Named texts that travel in a PNG or EXR file.
using ImageNotes = std::map<std::string, std::string>;

/// Decodes a PNG, JPEG, WebP, TGA or BMP, ignoring gamma and colour profiles as glTF demands. `name` is for messages.
TextureImage decode_texture(std::span<const std::uint8_t> bytes, std::string_view name);
/// Internal. How many bytes of samples `decode_texture` would return at most, from the header alone.
std::uint64_t decoded_texture_size(std::span<const std::uint8_t> bytes, std::string_view name);
TextureImage read_texture(const std::filesystem::path& path);

ByteImage read_png(const std::filesystem::path& path);
/// Reads .hdr, .exr or .pfm. Alpha is 1 where the file has none. What the user should know is added to `warnings`.
FloatImage read_float_image(const std::filesystem::path& path, std::vector<std::string>* warnings = nullptr);
/// The same from a file's bytes. `name` is for messages.
FloatImage decode_float_image(std::span<const std::uint8_t> bytes, std::string_view name,
                              std::vector<std::string>* warnings = nullptr);
ImageNotes read_image_notes(const std::filesystem::path& path);

/// The contents of a PNG file. `name` is for messages.
std::string encode_png(const ByteImage& image, std::string_view name, const ImageNotes& notes = {});
void write_png(const std::filesystem::path& path, const ByteImage& image, const ImageNotes& notes = {});
/// Whether the name ends in .png, .jpg, .jpeg or .webp.
bool is_byte_image_name(const std::filesystem::path& path);
/// The contents of such a file. Only a PNG keeps the notes. A JPEG has no alpha, so it shows the image over white.
/// `quality` runs from 1 to 100. Without it a JPEG has 95, and a WebP is lossless as a PNG always is.
std::string encode_image(const ByteImage& image, const std::filesystem::path& path, const ImageNotes& notes = {},
                         std::optional<int> quality = {});
/// Writes .exr (32-bit RGBA) or .pfm (RGB, which has no room for notes).
void write_float_image(const std::filesystem::path& path, const FloatImage& image, const ImageNotes& notes = {});

}  // namespace tessera
