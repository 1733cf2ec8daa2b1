#include <array>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>
#include <ImfXdr.h>
#include <fmt/format.h>

#include <tessera/core/files.hpp>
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
    return work();
  } catch (const Iex::BaseExc& error) {
    // Some messages open with a sentence about the stream, which has no name of use.
    std::string_view reason = error.what();
    constexpr std::string_view kStream = "\"(string)\". ";
    if (const std::size_t at = reason.rfind(kStream); at != std::string_view::npos) {
      reason.remove_prefix(at + kStream.size());
    }
    refuse_image(name, "EXR: " + printable(reason.substr(0, reason.find_last_not_of(" .") + 1)));
  }
}

/// Puts the file into `stream`. Its header comes first and alone, for opening a file allocates by the size it claims.
Imf::Header open_exr(Imf::StdISStream& stream, std::span<const std::uint8_t> bytes, std::string_view name) {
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

void check_exr_header(const Imf::Header& header, std::string_view name) {
  const Imath::Box2i& box = header.dataWindow();
  check_image_size(std::int64_t{box.max.x} - box.min.x + 1, std::int64_t{box.max.y} - box.min.y + 1, name);
  if (header.hasTileDescription())
    check_image_size(header.tileDescription().xSize, header.tileDescription().ySize, name);
}

Imf::Slice slice_of(const FloatImage& image, float Float4::*member, const Imf::Header& header) {
  return Imf::Slice::Make(Imf::FLOAT, &(image.pixels.front().*member), header.dataWindow(), sizeof(Float4));
}

FloatImage read_exr_pixels(Imf::InputFile& file, std::string_view name) {
  const Imf::ChannelList& channels = file.header().channels();
  const bool is_grey = channels.begin() != channels.end() && ++channels.begin() == channels.end();
  const Imath::V2i size = file.header().dataWindow().size() + Imath::V2i(1);
  if (!file.isComplete()) refuse_image(name, "EXR: the image is cut short");

  FloatImage image(size.x, size.y, {0, 0, 0, 1});
  Imf::FrameBuffer frame;
  for (const auto& [letter, member] : std::span(kExrChannels).first(is_grey ? 1 : 4)) {
    const char* wanted = is_grey ? channels.begin().name() : letter;
    const Imf::Channel* channel = channels.findChannel(wanted);
    if (channel == nullptr && member == &Float4::w) continue;
    if (channel == nullptr) refuse_image(name, fmt::format("EXR: there is no channel {}", wanted));
    if (channel->type == Imf::UINT) refuse_image(name, "EXR: the colours are integers");
    frame.insert(wanted, slice_of(image, member, file.header()));
  }
  file.setFrameBuffer(frame);
  file.readPixels(file.header().dataWindow().min.y, file.header().dataWindow().max.y);
  if (is_grey) {
    for (Float4& pixel : image.pixels) pixel.y = pixel.z = pixel.x;
  }
  return image;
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
    return read_exr_pixels(file, name);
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
    for (const auto& [letter, member] : kExrChannels) {
      header.channels().insert(letter, Imf::FLOAT);
      frame.insert(letter, slice_of(image, member, header));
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
