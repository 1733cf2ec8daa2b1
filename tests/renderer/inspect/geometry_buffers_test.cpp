#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/isa.hpp>

#include "renderer/inspect/every_stage.hpp"

namespace tessera::test {
namespace {

constexpr GeometryRequest kAllBuffers = {.triangles = true, .face_normals = true, .positions = true, .uvs = true};

/// With small triangles, and with blended ones that tie with an opaque, a masked and each other.
Scene crowded() {
  Scene scene = everything();
  const Material veil = {.double_sided = true, .alpha = 0.5F, .alpha_mode = AlphaMode::blend};
  const glm::dmat4 left = placed({-1.6, 0.6, 0}, glm::dvec3(0.3));
  const glm::dmat4 right = placed({1.6, 0.6, 0}, glm::dvec3(0.3));
  add_object(scene, wall(), veil, left);
  add_object(scene, wall(), {}, left);
  add_object(scene, wall(), {.alpha_mode = AlphaMode::mask}, right);
  add_object(scene, wall(), veil, right);
  add_object(scene, wall(), veil, right);
  add_object(scene, make_sphere(48, 24), {}, placed({-1.3, -0.4, 0.5}, glm::dvec3(0.4)));
  return scene;
}

void expect_near(const Float3& found, const Float3& expected, float tolerance) {
  EXPECT_NEAR(found.x, expected.x, tolerance);
  EXPECT_NEAR(found.y, expected.y, tolerance);
  EXPECT_NEAR(found.z, expected.z, tolerance);
}

TEST(GeometryBuffers, OnePassGivesTheBitsOfTwoOnEveryInstructionSet) {
  Renderer renderer(crowded());
  Picture picture;
  GeometryBuffers together;
  for (const char* more :
       {"samples=1", "samples=4", "samples=4 mask-coverage=on", "samples=8 shading=gouraud region=3,5,66,30",
        "supersample=2", "brdf=unlit bloom=0.1 far=4", "view=depth"}) {
    Settings settings = with_flags(kEverything + more);
    settings.isa = Isa::scalar;
    const std::string hash = picture_hash(renderer.render(settings));
    const GeometryBuffers alone = renderer.render_geometry(settings, kAllBuffers);
    for (const Isa isa : supported_isas()) {
      SCOPED_TRACE(fmt::format("{}, {}", more, isa_name(isa)));
      settings.isa = isa;
      renderer.render_with_geometry(picture, together, settings, kAllBuffers);
      EXPECT_EQ(picture_hash(picture), hash);
      EXPECT_TRUE(together.depth == alone.depth && together.positions == alone.positions);
      EXPECT_TRUE(together.objects == alone.objects && together.triangles == alone.triangles);
      EXPECT_TRUE(together.normals == alone.normals && together.face_normals == alone.face_normals);
      EXPECT_TRUE(together.uvs == alone.uvs);
    }
  }
}

TEST(GeometryBuffers, AndTheFastViewsHoldWhatTheScalarStagesNote) {
  Renderer renderer(crowded());
  // With a number, a view listens to the scalar kernels.
  const auto noted = [&](const std::string& view) {
    return renderer.render(with_flags(kEverything + "view=" + view + ":0")).linear;
  };
  for (const char* view : {"object-number", "triangle-number", "weights", "to-eye", "depth", "position-from-eye",
                           "interpolated-normal", "normal-length", "side", "uv", "base-color", "opacity", "normal",
                           "n-dot-v", "roughness", "alpha", "metallic", "f0", "occlusion"}) {
    EXPECT_TRUE(renderer.render(with_flags(kEverything + "view=" + view)).linear == noted(view)) << view;
  }
  const GeometryBuffers buffers = renderer.render_geometry(with_flags(kEverything), kAllBuffers);
  const FloatImage depth = noted("depth");
  const FloatImage normals = noted("normal");
  const FloatImage objects = noted("object-number");
  const FloatImage triangles = noted("triangle-number");
  for (std::size_t i = 0; i < depth.pixels.size(); ++i) {
    ASSERT_EQ(buffers.depth.pixels[i], depth.pixels[i].x);
    ASSERT_EQ(buffers.normals.pixels[i], (Float3{normals.pixels[i].x, normals.pixels[i].y, normals.pixels[i].z}));
    ASSERT_EQ(buffers.objects.pixels[i], objects.pixels[i].x);
    ASSERT_EQ(buffers.triangles.pixels[i], triangles.pixels[i].x);
  }
}

TEST(GeometryBuffers, PlaceEachPixelOnAClippedFloorOnTheAxesAskedFor) {
  // The floor is mirrored, passes behind the eye, and has vertex normals that are not its plane's.
  const Mesh floor = {.indices = {0, 1, 2},
                      .positions = {{-20, 0, -20}, {0, 0, 20}, {20, 0, -20}},
                      .normals = std::vector<Float3>(3, {0, 0.8F, 0.6F}),
                      .uv_sets = {{{-20, -20}, {0, 20}, {20, -20}}}};
  Renderer renderer(scene_of(floor, {}, placed({0, 0, 0}, {-1, 1, 1})));
  // The camera looks along +x, so +z is to its right. This pixel's ray falls by 1/2 and goes right by 1/4.
  const Settings settings = with_flags("size=36x30 fov=90 eye=1,2,3 target=2,2,3 env=none lens-shift=0.0069444444,0");
  const auto on = [&](Axes axes) {
    GeometryRequest request = kAllBuffers;
    request.axes = axes;
    return renderer.render_geometry(settings, request);
  };
  const GeometryBuffers world = on(Axes::world);
  EXPECT_NEAR(world.depth.at(21, 22), 4, 2e-3);
  expect_near(world.positions.at(21, 22), {5, 0, 4}, 2e-3F);
  expect_near(world.normals.at(21, 22), {0, 0.8F, 0.6F}, 1e-6F);
  expect_near(world.face_normals.at(21, 22), {0, 1, 0}, 1e-6F);
  EXPECT_NEAR(world.uvs.at(21, 22).x, -5, 2e-3);
  EXPECT_NEAR(world.uvs.at(21, 22).y, 4, 2e-3);
  EXPECT_EQ(world.triangles.at(21, 22), 0);
  EXPECT_EQ(world.triangles.at(21, 2), -1);
  expect_near(on(Axes::opengl_camera).positions.at(21, 22), {1, -2, -4}, 2e-3F);
  expect_near(on(Axes::opencv_camera).positions.at(21, 22), {1, 2, 4}, 2e-3F);
  expect_near(on(Axes::opencv_camera).normals.at(21, 22), {0.6F, -0.8F, 0}, 1e-6F);
  expect_near(on(Axes::opencv_camera).face_normals.at(21, 22), {0, -1, 0}, 1e-6F);
}

TEST(GeometryBuffers, HoldOnlyWhatIsAskedForAndNameTheObjects) {
  Scene scene = scene_of(wall(), {.name = "paint"});
  scene.nodes[0].name = "sign";
  scene.primitives[0].name = "board";
  Renderer renderer(scene);
  const Settings settings = with_flags(kFacingWall + "size=8x8 env=none ground=on");
  Picture picture;
  GeometryBuffers buffers = renderer.render_geometry(settings, kAllBuffers);
  const float* memory = buffers.depth.pixels.data();
  renderer.render_with_geometry(picture, buffers, settings, {.normals = false});
  EXPECT_EQ(buffers.depth.pixels.data(), memory);
  EXPECT_TRUE(buffers.normals.pixels.empty() && buffers.uvs.pixels.empty());
  const ObjectNames& names = buffers.object_names.at(buffers.objects.at(4, 4));
  EXPECT_EQ(names.node + names.mesh + names.material, "signboardpaint");
  EXPECT_EQ(names.material_index, 0);
  EXPECT_EQ(buffers.object_names.at(1).node, "ground");
}

}  // namespace
}  // namespace tessera::test
