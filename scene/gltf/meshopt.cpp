#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>

#include <meshoptimizer.h>

#include <tessera/scene/gltf/compression.hpp>

namespace tessera::gltf {
namespace {

enum class Content : std::uint8_t { attributes, triangles, indices };
enum class Filter : std::uint8_t { none, octahedral, quaternion, exponential, color };

template <class Element, class Decode>
void decode_each(Bytes& bytes, Decode decode) {
  for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(Element)) {
    Element element{};
    std::memcpy(&element, &bytes[offset], sizeof element);
    element = decode(element);
    std::memcpy(&bytes[offset], &element, sizeof element);
  }
}

template <class Integer>
Integer to_normalized(double fraction) {
  return static_cast<Integer>(std::clamp(fraction, -1.0, 1.0) * std::numeric_limits<Integer>::max() +
                              (fraction < 0 ? -0.5 : 0.5));
}

/// The third number says which integer stands for 1, and the fourth passes through.
template <class Integer>
std::array<Integer, 4> decode_octahedral(std::array<Integer, 4> stored) {
  const double one = std::max<double>(stored[2], 1);
  const auto [x, y, z] = from_octahedron(stored[0] / one, stored[1] / one);
  return {to_normalized<Integer>(x), to_normalized<Integer>(y), to_normalized<Integer>(z), stored[3]};
}

/// The largest component is left out. The last number holds its position, and the scale of the other three.
std::array<std::int16_t, 4> decode_quaternion(std::array<std::int16_t, 4> stored) {
  const int largest = stored[3] & 3;
  const double unit = std::sqrt(0.5) / (stored[3] | 3);
  std::array<std::int16_t, 4> rotation{};
  double rest = 1;
  for (int i = 0; i < 3; ++i) {
    const double component = stored[i] * unit;
    rotation[(largest + 1 + i) % 4] = to_normalized<std::int16_t>(component);
    rest -= component * component;
  }
  rotation[largest] = to_normalized<std::int16_t>(std::sqrt(std::max(rest, 0.0)));
  return rotation;
}

/// A signed exponent of 8 bits above a signed mantissa of 24.
std::int32_t decode_exponential(std::int32_t stored) {
  const auto power = std::bit_cast<double>(static_cast<std::uint64_t>(1023 + (stored >> 24)) << 52);
  return std::bit_cast<std::int32_t>(static_cast<float>(power * ((stored << 8) >> 8)));
}

/// Luma, two signed chromas and alpha, as in YCoCg. The highest set bit of alpha says how many bits they all have.
template <class Integer>
std::array<Integer, 4> decode_color(std::array<Integer, 4> stored) {
  const int one = (1 << std::bit_width(stored[3] | 1U)) - 1;
  const int luma = stored[0];
  const auto [orange, green] =
      std::bit_cast<std::array<std::make_signed_t<Integer>, 2>>(std::array{stored[1], stored[2]});
  const int alpha = stored[3] & (one >> 1);
  const auto widened = [&](int value) { return to_normalized<Integer>(std::max(value, 0) / static_cast<double>(one)); };
  return {widened(luma + orange - green), widened(luma + green), widened(luma - orange - green),
          widened(alpha << 1 | (alpha & 1))};
}

void apply_filter(const Json& json, std::size_t stride, Bytes& bytes) {
  const auto filter = static_cast<Filter>(json.choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}));
  if (filter == Filter::octahedral && stride == 4) {
    decode_each<std::array<std::int8_t, 4>>(bytes, decode_octahedral<std::int8_t>);
  } else if (filter == Filter::octahedral && stride == 8) {
    decode_each<std::array<std::int16_t, 4>>(bytes, decode_octahedral<std::int16_t>);
  } else if (filter == Filter::quaternion && stride == 8) {
    decode_each<std::array<std::int16_t, 4>>(bytes, decode_quaternion);
  } else if (filter == Filter::exponential) {
    decode_each<std::int32_t>(bytes, decode_exponential);
  } else if (filter == Filter::color && stride == 4) {
    decode_each<std::array<std::uint8_t, 4>>(bytes, decode_color<std::uint8_t>);
  } else if (filter == Filter::color && stride == 8) {
    decode_each<std::array<std::uint16_t, 4>>(bytes, decode_color<std::uint16_t>);
  } else if (filter != Filter::none) {
    json.fail("does not suit the byteStride");
  }
}

}  // namespace

Bytes decode_meshopt(const Json& extension, ByteSpan compressed) {
  const auto mode = static_cast<Content>(extension["mode"].choice({"ATTRIBUTES", "TRIANGLES", "INDICES"}));
  const std::uint64_t count = extension["count"].integer();
  const std::uint64_t stride = extension["byteStride"].integer();
  // The library asserts these rather than checks them.
  const bool stride_suits =
      mode == Content::attributes ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4;
  if (!stride_suits) extension["byteStride"].fail("does not suit the mode");
  if (mode == Content::triangles && count % 3 != 0) extension["count"].fail("must be a multiple of 3");
  const bool is_version_1 = mode == Content::attributes && !compressed.empty() && compressed[0] == 0xa1;
  // At best, two bits stand for 16 bytes, or in version 1 for 256.
  if (count * stride > (is_version_1 ? 1024 : 64) * std::uint64_t{compressed.size()})
    extension["count"].fail("is more than the compressed bytes can hold");
  if (count == 0) return {};

  Bytes bytes(count * stride);
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  constexpr std::array<Decoder, 3> kDecoders{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                             meshopt_decodeIndexSequence};
  const Decoder decoder = kDecoders.at(static_cast<std::size_t>(mode));
  const bool is_sound = is_version_1 ? decode_meshopt_attributes(compressed, stride, bytes)
                                     : decoder(bytes.data(), count, stride, compressed.data(), compressed.size()) == 0;
  if (!is_sound) extension.fail("the compressed data is damaged");
  if (mode == Content::attributes) apply_filter(extension["filter"], stride, bytes);
  return bytes;
}

}  // namespace tessera::gltf
