#include <cmath>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/loading/merge.hpp>
#include <tessera/scene/posing/pose_cache.hpp>

#include "refusal.hpp"
#include "scene/gltf/gltf_model.hpp"

namespace tessera::test {
namespace {

const float kHalfRoot = std::sqrt(0.5F);

testing::AssertionResult is_near(const glm::dvec3& got, const glm::dvec3& expected) {
  if (glm::distance(got, expected) < 1e-6) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got " << got.x << ", " << got.y << ", " << got.z;
}

/// In the world. At rest, corner 1 is at (1, 0, 0).
glm::dvec3 corner(const Instance& instance, int number = 1) {
  const Float3 p = instance.mesh->positions.at(instance.mesh->indices.at(number));
  return instance.transform * glm::dvec4(p.x, p.y, p.z, 1);
}

glm::dvec3 corner_at(const Scene& scene, std::optional<double> time, int number = 1) {
  return corner(pose_scene(scene, {.time = time}).instances.at(0), number);
}

/// Animates node 0, with keys at 1 and 3 seconds.
void animate(GltfModel& model, const std::string& path, const std::string& interpolation, int values) {
  model.set("/animations/0/channels/0", R"({"sampler": 0, "target": {"node": 0, "path": ")" + path + R"("}})");
  model.set("/animations/0/samplers/0/input", model.add_accessor("SCALAR", {1, 3}));
  model.set("/animations/0/samplers/0/output", values);
  model.set("/animations/0/samplers/0/interpolation", '"' + interpolation + '"');
}

TEST(GltfNodes, ScaleThenRotateThenTranslateThenTheParent) {
  GltfModel model;
  model.set("/nodes/0",
            R"({"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 0.707, 0.707], "translation": [10, 0, 0]})");
  model.set("/nodes/1", R"({"children": [0], "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]})");
  model.set("/scenes/0/nodes", "[1]");
  EXPECT_TRUE(is_near(corner_at(model.load(), {}), {-10, 2, 5}));
}

TEST(GltfNodes, ASceneIsChosenByNameOrNumber) {
  GltfModel model;
  model.set("/nodes/1", R"({"mesh": 0, "name": "second"})")
      .set("/scenes/1", R"({"name": "B", "nodes": [1]})")
      .set("/scene", 1);
  EXPECT_EQ(model.load().nodes.at(0).name, "second");
  EXPECT_EQ(model.load({.scene = "0"}).nodes.at(0).name, "");
  EXPECT_EQ(model.load({.scene = "B"}).nodes.size(), 1);
  EXPECT_TRUE(refuses<SettingError>([&] { model.load({.scene = "2"}); }, "there is no scene \"2\""));
  EXPECT_EQ(pose_scene(model.set("/scenes", "null").set("/scene", "null").load(), {}).instances.size(), 2);
  EXPECT_EQ(pose_scene(model.set("/nodes", "null").load(), {}).instances.size(), 1);
}

TEST(GltfNodes, CamerasAndLightsFollowTheirNodesButIgnoreScale) {
  GltfModel model;
  model.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1.0471975511965976, "znear": 0.5}},
                            {"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 3, "znear": 0, "zfar": 8}}])");
  model.set("/extensions/KHR_lights_punctual/lights",
            R"([{"type": "point"}, {"type": "spot", "color": [1, 0, 0], "intensity": 20,
                                                           "range": 4, "spot": {"innerConeAngle": 0.5235987755982988}}])");
  model.set("/nodes/0/camera", 1).set("/scenes/0/nodes", "[0, 1]");
  model.set(
      "/nodes/1",
      R"({"name": "rig", "camera": 0, "translation": [1, 2, 3], "rotation": [0, 0.707, 0, 0.707], "scale": [5, 5, 5],
                            "extensions": {"KHR_lights_punctual": {"light": 1}}})");
  const Pose pose = pose_scene(model.load(), {});
  const Camera& camera = pose.cameras.at(0);
  EXPECT_EQ(camera.name, "rig");
  EXPECT_TRUE(is_near(camera.eye, {1, 2, 3}));
  EXPECT_TRUE(is_near(camera.forward, {-1, 0, 0}));
  EXPECT_TRUE(is_near(camera.up, {0, 1, 0}));
  EXPECT_NEAR(camera.fov, 60, 1e-12);
  EXPECT_EQ(camera.near_plane, 0.5);
  EXPECT_FALSE(camera.far_plane);
  EXPECT_EQ(pose.cameras.at(1).projection, Projection::orthographic);
  EXPECT_EQ(pose.cameras.at(1).half_height, 3);
  EXPECT_EQ(pose.cameras.at(1).far_plane, 8);
  EXPECT_EQ(pose.lights,
            (std::vector<Light>{{"rig", LightType::spot, camera.eye, camera.forward, {1, 0, 0}, 20, 4, 30, 45}}));
}

