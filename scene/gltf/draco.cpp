#include <draco/attributes/attribute_octahedron_transform.h>
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <tessera/scene/gltf/compression.hpp>

namespace tessera::gltf {
namespace {

using Attribute = DracoMesh::Attribute;

Attribute stored_numbers(const draco::PointAttribute& attribute, std::uint32_t points, const Json& extension) {
  Attribute stored{attribute.num_components()};
  stored.numbers.resize(static_cast<std::size_t>(points) * stored.components);
  for (std::uint32_t point = 0; point < points; ++point) {
    const bool is_mapped = attribute.is_mapping_identity() || point < attribute.indices_map_size();
    const auto value =
        is_mapped ? attribute.mapped_index(draco::PointIndex(point)) : draco::kInvalidAttributeValueIndex;
    if (value.value() >= attribute.size() ||
        !attribute.ConvertValue(value, &stored.numbers[static_cast<std::size_t>(point) * stored.components])) {
      extension.fail("a vertex of the compressed mesh has no value");
    }
  }
  return stored;
}

Attribute dequantized(Attribute stored, const draco::AttributeQuantizationTransform& grid) {
  const double step = grid.range() / static_cast<double>((std::int64_t{1} << grid.quantization_bits()) - 1);
  for (std::size_t i = 0; i < stored.numbers.size(); ++i) {
    stored.numbers[i] =
        static_cast<float>(grid.min_value(static_cast<int>(i % stored.components)) + stored.numbers[i] * step);
  }
  return stored;
}

/// Draco unfolds its octahedron around the x axis.
Attribute unfolded(const Attribute& stored, const draco::AttributeOctahedronTransform& grid) {
  const double step = 2 / static_cast<double>((std::int64_t{1} << grid.quantization_bits()) - 2);
  Attribute normals{3};
  normals.numbers.reserve(stored.numbers.size() / 2 * 3);
  for (std::size_t i = 0; i + 1 < stored.numbers.size(); i += 2) {
    const auto [y, z, x] = from_octahedron(stored.numbers[i] * step - 1, stored.numbers[i + 1] * step - 1);
    for (const double part : {x, y, z}) normals.numbers.push_back(static_cast<float>(part));
  }
  return normals;
}

Attribute read_attribute(const draco::PointAttribute& attribute, std::uint32_t points, const Json& extension) {
  Attribute stored = stored_numbers(attribute, points, extension);
  const auto check_bits = [&](int bits, int least) {
    if (bits < least || bits > 30) extension.fail("the compressed mesh has a damaged quantisation grid");
  };
  if (draco::AttributeQuantizationTransform grid; grid.InitFromAttribute(attribute)) {
    check_bits(grid.quantization_bits(), 1);
    return dequantized(std::move(stored), grid);
  }
  if (draco::AttributeOctahedronTransform grid; grid.InitFromAttribute(attribute)) {
    check_bits(grid.quantization_bits(), 2);
    return unfolded(stored, grid);
  }
  return stored;
}

/// Draco allocates for whatever counts of faces and vertices its header claims.
void check_header(const Json& extension, ByteSpan compressed, std::uint64_t largest_count) {
  draco::DecoderBuffer buffer;
  buffer.Init(as_text(compressed).data(), compressed.size());
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
    extension.fail("the data is not in Draco's format");
  if (header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2) {
    extension.fail("glTF allows only triangle meshes in version 2.2 of Draco's format");
  }
  draco::GeometryMetadata metadata;
  bool sound =
      (header.flags & METADATA_FLAG_MASK) == 0 || draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
  if (std::uint8_t traversal = 0; header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING)
    sound = sound && buffer.Decode(&traversal);
  for (int i = 0; i < 2; ++i) {
    std::uint32_t count = 0;
    sound = sound && draco::DecodeVarint(&count, &buffer) && count <= largest_count;
  }
  if (!sound) extension.fail("the compressed mesh is damaged, or larger than its accessors say");
}

}  // namespace

DracoMesh decode_draco(const Json& extension, ByteSpan compressed, std::uint64_t largest_count) {
  check_header(extension, compressed, largest_count);
  draco::Decoder decoder;
  for (int type = 0; type < draco::GeometryAttribute::NAMED_ATTRIBUTES_COUNT; ++type) {
    decoder.SetSkipAttributeTransform(static_cast<draco::GeometryAttribute::Type>(type));
  }
  draco::DecoderBuffer buffer;
  buffer.Init(as_text(compressed).data(), compressed.size());
  const auto decoded = decoder.DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) extension.fail("the compressed mesh is damaged: " + decoded.status().error_msg_string());
  const draco::Mesh& mesh = *decoded.value();

  DracoMesh result;
  for (int i = 0; i < mesh.num_attributes(); ++i) {
    result.attributes[mesh.attribute(i)->unique_id()] =
        read_attribute(*mesh.attribute(i), mesh.num_points(), extension);
  }
  result.indices.reserve(std::size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
  }
  return result;
}

}  // namespace tessera::gltf
