#include <memory>
#include <new>
#include <vector>

#include <spng.h>

#include <tessera/core/io/image_formats.hpp>

namespace tessera::internal {

ImageNotes decode_png_notes(std::span<const std::uint8_t> bytes, std::string_view name) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  constexpr std::size_t kMostText = std::size_t{64} << 20;
  spng_set_chunk_limits(png.get(), kMostText, kMostText);
  std::uint32_t count = 0;
  const int status = spng_get_text(png.get(), nullptr, &count);
  if (status == SPNG_ECHUNKAVAIL) return {};
  if (!png || status == SPNG_EMEM) throw std::bad_alloc();
  if (status != 0) refuse_image(name, spng_strerror(status));

  std::vector<spng_text> texts(count);
  spng_get_text(png.get(), texts.data(), &count);
  ImageNotes notes;
  for (const spng_text& text : texts) notes[text.keyword] = text.text == nullptr ? "" : text.text;
  return notes;
}

}  // namespace tessera::internal