TEST(GltfNodes, InstancesShareOneMeshAndComeBeforeTheNodeTransform) {
  GltfModel model;
  model.set("/nodes/0/scale", "[2, 2, 2]");
  model.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION",
            model.add_accessor("VEC3", {0, 0, 1, 0, 0, 2}));
  model.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/ROTATION",
            model.add_accessor<std::int8_t>("VEC4", {0, 0, 0, 127, 0, 0, 90, 90}, true));
  const Pose pose = pose_scene(model.load(), {});
  ASSERT_EQ(pose.instances.size(), 2);
  EXPECT_EQ(pose.instances[0].mesh, pose.instances[1].mesh);
  EXPECT_TRUE(is_near(corner(pose.instances[0]), {2, 0, 2}));
  EXPECT_TRUE(is_near(corner(pose.instances[1]), {0, 2, 4}));
}

TEST(GltfAnimation, LinearKeysRestAtBothEnds) {
  GltfModel model;
  model.set("/nodes/0/scale", "[3, 1, 1]");
  animate(model, "translation", "LINEAR", model.add_accessor("VEC3", {0, 0, 4, 0, 0, 8}));
  const Scene scene = model.load();
  EXPECT_TRUE(is_near(corner_at(scene, {}), {3, 0, 0}));
  EXPECT_TRUE(is_near(corner_at(scene, 0), {3, 0, 4}));
  EXPECT_TRUE(is_near(corner_at(scene, 1.5), {3, 0, 5}));
  EXPECT_TRUE(is_near(corner_at(scene, 99), {3, 0, 8}));
  EXPECT_EQ(animation_duration(scene), 3);
}

TEST(GltfAnimation, AStepChangesAtItsKey) {
  GltfModel model;
  animate(model, "scale", "STEP", model.add_accessor("VEC3", {2, 1, 1, 5, 1, 1}));
  EXPECT_TRUE(is_near(corner_at(model.load(), 2.999), {2, 0, 0}));
  EXPECT_TRUE(is_near(corner_at(model.load(), 3), {5, 0, 0}));
}

TEST(GltfAnimation, ARotationTurnsEvenlyAndTheShortWay) {
  GltfModel model;
  animate(model, "rotation", "LINEAR", model.add_accessor("VEC4", {0, 0, 0, 1, 0, 0, -kHalfRoot, -kHalfRoot}));
  EXPECT_TRUE(is_near(corner_at(model.load(), 1 + 2.0 / 3), {std::sqrt(0.75), 0.5, 0}));
}

TEST(GltfAnimation, ASplineReproducesACubic) {
  // z = t^3 has the values 1 and 27 and the slopes 3 and 27 at the keys.
  GltfModel model;
  animate(model, "translation", "CUBICSPLINE",
          model.add_accessor("VEC3", {0, 0, 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99}));
  for (const double t : {1.0, 1.5, 2.25, 3.0}) EXPECT_TRUE(is_near(corner_at(model.load(), t), {1, 0, t * t * t}));
}

TEST(GltfAnimation, OnlyTheChosenOnePlays) {
  GltfModel model;
  animate(model, "translation", "LINEAR", model.add_accessor("VEC3", {2, 2, 2, 2, 2, 2}));
  model.set("/animations/1", R"({"name": "grow", "samplers": [{"input": 2, "output": 1}],
                                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]})");
  const Scene scene = model.load();
  EXPECT_TRUE(is_near(corner_at(scene, 2), {3, 2, 2}));
  for (const char* name : {"grow", "1"}) {
    EXPECT_TRUE(is_near(corner(pose_scene(scene, {.time = 2, .animation = name}).instances.at(0)), {2, 0, 0}));
  }
  EXPECT_TRUE(refuses<SettingError>([&] { pose_scene(scene, {.animation = "run"}); }, "1 \"grow\""));
}

