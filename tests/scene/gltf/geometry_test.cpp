#include <array>
#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <meshoptimizer.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/gltf/compression.hpp>

#include "refusal.hpp"
#include "scene/gltf/gltf_model.hpp"

namespace tessera::test {
namespace {

using Indices = std::vector<std::uint32_t>;
using Positions = std::vector<Float3>;

const Positions kTriangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

Mesh mesh_of(const GltfModel& model) { return *model.load().primitives.at(0).mesh; }

TEST(GltfGeometry, GlbAndDataUriAgree) {
  const GltfModel model;
  EXPECT_EQ(mesh_of(model).positions, kTriangle);
  EXPECT_EQ(mesh_of(model).indices, (Indices{0, 1, 2}));
  EXPECT_EQ(load_gltf_text(as_text(model.glb())).primitives.at(0).mesh->positions, kTriangle);
}

TEST(GltfGeometry, EveryModeBecomesAList) {
  const std::vector<Indices> expected{{0, 1, 2, 3, 4, 5},
                                      {0, 1, 2, 3, 4, 5},
                                      {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0},
                                      {0, 1, 1, 2, 2, 3, 3, 4, 4, 5},
                                      {0, 1, 2, 3, 4, 5},
                                      {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4},
                                      {1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0}};
  const std::array corners{1, 2, 2, 2, 3, 3, 3};
  GltfModel model;
  model.set("@/attributes/POSITION", model.add_accessor("VEC3", std::vector<float>(18)));
  for (int mode = 0; mode < 7; ++mode) {
    const Mesh mesh = mesh_of(model.set("@/mode", mode));
    EXPECT_EQ(mesh.indices, expected[mode]) << mode;
    EXPECT_EQ(static_cast<int>(mesh.topology), corners.at(mode)) << mode;
  }
}

TEST(GltfGeometry, IndicesComeInThreeSizes) {
  GltfModel model;
  for (const int accessor :
       {model.add_accessor<std::uint8_t>("SCALAR", {2, 0, 1}), model.add_accessor<std::uint16_t>("SCALAR", {2, 0, 1}),
        model.add_accessor<std::uint32_t>("SCALAR", {2, 0, 1})}) {
    EXPECT_EQ(mesh_of(model.set("@/indices", accessor)).indices, (Indices{2, 0, 1}));
  }
}

TEST(GltfGeometry, IntegersAreFractionsOnlyIfNormalized) {
  GltfModel model;
  model.set("@/attributes/POSITION", model.add_accessor<std::int16_t>("VEC3", {-300, 0, 7, 0, 0, 0, 0, 0, 0}));
  model.set("@/attributes/NORMAL", model.add_accessor<std::int8_t>("VEC3", {-128, -127, 127, 0, 0, 0, 0, 0, 0}, true));
  model.set("@/attributes/TEXCOORD_0", model.add_accessor<std::uint16_t>("VEC2", {65535, 13107, 0, 0, 0, 0}, true));
  model.set("@/attributes/TEXCOORD_1", model.add_accessor<std::int16_t>("VEC2", {-32768, 32767, 0, 0, 0, 0}, true));
  model.set("@/attributes/COLOR_0", model.add_accessor<std::uint8_t>("VEC3", {255, 51, 0, 0, 0, 0, 0, 0, 0}, true));
  const Mesh mesh = mesh_of(model);
  EXPECT_EQ(mesh.positions.at(0), (Float3{-300, 0, 7}));
  EXPECT_EQ(mesh.normals.at(0), (Float3{-1, -1, 1}));
  EXPECT_EQ(mesh.uv_sets.at(0).at(0), (Float2{1, 0.2F}));
  EXPECT_EQ(mesh.uv_sets.at(1).at(0), (Float2{-1, 1}));
  EXPECT_EQ(mesh.colors.at(0), (Float4{1, 0.2F, 0, 1}));
}

TEST(GltfGeometry, TheLastInterleavedElementNeedsNoPadding) {
  GltfModel model;
  model.set("/accessors/0/bufferView", model.add_view(bytes_of<float>({9, 0, 0, 0, 9, 9, 1, 0, 0, 9, 9, 0, 1, 0})));
  model.set("/bufferViews/1/byteStride", 20).set("/accessors/0/byteOffset", 4);
  EXPECT_EQ(mesh_of(model).positions, kTriangle);
}

TEST(GltfGeometry, SparseValuesReplaceDataOrZeros) {
  GltfModel model;
  model.add_view({0, 2});
  model.add_view(bytes_of<float>({1, 2, 3, 4, 5, 6}));
  model.set("/accessors/0/sparse",
            R"({"count": 2, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
  EXPECT_EQ(mesh_of(model).positions, (Positions{{1, 2, 3}, {1, 0, 0}, {4, 5, 6}}));
  model.set("/accessors/0/bufferView", "null");
  EXPECT_EQ(mesh_of(model).positions, (Positions{{1, 2, 3}, {0, 0, 0}, {4, 5, 6}}));

  // Only the vertices in use are kept.
  model.set("/accessors/0/count", 1'000'000'000)
      .set("@/indices", model.add_accessor<std::uint32_t>("SCALAR", {999'999'999, 2, 1}));
  EXPECT_EQ(mesh_of(model).positions, (Positions{{0, 0, 0}, {4, 5, 6}, {0, 0, 0}}));
  EXPECT_EQ(mesh_of(model).indices, (Indices{2, 1, 0}));

  model.set("/accessors/0/count", 2);
  EXPECT_TRUE(refuses<DataError>([&] { model.load(); }, "accessors[0].sparse.indices: index 2 is past"));
}

TEST(GltfGeometry, TangentsNeedNormals) {
  GltfModel model;
  model.set("@/attributes/TANGENT", model.add_accessor("VEC4", {1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1}));
  EXPECT_TRUE(mesh_of(model).tangents.empty());
  model.set("@/attributes/NORMAL", model.add_accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1}));
  EXPECT_EQ(mesh_of(model).tangents.at(2), (Float4{1, 0, 0, -1}));
}

/// Moves the view of an accessor into a fallback buffer without data, as gltfpack does.
void compress_view(GltfModel& model, int view, const Bytes& encoded, int count, int stride, std::string_view mode,
                   std::string_view filter = "NONE") {
  const std::size_t offset = model.buffer().size();
  model.add_view(encoded);
  model.set("/buffers/1", R"({"byteLength": 4096, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
  model.set(fmt::format("/bufferViews/{}/buffer", view), 1);
  model.set(
      fmt::format("/bufferViews/{}/extensions/EXT_meshopt_compression", view),
      fmt::format(
          R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "count": {}, "byteStride": {}, "mode": "{}", "filter": "{}"}})",
          offset, encoded.size(), count, stride, mode, filter));
}

