#include <vector>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>

#include "refusal.hpp"
#include "scene/gltf/gltf_model.hpp"

namespace tessera::test {
namespace {

const std::vector<Float3> kDracoPositions{{-2, 0, 1}, {3, 0.5F, 1}, {0, 4, -1}};
const std::vector<Float3> kDracoNormals{{0.6F, 0, 0.8F}, {-0.48F, 0.6F, -0.64F}, {0, -1, 0}};

/// The attributes' ids differ from their positions in the stream.
Bytes encode_draco(int method) {
  using Attribute = draco::GeometryAttribute;
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const auto add = [&](Attribute::Type kind, draco::DataType type, const auto& corners) {
    builder.SetAttributeValuesForFace(builder.AddAttribute(kind, 3, type), draco::FaceIndex(0), &corners[0],
                                      &corners[1], &corners[2]);
  };
  add(Attribute::POSITION, draco::DT_FLOAT32, kDracoPositions);
  add(Attribute::NORMAL, draco::DT_FLOAT32, kDracoNormals);
  add(Attribute::COLOR, draco::DT_UINT8, std::vector<Vec3<std::uint8_t>>(3, {255, 51, 0}));
  const auto mesh = builder.Finalize();
  for (int i = 0; i < 3; ++i) mesh->attribute(i)->set_unique_id(7 - i);

  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  encoder.SetAttributeQuantization(Attribute::POSITION, 14);
  encoder.SetAttributeQuantization(Attribute::NORMAL, 12);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &buffer).ok());
  return {buffer.data(), buffer.data() + buffer.size()};
}

double distance(Float3 a, Float3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

TEST(GltfDraco, DequantisesToTheEncodedValues) {
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    GltfModel model;
    model.add_view(encode_draco(method));
    model.set(
        "/accessors",
        R"([{"type": "VEC3", "componentType": 5126, "count": 3}, {"type": "SCALAR", "componentType": 5123, "count": 3},
                                {"type": "VEC3", "componentType": 5121, "count": 3, "normalized": true}])");
    model.set("@", R"({"attributes": {"POSITION": 0, "NORMAL": 0, "COLOR_0": 2}, "indices": 1, "extensions": {
      "KHR_draco_mesh_compression": {"bufferView": 1, "attributes": {"POSITION": 7, "NORMAL": 6, "COLOR_0": 5}}}})");
    const Mesh mesh = *model.load().primitives.at(0).mesh;
    ASSERT_EQ(mesh.indices.size(), 3);
    // The encoder may start the triangle at any corner.
    std::size_t first = 0;
    while (first < 2 && distance(mesh.positions[mesh.indices[first]], kDracoPositions[0]) > 0.1) ++first;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t vertex = mesh.indices[(first + i) % 3];
      EXPECT_LT(distance(mesh.positions[vertex], kDracoPositions[i]), 5.0 / (1 << 14));
      EXPECT_LT(distance(mesh.normals[vertex], kDracoNormals[i]), 2e-3);
      EXPECT_EQ(mesh.colors[vertex], (Float4{1, 0.2F, 0, 1}));
    }

    model.set("@/extensions/KHR_draco_mesh_compression/attributes/NORMAL", 1);
    EXPECT_TRUE(model.load().warnings.at(0).ends_with("the compressed mesh has no such attribute; NORMAL is left out"));
    model.set("/bufferViews/1/byteLength", 30);
    EXPECT_TRUE(refuses<DataError>([&] { model.load(); }, "the compressed mesh is damaged"));
  }
}

TEST(GltfDraco, AHugeCountInTheHeaderIsRefused) {
  Bytes stream = encode_draco(draco::MESH_SEQUENTIAL_ENCODING);
  // The count of vertices is the thirteenth byte, and a high bit continues it into the next.
  stream.insert(stream.begin() + 12, 4, 0xff);
  GltfModel model;
  model.set("@/extensions/KHR_draco_mesh_compression/bufferView", model.add_view(stream));
  EXPECT_TRUE(refuses<DataError>([&] { model.load(); }, "larger than its accessors say"));
}

}  // namespace
}  // namespace tessera::test