TEST(GltfMorph, WeightsComeFromTheAnimationTheNodeOrTheMesh) {
  GltfModel model;
  model.set("@/targets/0/POSITION", model.add_accessor("VEC3", {0, 0, 0, 0, 0, 1, 0, 0, 0}));
  model.set("@/targets/1/POSITION", model.add_accessor("VEC3", {0, 0, 0, 8, 0, 0, 0, 0, 0}));
  EXPECT_TRUE(is_near(corner_at(model.load(), {}), {1, 0, 0}));
  EXPECT_TRUE(is_near(corner_at(model.set("/meshes/0/weights", "[0.5, 0.25]").load(), {}), {3, 0, 0.5}));
  EXPECT_TRUE(is_near(corner_at(model.set("/nodes/0/weights", "[0, 0]").load(), {}), {1, 0, 0}));
  animate(model, "weights", "LINEAR", model.add_accessor("SCALAR", {0, 1, 2, -1}));
  const Instance instance = pose_scene(model.load(), {.time = 2}).instances.at(0);
  EXPECT_TRUE(is_near(corner(instance), {1, 0, 1}));
  const Float3 normal = instance.mesh->normals.at(0);
  EXPECT_TRUE(is_near({normal.x, normal.y, normal.z}, {-kHalfRoot, 0, kHalfRoot}))
      << "the flat normal of the morphed face";
}

TEST(GltfMorph, ACompactSceneKeepsSparseTargetsSparse) {
  // The triangle leaves out vertex 0, which the target moves too.
  GltfModel model;
  model.set("@/attributes/POSITION", model.add_accessor("VEC3", {9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0}));
  model.set("@/indices", model.add_accessor<std::uint8_t>("SCALAR", {1, 2, 3}));
  model.set(
      "/accessors/3",
      R"({"type": "VEC3", "componentType": 5126, "count": 4, "sparse": {"count": 2, "indices": {"componentType": 5121}}})");
  model.set("/accessors/3/sparse/indices/bufferView", model.add_view({0, 2}));
  model.set("/accessors/3/sparse/values/bufferView", model.add_view(bytes_of<float>({7, 7, 7, 0, 0, 4})));
  model.set("@/targets/0/POSITION", 3).set("/meshes/0/weights", "[0.5]");
  for (const bool compact : {false, true}) {
    const Scene scene = model.load({.compact = compact});
    EXPECT_EQ(scene.primitives[0].deformation->morph_targets.at(0).positions.size(), compact ? 1 : 3);
    EXPECT_TRUE(is_near(corner_at(scene, {}, 0), {0, 0, 0}));
    EXPECT_TRUE(is_near(corner_at(scene, {}, 1), {1, 0, 2}));
  }
}

TEST(GltfAnimation, ACompactSceneSharesKeys) {
  GltfModel model;
  animate(model, "translation", "LINEAR", model.add_accessor("VEC3", {2, 2, 2, 4, 4, 4}));
  model.set("/animations/0/channels/1", R"({"sampler": 0, "target": {"node": 0, "path": "scale"}})");
  for (const bool compact : {false, true}) {
    const Scene scene = model.load({.compact = compact});
    const std::vector<AnimationChannel>& channels = scene.animations.at(0).channels;
    EXPECT_EQ(channels.at(0).key_values().data() == channels.at(1).key_values().data(), compact);
    EXPECT_EQ(channels[0].times.size(), compact ? 0 : 2);
    EXPECT_TRUE(is_near(corner_at(scene, 2), {6, 3, 3}));
  }
}

/// Corner 0 follows the root joint, corner 1 its child, and corner 2 both, through a second set of joints.
class GltfSkin : public testing::Test {
 protected:
  GltfSkin() {
    model_.set("/nodes",
               R"([{"mesh": 0, "skin": 0, "translation": [50, 50, 50]}, {"children": [2], "translation": [0, 0, 7]},
                             {"translation": [1, 0, 0], "scale": [3, 1, 1]}])");
    model_.set("/scenes/0/nodes", "[0, 1]").set("/skins/0/joints", "[1, 2]");
    model_.set("/skins/0/inverseBindMatrices",
               model_.add_accessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
                                            1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1}));
    model_.set("@/attributes/NORMAL", model_.add_accessor("VEC3", {0, 0, 1, 0.6F, 0.8F, 0, 0, 0, 1}));
    model_.set("@/attributes/JOINTS_0",
               model_.add_accessor<std::uint8_t>("VEC4", {0, 99, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}));
    model_.set("@/attributes/WEIGHTS_0", model_.add_accessor("VEC4", {1, 0, 0, 0, 0.98F, 0, 0, 0, 0.8F, 0, 0, 0}));
    model_.set("@/attributes/JOINTS_1",
               model_.add_accessor<std::uint16_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}));
    model_.set("@/attributes/WEIGHTS_1",
               model_.add_accessor<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 51}, true));
  }

  GltfModel model_;
};

