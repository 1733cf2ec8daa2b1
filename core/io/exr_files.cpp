#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <new>

#include <ImfChannelList.h>
#include <ImfChromaticitiesAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>
#include <ImfXdr.h>
#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/io/byte_cursor.hpp>
#include <tessera/core/io/float_colors.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/text.hpp>

namespace tessera::internal {
namespace {

struct ExrChannel {
  const char* name;
  float Float4::*member;
};
constexpr std::array<ExrChannel, 4> kExrChannels = {
    {{"R", &Float4::x}, {"G", &Float4::y}, {"B", &Float4::z}, {"A", &Float4::w}}};
constexpr int kNoThreads = 0;

/// Runs `work`, and turns what OpenEXR throws into a DataError.
template <class Work>
auto guarding_exr(std::string_view name, const Work& work) {
  try {
    errno = 0;
    return work();
  } catch (const Iex::BaseExc& error) {
    if (errno == ENOMEM) throw std::bad_alloc();
    // Some messages open with a sentence about the stream, which has no name of use.
    std::string_view reason = error.what();
    constexpr std::string_view kStream = "\"(string)\". ";
    if (const std::size_t at = reason.rfind(kStream); at != std::string_view::npos) {
      reason.remove_prefix(at + kStream.size());
    }
    refuse_image(name, "EXR: " + printable(reason.substr(0, reason.find_last_not_of(" .") + 1)));
  }
}

/// OpenEXR allocates what an attribute claims before it finds that the file is shorter.
void check_attribute_sizes(std::span<const std::uint8_t> bytes, std::string_view name) {
  ByteCursor file{bytes, name, "EXR: the image is cut short"};
  file.take(kExrSignature.size() + 4);
  while (!file.until('\0').empty()) {
    file.until('\0');  // Its type.
    std::uint32_t size = 0;
    std::memcpy(&size, file.take(sizeof size).data(), sizeof size);
    file.take(size);
  }
}

/// Puts the file into `stream`. Its header comes first and alone, for opening a file allocates by the size it claims.
Imf::Header open_exr(Imf::StdISStream& stream, std::span<const std::uint8_t> bytes, std::string_view name) {
  check_attribute_sizes(bytes, name);
  stream.str(std::string(as_text(bytes)));
  int version = 0;
  stream.seekg(kExrSignature.size());
  Imf::Xdr::read<Imf::StreamIO>(stream, version);
  if (Imf::isNonImage(version)) refuse_image(name, "EXR: deep images are not supported");
  Imf::Header header;
  header.readFrom(stream, version);
  stream.seekg(0);
  return header;
}

std::int64_t checked_area(const Imath::Box2i& box, std::string_view name) {
  const std::int64_t width = std::int64_t{box.max.x} - box.min.x + 1;
  const std::int64_t height = std::int64_t{box.max.y} - box.min.y + 1;
  check_image_size(width, height, name);
  return width * height;
}

/// The display window is the image. The data window is the part that has pixels, and may reach beyond it.
void check_exr_header(const Imf::Header& header, std::string_view name) {
  constexpr std::int64_t kMostEmptyPixels = 8192 * 4096;
  const std::int64_t stored = checked_area(header.dataWindow(), name);
  if (checked_area(header.displayWindow(), name) - stored > kMostEmptyPixels) {
    throw LimitError(about_image(name, fmt::format("EXR: over {} pixels of the image are empty", kMostEmptyPixels)));
  }
  if (header.hasTileDescription())
    check_image_size(header.tileDescription().xSize, header.tileDescription().ySize, name);
}

bool has_luminance_chroma(const Imf::ChannelList& channels) {
  return channels.findChannel("R") == nullptr && channels.findChannel("RY") != nullptr;
}

/// The channels to read. A grey one, under any name, comes as green.
std::vector<ExrChannel> choose_channels(const Imf::ChannelList& channels, std::string_view name) {
  const auto has = [&](const char* channel) { return channels.findChannel(channel) != nullptr; };
  if (channels.begin() != channels.end() && ++channels.begin() == channels.end()) {
    return {{channels.begin().name(), &Float4::y}};
  }
  std::vector<ExrChannel> chosen(kExrChannels.begin(), kExrChannels.end() - 1);
  if (has_luminance_chroma(channels)) {
    chosen = {{"RY", &Float4::x}, {"Y", &Float4::y}, {"BY", &Float4::z}};
  } else if (!has("R") && has("Y")) {
    chosen = {{"Y", &Float4::y}};
  }
  if (has("A")) chosen.push_back(kExrChannels.back());
  for (const ExrChannel& channel : chosen) {
    if (!has(channel.name)) refuse_image(name, fmt::format("EXR: there is no channel {}", channel.name));
  }
  return chosen;
}

/// A channel with fewer samples than pixels leaves gaps.
Imf::Slice slice_of(const Float4* pixels, const ExrChannel& channel, const Imf::Header& header) {
  const Imf::Channel& stored = header.channels()[channel.name];
  const std::size_t row_bytes = sizeof(Float4) * (header.dataWindow().size().x + 1);
  return Imf::Slice::Make(Imf::FLOAT, &(pixels->*channel.member), header.dataWindow(),
                          sizeof(Float4) * stored.xSampling, row_bytes * stored.ySampling, stored.xSampling,
                          stored.ySampling);
}

FloatImage read_data_window(Imf::InputFile& file, const std::vector<ExrChannel>& channels, std::string_view name) {
  const Imf::Header& header = file.header();
  const Imath::Box2i& window = header.dataWindow();
  if (!file.isComplete()) refuse_image(name, "EXR: the image is cut short");
  const auto aim_at = [&](const Float4* pixels, bool is_one_row) {
    Imf::FrameBuffer frame;
    for (const ExrChannel& channel : channels) {
      if (header.channels()[channel.name].type == Imf::UINT) refuse_image(name, "EXR: the colours are integers");
      Imf::Slice slice = slice_of(pixels, channel, header);
      if (is_one_row) {
        slice.base += static_cast<std::ptrdiff_t>(slice.yStride) * (window.min.y / slice.ySampling);
        slice.yStride = 0;
      }
      frame.insert(channel.name, slice);
    }
    file.setFrameBuffer(frame);
  };

  // A header that claims more rows than there are is found out before their memory is taken.
  std::vector<Float4> last_row(window.size().x + 1);
  aim_at(last_row.data(), true);
  file.readPixels(window.max.y);

  FloatImage image(window.size().x + 1, window.size().y + 1, {0, 0, 0, 1});
  aim_at(image.pixels.data(), false);
  file.readPixels(window.min.y, window.max.y);
  for (const ExrChannel& channel : channels) {
    const Imf::Channel& stored = header.channels()[channel.name];
    fill_between_samples(image, channel.member, {stored.xSampling, stored.ySampling});
  }
  return image;
}

Primaries primaries_of(const Imf::Header& header) {
  const auto* stated = header.findTypedAttribute<Imf::ChromaticitiesAttribute>("chromaticities");
  if (stated == nullptr) return kSrgbPrimaries;
  const auto [red, green, blue, white] = stated->value();
  return {{{red.x, red.y}, {green.x, green.y}, {blue.x, blue.y}, {white.x, white.y}}};
}

FloatImage in_display_window(FloatImage data, const Imf::Header& header, Float4 empty) {
  const Imath::Box2i& from = header.dataWindow();
  const Imath::Box2i& to = header.displayWindow();
  if (from == to) return data;
  FloatImage image(to.size().x + 1, to.size().y + 1, empty);
  for (int y = std::max(from.min.y, to.min.y); y <= std::min(from.max.y, to.max.y); ++y) {
    for (int x = std::max(from.min.x, to.min.x); x <= std::min(from.max.x, to.max.x); ++x) {
      image.at(x - to.min.x, y - to.min.y) = data.at(x - from.min.x, y - from.min.y);
    }
  }
  return image;
}

FloatImage read_exr_pixels(Imf::InputFile& file, std::string_view name, std::vector<std::string>& warnings) {
  const Imf::Header& header = file.header();
  const std::vector<ExrChannel> channels = choose_channels(header.channels(), name);
  FloatImage image = read_data_window(file, channels, name);
  if (channels.size() < 3) {
    for (Float4& pixel : image.pixels) pixel.x = pixel.z = pixel.y;
  } else {
    if (has_luminance_chroma(header.channels())) luminance_chroma_to_rgb(image, primaries_of(header));
    if (!convert_to_srgb_primaries(image, primaries_of(header))) {
      warnings.push_back(about_image(name, "EXR: its chromaticities are damaged, so those of sRGB are taken"));
    }
  }
  const bool has_alpha = channels.back().member == &Float4::w;
  return in_display_window(std::move(image), header, {0, 0, 0, has_alpha ? 0.0F : 1.0F});
}

}  // namespace

FloatImage decode_exr(std::span<const std::uint8_t> bytes, std::string_view name, std::vector<std::string>& warnings) {
  return guarding_exr(name, [&] {
    Imf::StdISStream stream;
    check_exr_header(open_exr(stream, bytes, name), name);
    Imf::InputFile file(stream, kNoThreads);
    const Imf::Compression compression = file.header().compression();
    if (compression == Imf::DWAA_COMPRESSION || compression == Imf::DWAB_COMPRESSION) {
      warnings.push_back(about_image(name,
                                     "DWA compression decodes differently on each CPU, so the picture may not have the "
                                     "same bits everywhere; save the image with ZIP or PIZ"));
    }
    return read_exr_pixels(file, name, warnings);
  });
}

ImageNotes decode_exr_notes(std::span<const std::uint8_t> bytes, std::string_view name) {
  return guarding_exr(name, [&] {
    Imf::StdISStream stream;
    const Imf::Header header = open_exr(stream, bytes, name);
    ImageNotes notes;
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
      if (const auto* text = header.findTypedAttribute<Imf::StringAttribute>(entry.name())) {
        notes[entry.name()] = text->value();
      }
    }
    return notes;
  });
}

std::string encode_exr(const FloatImage& image, std::string_view name, const ImageNotes& notes) {
  return guarding_exr(name, [&] {
    Imf::Header header(image.width, image.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    for (const auto& [key, value] : notes) {
      if (!value.empty()) header.insert(key, Imf::StringAttribute(value));
    }
    Imf::FrameBuffer frame;
    for (const ExrChannel& channel : kExrChannels) {
      header.channels().insert(channel.name, Imf::FLOAT);
      frame.insert(channel.name, slice_of(image.pixels.data(), channel, header));
    }
    Imf::StdOSStream stream;
    {
      // The table of rows is written as the file closes.
      Imf::OutputFile file(stream, header, kNoThreads);
      file.setFrameBuffer(frame);
      file.writePixels(image.height);
    }
    return stream.str();
  });
}

}  // namespace tessera::internal
