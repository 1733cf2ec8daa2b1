#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <sstream>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/text.hpp>

namespace tessera {
namespace {

using internal::check_image_size;
using internal::refuse_image;

static_assert(std::endian::native == std::endian::little);

/// Hands out the bytes of a file in order.
struct Cursor {
  std::span<const std::uint8_t> rest;
  std::string_view name;

  void expect(std::size_t count) const {
    if (count > rest.size()) refuse_image(name, "the image is cut short");
  }
  std::span<const std::uint8_t> take(std::size_t count) {
    expect(count);
    const auto taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
  }
  std::string line() {
    std::string text(as_text(take(as_text(rest).find('\n'))));
    take(1);
    if (text.ends_with('\r')) text.pop_back();
    return text;
  }
};

std::istringstream words_of(const std::string& text) {
  std::istringstream words(text);
  words.imbue(std::locale::classic());
  return words;
}

using Rgbe = std::array<std::uint8_t, 4>;

/// A row of a Radiance picture is either plain pixels, or a mark and then the runs of each component in turn.
void read_rgbe_row(Cursor& file, std::span<Rgbe> row) {
  file.expect(4);
  const bool has_runs = row.size() >= 8 && file.rest[0] == 2 && file.rest[1] == 2 && file.rest[2] < 128;
  if (!has_runs) {
    std::memcpy(row.data(), file.take(row.size_bytes()).data(), row.size_bytes());
    return;
  }
  file.take(4);
  for (int component = 0; component < 4; ++component) {
    for (std::size_t x = 0; x < row.size();) {
      const std::size_t code = file.take(1)[0];
      const bool repeats = code > 128;
      const std::size_t count = repeats ? code - 128 : code;
      if (count == 0 || x + count > row.size()) refuse_image(file.name, "a run of pixels does not fit its row");
      const auto values = file.take(repeats ? 1 : count);
      for (std::size_t i = 0; i < count; ++i) row[x++][component] = values[repeats ? 0 : i];
    }
  }
}

Float4 decode_rgbe(Rgbe rgbe) {
  const double unit = rgbe[3] == 0 ? 0 : std::bit_cast<double>(static_cast<std::uint64_t>(1023 + rgbe[3] - 136) << 52);
  return {static_cast<float>(rgbe[0] * unit), static_cast<float>(rgbe[1] * unit), static_cast<float>(rgbe[2] * unit),
          1};
}

FloatImage decode_hdr(Cursor file) {
  for (std::string line = file.line(); !line.empty(); line = file.line()) {
    if (line.starts_with("FORMAT=32-bit_rle_xyze")) refuse_image(file.name, "XYZE colour is not supported");
  }
  std::string y_axis;
  std::string x_axis;
  int width = 0;
  int height = 0;
  words_of(file.line()) >> y_axis >> height >> x_axis >> width;
  if ((y_axis != "-Y" && y_axis != "+Y") || x_axis != "+X")
    refuse_image(file.name, "expected a size like -Y 512 +X 1024");
  check_image_size(width, height, file.name);
  // At best, eight bytes hold 127 pixels.
  file.expect(static_cast<std::size_t>(width) * height / 16);

  FloatImage image(width, height);
  std::vector<Rgbe> row(width);
  for (int y = 0; y < height; ++y) {
    read_rgbe_row(file, row);
    std::transform(row.begin(), row.end(), &image.at(0, y_axis == "-Y" ? y : height - 1 - y), decode_rgbe);
  }
  return image;
}

FloatImage decode_pfm(Cursor file) {
  std::istringstream header = words_of(std::string(as_text(file.rest).substr(0, 256)));
  std::string kind;
  int width = 0;
  int height = 0;
  double byte_order = 0;
  if (!(header >> kind >> width >> height >> byte_order)) refuse_image(file.name, "the PFM header is damaged");
  check_image_size(width, height, file.name);
  file.take(static_cast<std::size_t>(header.tellg()));
  const bool grey = kind == "Pf";
  const std::size_t size = sizeof(float) * (grey ? 1 : 3) * width * height;
  file.expect(size + 1);
  file.take(file.rest.size() > size + 1 && as_text(file.rest).starts_with("\r\n") ? 2 : 1);

  const auto number = [&] {
    std::array<std::uint8_t, sizeof(float)> bytes{};
    std::memcpy(bytes.data(), file.take(bytes.size()).data(), bytes.size());
    if (byte_order > 0) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<float>(bytes);
  };
  FloatImage image(width, height);
  for (int y = height - 1; y >= 0; --y) {
    for (int x = 0; x < width; ++x) {
      const float first = number();
      image.at(x, y) = grey ? Float4{first, first, first, 1} : Float4{first, number(), number(), 1};
    }
  }
  return image;
}

void write_pfm(const std::filesystem::path& path, const FloatImage& image) {
  std::string file = fmt::format("PF\n{} {}\n-1.0\n", image.width, image.height);
  file.reserve(file.size() + image.pixels.size() * sizeof(Float3));
  for (int y = image.height - 1; y >= 0; --y) {
    for (int x = 0; x < image.width; ++x) file.append(reinterpret_cast<const char*>(&image.at(x, y)), sizeof(Float3));
  }
  write_file(path, file);
}

}  // namespace

FloatImage read_float_image(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  return decode_float_image(read_file(path), path.string(), warnings);
}

FloatImage decode_float_image(std::span<const std::uint8_t> bytes, std::string_view name,
                              std::vector<std::string>* warnings) {
  const std::string_view text = as_text(bytes);
  std::vector<std::string> unheard;
  if (text.starts_with(internal::kExrSignature))
    return internal::decode_exr(bytes, name, warnings != nullptr ? *warnings : unheard);
  if (text.starts_with("#?")) return decode_hdr({bytes, name});
  if (text.starts_with("PF") || text.starts_with("Pf")) return decode_pfm({bytes, name});
  refuse_image(name, "not a Radiance HDR, EXR or PFM image");
}

void write_float_image(const std::filesystem::path& path, const FloatImage& image, const ImageNotes& notes) {
  internal::check_filled(image, path.string());
  const std::string extension = extension_of(path);
  if (extension == ".exr") {
    write_file(path, internal::encode_exr(image, path.string(), notes));
  } else if (extension == ".pfm") {
    write_pfm(path, image);
  } else {
    throw FileError(fmt::format("cannot write {}: a float image must end in .exr or .pfm", printable(path.string())));
  }
}

}  // namespace tessera