template <class T>
Bytes encode_vertices(const std::vector<T>& three_vertices) {
  Bytes encoded(1024);
  encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), three_vertices.data(), 3,
                                            three_vertices.size() * sizeof(T) / 3));
  return encoded;
}

TEST(GltfMeshopt, DecodesTrianglesAndIndexSequences) {
  const Indices indices{0, 1, 2, 0, 2, 1};
  for (const bool triangles : {true, false}) {
    GltfModel model;
    model.set("@/indices", model.add_accessor("SCALAR", std::vector<std::uint16_t>(6)));
    Bytes encoded(256);
    encoded.resize(triangles ? meshopt_encodeIndexBuffer(encoded.data(), encoded.size(), indices.data(), 6)
                             : meshopt_encodeIndexSequence(encoded.data(), encoded.size(), indices.data(), 6));
    compress_view(model, 1, encoded, 6, 2, triangles ? "TRIANGLES" : "INDICES");
    EXPECT_EQ(mesh_of(model).indices, indices);
    model.set("/bufferViews/1/extensions/EXT_meshopt_compression/byteLength", 3);
    EXPECT_TRUE(refuses<DataError>([&] { model.load(); }, "the compressed data is damaged"));
  }
}

TEST(GltfMeshopt, DecodesVersion1OfTheAttributeStream) {
  // The words below as meshoptimizer 1.3 encodes them. It chose every kind of plane and all three kinds of difference.
  const std::string hex =
      "a15d99aeaa050080808080800000004a0681b25d4eb6daba5651c26d1e666a2a59de2d060223223223223223ae80000003020aaaaaaa"
      "affaaaaabea91f000a0a0a0a0a0526666666664000000601141141141141145d4000000400496db501b165bdb9599d059121d5cd2969"
      "0d95e10000000000000000ff000004000000000700000000013200";
  Bytes stream;
  for (std::size_t i = 0; i < hex.size(); i += 2) stream.push_back(std::stoi(hex.substr(i, 2), nullptr, 16));
  std::vector<std::uint32_t> words;
  for (std::uint32_t i = 0; i < 21; ++i) {
    words.push_back(i / 4 | (i * i * i * 37 & 255) << 8 | i % 3 << 16 | (i * 5 + (i == 9 ? 90 : 0)) << 24);
    words.insert(words.end(), {(255 + i % 2) | (1024 - i % 3) << 16, (i * i * 73 & 255) << 5, 7});
  }
  const gltf::Json view = gltf::Json::parse(R"({"mode": "ATTRIBUTES", "count": 21, "byteStride": 16})");
  EXPECT_EQ(gltf::decode_meshopt(view, stream), bytes_of(words));
  while (stream.size() > 1) {
    stream.erase(stream.begin() + 1);
    ASSERT_TRUE(refuses<DataError>([&] { gltf::decode_meshopt(view, stream); }, "damaged")) << stream.size();
  }
}