TEST_F(GltfSkin, VerticesFollowTheJointsAndNotTheNode) {
  for (const char* roots : {"[0, 1]", "[0]"}) {
    const Instance instance = pose_scene(model_.set("/scenes/0/nodes", roots).load(), {}).instances.at(0);
    EXPECT_TRUE(is_near(corner(instance, 0), {0, 0, 7}));
    EXPECT_TRUE(is_near(corner(instance, 1), {1 + 3 * (1 + 1), 0, 7}));
    EXPECT_TRUE(is_near(corner(instance, 2), {0.2 * (1 + 3), 1, 7}));
    const Float3 normal = instance.mesh->normals.at(1);
    EXPECT_TRUE(is_near({normal.x, normal.y, normal.z}, glm::normalize(glm::dvec3(0.6 / 3, 0.8, 0))));
  }
}

TEST_F(GltfSkin, AMirroredAndFarSkeletonKeepsItsWindingAndPrecision) {
  model_.set("/nodes/1/scale", "[1, -1, 1]").set("/nodes/1/translation", "[1e8, 0, 0]");
  const Instance instance = pose_scene(model_.load(), {}).instances.at(0);
  EXPECT_LT(glm::determinant(instance.transform), 0);
  EXPECT_TRUE(is_near(corner(instance, 2), {1e8 + 0.8, -1, 0}));
}

TEST(GltfSkinning, TheWindingComesFromTheJointsThatAFaceFollows) {
  GltfModel model;
  model.set("/nodes", R"([{"mesh": 0, "skin": 0}, {}, {}])").set("/skins/0/joints", "[1, 2]");
  model.set("@/attributes/JOINTS_0", model.add_accessor<std::uint8_t>("VEC4", std::vector<std::uint8_t>(12, 1)));
  model.set("@/attributes/WEIGHTS_0", model.add_accessor("VEC4", std::vector<float>(12, 0.25F)));
  model.set("@/attributes/NORMAL", model.add_accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1}));
  model.set("@/attributes/TANGENT", model.add_accessor("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}));
  for (const int unused : {1, -1}) {
    for (const int followed : {1, -1}) {
      model.set("/nodes/1/scale", "[1, 1, 1]").set("/nodes/1/scale/0", unused);
      model.set("/nodes/2/scale", "[1, 1, 1]").set("/nodes/2/scale/0", followed);
      const Instance instance = pose_scene(model.load(), {}).instances.at(0);
      const double handedness = glm::determinant(instance.transform);
      const glm::dvec3 winding =
          glm::cross(corner(instance, 1) - corner(instance, 0), corner(instance, 2) - corner(instance, 0));
      // A mirror in x leaves the face looking along +z, and its bitangent along +y.
      EXPECT_TRUE(is_near(handedness * winding, {0, 0, 1})) << unused << followed;
      EXPECT_EQ(handedness * instance.mesh->tangents.at(0).w, followed);
    }
  }
}

TEST_F(GltfSkin, AVolumeKeepsTheScaleOfItsJoints) {
  model_.set("/nodes/1/scale", "[0.01, 0.01, 0.01]").set("/nodes/2/scale", "[1, 1, 1]").set("@/material", 0);
  model_.set(
      "/materials/0/extensions",
      R"({"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_volume": {"thicknessFactor": 1}})");
  const Instance instance = pose_scene(model_.load(), {}).instances.at(0);
  EXPECT_NEAR(glm::length(instance.transform[1]), 0.01, 1e-9);
  EXPECT_TRUE(is_near(corner(instance, 1), {0.03, 0, 7}));
}

TEST_F(GltfSkin, AJointMustExist) {
  EXPECT_TRUE(refuses<DataError>([&] { model_.set("/skins/0/joints", "[1]").load(); }, "nodes[0].skin: has 1 joints"));
  EXPECT_TRUE(
      refuses<DataError>([&] { model_.set("/skins/0/joints", "[0, 1, 2]").load(); }, "2 matrices for 3 joints"));
}

TEST_F(GltfSkin, AppendedScenesEachKeepTheirSkinAnimationAndVariants) {
  animate(model_, "translation", "LINEAR", model_.add_accessor("VEC3", {0, 0, 4, 0, 0, 8}));
  model_.set("/animations/0/channels/0/target/node", 1).set("/materials", "[{}]");
  model_.set("/extensions/KHR_materials_variants/variants", R"([{"name": "night"}])");
  model_.set("@/extensions/KHR_materials_variants/mappings", R"([{"material": 0, "variants": [0]}])");
  Scene both;
  append_scene(both, model_.load(), glm::dmat4(1));
  append_scene(both, model_.load(), Trs{.translation = {0, 10, 0}}.matrix());
  const Pose pose = pose_scene(both, {.time = 2, .variant = "night"});
  EXPECT_TRUE(is_near(corner(pose.instances.at(0)), {7, 0, 6}));
  EXPECT_TRUE(is_near(corner(pose.instances.at(1)), {7, 10, 6}));
  EXPECT_EQ(pose.instances.at(1).material, 2);
  EXPECT_EQ(both.variants.size(), 1);
}

TEST(Posing, MeshesAreCompletedOnlyWhenTheyMustBe) {
  GltfModel model;
  model.set("@/attributes/NORMAL", model.add_accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1}));
  model.set("@/attributes/TEXCOORD_0", model.add_accessor("VEC2", {0, 1, 1, 1, 0, 0}));
  const Scene plain = model.load();
  EXPECT_EQ(pose_scene(plain, {}).instances.at(0).mesh, plain.primitives.at(0).mesh);

  const Scene bumpy = model.set("@/material", 0).set("/materials/0/normalTexture/index", model.add_texture(255)).load();
  PoseCache cache;
  const auto first = pose_scene(bumpy, {}, cache).instances.at(0).mesh;
  EXPECT_EQ(first->tangents.at(0), (Float4{1, 0, 0, 1}));
  EXPECT_EQ(pose_scene(bumpy, {.time = 1}, cache).instances.at(0).mesh, first);
  EXPECT_NE(pose_scene(bumpy, {.mesh = {.normals = NormalSource::flat}}, cache).instances.at(0).mesh, first);
}