TEST(GltfMeshopt, UndoesTheColorFilter) {
  // Six bits, so 63 stands for 1. Red is Y + Co - Cg, green Y + Cg, and blue Y - Co - Cg.
  const gltf::Json view =
      gltf::Json::parse(R"({"mode": "ATTRIBUTES", "filter": "COLOR", "count": 3, "byteStride": 4})");
  const Bytes stored = encode_vertices<std::int8_t>({21, 21, -21, 63, 21, -21, 0, 32, 63, 0, 0, 32 + 10});
  EXPECT_EQ(gltf::decode_meshopt(view, stored), (Bytes{255, 0, 85, 255, 0, 85, 170, 0, 255, 255, 255, 81}));
}

TEST(GltfMeshopt, UndoesTheExponentialFilter) {
  GltfModel model;
  compress_view(model, 0, encode_vertices<std::uint32_t>({0xfe000003, 0x02ffffff, 5, 0, 0, 0, 0, 0, 0}), 3, 12,
                "ATTRIBUTES", "EXPONENTIAL");
  EXPECT_EQ(mesh_of(model).positions.at(0), (Float3{0.75F, -4, 5}));
}

TEST(GltfMeshopt, UndoesTheOctahedralAndQuaternionFilters) {
  const std::vector<float> units{0.6F, 0, 0.8F, 1, -0.48F, 0.6F, -0.64F, -1, 0, -1, 0, 1};
  const std::vector<float> rotations{0.6F, 0, 0.8F, 0, -0.48F, 0.6F, 0, 0.64F, 0.8F, -0.36F, 0, 0.48F};
  for (const bool octahedral : {true, false}) {
    const std::vector<float>& expected = octahedral ? units : rotations;
    std::vector<std::int16_t> filtered(12);
    (octahedral ? meshopt_encodeFilterOct : meshopt_encodeFilterQuat)(filtered.data(), 3, 8, 12, expected.data());
    GltfModel model;
    model.set("@/targets/0/COLOR_0", model.add_accessor("VEC4", filtered, true));
    compress_view(model, 1, encode_vertices(filtered), 3, 8, "ATTRIBUTES", octahedral ? "OCTAHEDRAL" : "QUATERNION");
    const std::vector<Float4> decoded = model.load().primitives.at(0).deformation->morph_targets.at(0).colors;
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_NEAR(decoded.at(i).x, expected[4 * i], 1e-3);
      EXPECT_NEAR(decoded.at(i).y, expected[4 * i + 1], 1e-3);
      EXPECT_NEAR(decoded.at(i).z, expected[4 * i + 2], 1e-3);
      EXPECT_NEAR(decoded.at(i).w, expected[4 * i + 3], 1e-3);
    }
  }
}

}  // namespace
}  // namespace tessera::test