TEST(Posing, GeneratedTangentsFollowTheNormalMapsTransform) {
  GltfModel model;
  model.set("@/attributes/TEXCOORD_0", model.add_accessor("VEC2", {0, 1, 1, 1, 0, 0}));
  model.set("@/material", 0).set("/materials/0/normalTexture/index", model.add_texture(255));
  const auto expect_tangent = [&](const char* transform, const glm::dvec3& direction, float sign) {
    model.set("/materials/0/normalTexture/extensions/KHR_texture_transform", transform);
    const Float4 tangent = pose_scene(model.load(), {}).instances.at(0).mesh->tangents.at(0);
    EXPECT_TRUE(is_near({tangent.x, tangent.y, tangent.z}, direction)) << transform;
    EXPECT_EQ(tangent.w, sign) << transform;
  };
  expect_tangent(R"({"scale": [3, 5], "offset": [1, 2]})", {1, 0, 0}, 1);
  expect_tangent(R"({"scale": [-1, 1]})", {-1, 0, 0}, -1);
  // After a quarter turn the map's u is the mesh's v, which runs along -y.
  expect_tangent(R"({"rotation": 1.5707963267948966})", {0, -1, 0}, 1);
}

TEST(GltfNodes, AHiddenNodeHidesAllBelowItButCameras) {
  GltfModel model;
  model.set(
      "/nodes",
      R"([{"mesh": 0, "children": [1]}, {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
    {"mesh": 0, "camera": 0, "extensions": {"KHR_node_visibility": {"visible": true}, "KHR_lights_punctual": {"light": 0}}}])");
  model.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
  model.set("/extensions/KHR_lights_punctual/lights/0/type", R"("point")");
  const Pose pose = pose_scene(model.load(), {});
  EXPECT_EQ(pose.instances.size(), 1);
  EXPECT_TRUE(pose.lights.empty());
  EXPECT_EQ(pose.cameras.size(), 1);
}

TEST(Posing, AHandMadeSceneIsChecked) {
  Scene scene = GltfModel().load();
  scene.nodes.at(0).primitives.push_back(4);
  EXPECT_TRUE(refuses<DataError>([&] { pose_scene(scene, {}); }, "node 0 refers to primitive 4"));
  scene.nodes = {{.parent = 0}};
  EXPECT_TRUE(refuses<DataError>([&] { pose_scene(scene, {}); }, "does not come after its parent"));
  const glm::dmat4 huge = glm::dmat3(1e30);
  scene.nodes = {{.transform = huge}, {.name = "huge", .parent = 0, .transform = huge}};
  EXPECT_TRUE(refuses<DataError>([&] { pose_scene(scene, {}); }, "\"huge\" has a transform that is not finite"));
}

}  // namespace
}  // namespace tessera::test
