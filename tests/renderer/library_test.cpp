#include <cmath>
#include <vector>

#include <gtest/gtest.h>
#include <malloc.h>

#include <tessera/rasterizer/rasterize.hpp>
#include <tessera/renderer/tessera.hpp>

#include "refusal.hpp"
#include "renderer/stage.hpp"
#include "scratch_folder.hpp"

// Null, unless a sanitizer has replaced malloc.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace tessera::test {
namespace {

std::size_t bytes_in_use() {
  if (__sanitizer_get_current_allocated_bytes != nullptr) return __sanitizer_get_current_allocated_bytes();
  return mallinfo2().uordblks + mallinfo2().hblkhd;
}

TEST(Library, ATextureFromAnArrayKeepsItsRowsAndItsDepth) {
  const auto lower_left = [](std::shared_ptr<const TextureImage> image) {
    Material material = {.workflow = Workflow::unlit};
    material.map(Map::base_color).image = std::move(image);
    return draw(scene_of(wall(), material), kFacingWall + "size=2x2 filter=nearest").at(0, 1).x;
  };
  // sRGB 188 is 0.5029 in linear light, and 32768 of 65535 is 0.2140.
  EXPECT_NEAR(lower_left(make_texture(2, 2, 1, std::vector<std::uint8_t>{0, 0, 188, 0})), 0.5029, 1e-4);
  EXPECT_NEAR(lower_left(make_texture(2, 2, 1, std::vector<std::uint16_t>{0, 0, 32768, 0})), 0.2140, 1e-4);
}

TEST(Library, BadArraysAreRefusedAndAddNothing) {
  Scene scene;
  EXPECT_TRUE(
      refuses<DataError>([] { make_texture(2, 2, 3, std::vector<std::uint8_t>(11)); }, "needs 12 samples, but has 11"));
  EXPECT_TRUE(refuses<DataError>([] { make_texture(-1, -1, 1, std::vector<std::uint8_t>(1)); }, "at least one texel"));
  EXPECT_TRUE(refuses<LimitError>([] { make_texture(20000, 1, 1, std::vector<std::uint8_t>(20000)); }, "16384"));
  EXPECT_TRUE(refuses<DataError>([&] { add_object(scene, {.positions = {{0, 0, 0}, {1, 0, 0}}}); }, "multiple of 3"));
  EXPECT_TRUE(refuses<DataError>([&] { add_object(scene, wall(), {.roughness = NAN}); }, "roughness is not finite"));
  EXPECT_TRUE(refuses<DataError>([&] { add_object(scene, wall(), {.base_color = {255, 0, 0}}); }, "255, above 1"));
  EXPECT_TRUE(refuses<DataError>([&] { add_light(scene, {.intensity = -1}); }, "intensity is -1, below 0"));
  EXPECT_TRUE(refuses<DataError>([&] { add_light(scene, {.direction = {0, 0, 0}}); }, "not a direction"));
  EXPECT_TRUE(refuses<DataError>([&] { add_light(scene, {.inner_angle = 50}); }, "inner_angle is 50, above 45"));
  EXPECT_TRUE(refuses<DataError>([&] { add_object(scene, {.topology = Topology{}}); }, "topology 0"));
  EXPECT_TRUE(refuses<DataError>([&] { add_object(scene, wall(), {}, glm::dmat4(NAN)); }, "not finite"));
  const glm::dmat4 by_rows(1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  EXPECT_TRUE(refuses<DataError>([&] { add_object(scene, wall(), {}, by_rows); }, "transposed"));
  EXPECT_TRUE(scene.nodes.empty() && scene.primitives.empty() && scene.materials.empty());
}

TEST(Library, StructsFilledByHandAreCheckedToo) {
  const auto refused = [](const std::function<void(Scene&)>& spoil, const char* words) {
    Scene scene = scene_of(wall(), {});
    spoil(scene);
    return refuses<DataError>([&] { draw(scene, ""); }, words);
  };
  const TextureMap empty = {.image = std::make_shared<TextureImage>(TextureImage{.width = 4, .height = 4})};
  EXPECT_TRUE(refused([&](Scene& scene) { scene.materials[0].map(Map::normal) = empty; }, "needs 64 samples"));
  EXPECT_TRUE(refused([](Scene& scene) { scene.lights.push_back({.intensity = INFINITY}); }, "intensity"));
  EXPECT_TRUE(refused([](Scene& scene) { scene.cameras.push_back({.fov = 0}); }, "between 0 and 180"));
  EXPECT_TRUE(refused([](Scene& scene) { scene.nodes[0].transform[3].x = NAN; }, "node 0"));
  EXPECT_TRUE(refused([](Scene& scene) { scene.nodes[0].transform[0].w = 2; }, "transposed"));
  const auto with_keys = [](const std::vector<float>& times, std::size_t values) {
    const AnimationChannel channel = {.times = times, .values = std::vector<float>(values)};
    return [channel](Scene& scene) { scene.animations.push_back({.channels = {channel}}); };
  };
  EXPECT_TRUE(refused(with_keys({0, 1}, 7), "do not match its times"));
  EXPECT_TRUE(refused(with_keys({1, 0}, 6), "times fall"));
  EXPECT_TRUE(refused(with_keys({0, NAN}, 6), "not finite"));
  const auto one_vertex = std::make_shared<Deformation>(Deformation{.morph_targets = {{.positions = {{0, 0, 1}}}}});
  EXPECT_TRUE(refused([&](Scene& scene) { scene.primitives[0].deformation = one_vertex; }, "morph target"));

  Material fifth_channel;
  fifth_channel.map(Map::roughness) = painted(1, 1, [](int, int) { return grey(9); });
  fifth_channel.map(Map::roughness).channel = 4;
  EXPECT_TRUE(refuses<DataError>([&] { Renderer(scene_of(wall(), {})).set_material(0, fifth_channel); }, "channel 4"));
}

TEST(Library, GeometryBuffersHoldTheNearestSurface) {
  Scene scene;
  scene.nodes.emplace_back();
  const int ball = add_object(scene, make_sphere(128, 64), {}, placed({0, 0, -2}, glm::dvec3(0.5)));
  const int pane = add_object(scene, wall(), {}, placed({-0.75, 0, -1}, glm::dvec3(0.25)));
  const GeometryBuffers buffers = Renderer(scene).render_geometry(with_flags(kFacingWall + "size=25x25"));

  // Pixel 17 lies 0.4 to the right of the centre: a 3-4-5 triangle on the ball.
  EXPECT_EQ(buffers.object_nodes.at(buffers.objects.at(17, 12)), ball);
  EXPECT_NEAR(buffers.depth.at(17, 12), 3 - 0.3, 1e-3);
  EXPECT_NEAR(buffers.normals.at(17, 12).x, 0.8, 2e-3);
  EXPECT_EQ(buffers.object_nodes.at(buffers.objects.at(2, 12)), pane);
  EXPECT_NEAR(buffers.depth.at(2, 12), 2, 1e-5);
  EXPECT_EQ(buffers.objects.at(24, 0), -1);
  EXPECT_EQ(buffers.depth.at(24, 0), 0);
}

TEST(Library, TheRasterizerAloneFindsThePointOnEachPixelsRay) {
  // The floor passes behind the eye, so its triangles are clipped.
  const Mesh floor = make_plane(3);
  const RasterOptions options = {.size = {90, 70}, .transform = placed({0, -1, 0}, glm::dvec3(20))};
  const Raster raster = rasterize(floor, {.fov = 90}, options);
  EXPECT_EQ(raster.triangles.at(45, 10), -1);
  for (const Vec2<int> pixel : {Vec2<int>{3, 69}, {45, 40}, {80, 50}}) {
    const double depth = 35 / (pixel.y + 0.5 - 35);
    EXPECT_NEAR(raster.depth.at(pixel.x, pixel.y), depth, depth * 1e-3);
    const Float3 weights = raster.weights.at(pixel.x, pixel.y);
    const auto corner_x = [&](int k) {
      return floor.positions[floor.indices.at(3 * raster.triangles.at(pixel.x, pixel.y) + k)].x;
    };
    EXPECT_NEAR(20 * (weights.x * corner_x(0) + weights.y * corner_x(1) + weights.z * corner_x(2)),
                (pixel.x + 0.5 - 45) / 35 * depth, depth * 1e-3);
  }
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(rasterize(floor, {.fov = 90}, {options.size, options.transform, true, isa}).weights, raster.weights);
  }
  const Camera below = {.eye = {0, -2, 0}, .fov = 90};
  EXPECT_EQ(rasterize(floor, below, options).triangles.at(45, 10), -1);
  EXPECT_GE(rasterize(floor, below, {options.size, options.transform, false}).triangles.at(45, 10), 0);
  EXPECT_TRUE(refuses<SettingError>([&] { rasterize(floor, {}, {.size = {0, 4}}); }, "size"));
  EXPECT_TRUE(refuses<SettingError>([&] { rasterize(floor, {.near_plane = 0}); }, "near plane"));
}

TEST(Library, APictureOutlivesTheNextFrameAndCanBeDrawnInto) {
  Renderer renderer(scene_of(make_torus(16, 8), {}));
  const Settings small = with_flags("size=70x30 sun=1,1,1 shadows=off background=transparent");
  const Settings large = with_flags("size=90x80 background=1,0,0", small);
  const Picture& first = renderer.render(small);
  Picture reused = renderer.render(large);
  EXPECT_EQ(first.bytes.width, 70);

  const Rgba8* memory = reused.bytes.pixels.data();
  renderer.render_into(reused, small);
  EXPECT_EQ(picture_hash(reused), picture_hash(first));
  EXPECT_EQ(reused.bytes.pixels.data(), memory);
}

TEST(Library, AThousandRendersDoNotGrowTheHeap) {
  const Scene scene = scene_of(make_torus(16, 8), {});
  const std::string flags[] = {"", "bloom=0.1 roughness=0.2", "shading=gouraud size=20x50", "view=depth",
                               "ground=on supersample=2"};
  Renderer renderer(scene);
  const auto render = [&](int count) {
    for (int frame = 0; frame < count; ++frame) {
      // One thread, since which of several draws a tile decides whose buffers grow.
      Settings settings = with_flags("size=48x32 threads=1 sun=1,1,1 shadow-size=64 " + flags[frame % 5]);
      settings.camera.orbit.x = frame % 50 * 7;
      renderer.render(settings);
      if (frame % 50 == 0) Renderer(scene).explain(settings, 10, 10);
    }
  };
  render(100);
  const std::size_t before = bytes_in_use();
  render(1000);
  // The allocator's caches vary by a little. A leak of 32 bytes a frame would not fit.
  EXPECT_LT(bytes_in_use(), before + 16384);
}

TEST(Library, AMeshIsCheckedBeforeALooseMapUnwrapsIt) {
  const ScratchFolder folder;
  write_png(folder / "map.png", ByteImage(1, 1));
  Scene scene = scene_of(wall(), {});
  scene.primitives[0].mesh = std::make_shared<Mesh>(Mesh{.indices = {0, 0, 1000000}, .positions = {{0, 0, 0}}});
  const Settings settings = {.material = {.base_color_map = folder / "map.png"}};
  EXPECT_TRUE(refuses<DataError>([&] { Renderer(scene).render(settings); }, "index 1000000"));
}

TEST(Library, TheRasterizerTakesAMeshWithoutIndices) {
  const Mesh triangle = {.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}};
  EXPECT_EQ(rasterize(triangle, {.eye = {0, 0, 4}}, {.size = {9, 9}}).triangles.at(4, 4), 0);
}

TEST(Library, OfTwoBlendedLayersTheNearerHasTheDepth) {
  Mesh layers = wall(0);
  for (const std::uint32_t index : wall().indices) layers.indices.push_back(index + 4);
  for (const Float3& position : wall(-2).positions) layers.positions.push_back(position);
  layers.normals.clear();
  layers.uv_sets.clear();
  Renderer renderer(scene_of(layers, {.alpha = 0.5F, .alpha_mode = AlphaMode::blend}));
  EXPECT_NEAR(renderer.render_geometry(with_flags(kFacingWall + "size=4x4")).depth.at(1, 1), 1, 1e-5);
}

TEST(Library, AnAddedLightShines) {
  Scene scene = scene_of(wall(), {});
  add_light(scene, {.intensity = static_cast<float>(M_PI)});
  EXPECT_NEAR(draw(scene, kFacingWall + "brdf=lambert").at(3, 3).x, 1, 1e-6);
}

TEST(Library, LightsInAnyOrderDrawWhatTheirFlagsDraw) {
  Settings mixed = with_flags(kFacingWall);
  mixed.light.lights = {{.type = LightType::point, .position = {0.3, 0.1, 1}, .intensity = 0.7F},
                        {.direction = {0.2, 0.1, -1}},
                        {.direction = {-0.4, 0.3, -1}, .intensity = 0.3F}};
  Settings from_flags;
  apply_settings(from_flags, changed_settings(mixed));
  Renderer renderer(scene_of(wall(), {}));
  EXPECT_EQ(renderer.render(mixed).linear, renderer.render(from_flags).linear);
}

TEST(Library, OnlyAGltfFileHasScenesToChooseFrom) {
  EXPECT_TRUE(refuses<SettingError>([] { load_scene("builtin:cube", {.scene = "1"}); }, "only a glTF file"));
}

TEST(Library, AnImageWhosePixelsDoNotFillItIsRefused) {
  const ScratchFolder folder;
  Picture picture = {ByteImage(4, 4), FloatImage(4, 4)};
  for (const char* name : {"a.png", "a.exr", "a.pfm"}) save_picture(picture, folder / name);
  picture.bytes.height = picture.linear.height = 400;
  for (const char* name : {"a.png", "a.exr", "a.pfm"}) {
    EXPECT_TRUE(refuses<DataError>([&] { save_picture(picture, folder / name); }, "4x400, but has 16 pixels"));
    EXPECT_TRUE(refuses<DataError>([&] { compare_pictures(folder / name, picture); }, "4x400, but has 16 pixels"));
  }
  EXPECT_TRUE(refuses<DataError>([&] { write_float_image(folder / "a.exr", {}); }, "0x0"));
}

TEST(Library, AnAnimationMovesANodeFromWhereItWasPlaced) {
  Scene scene = scene_of(wall(), {}, translation({5, 0, 0}));
  scene.animations.push_back({.name = "rise"});
  scene.animations[0].channels.push_back(
      {.property = AnimatedProperty::translation, .times = {0, 1}, .values = {0, 1, 0, 0, 3, 0}});
  const auto place = [&](const PoseOptions& options) { return pose_scene(scene, options).instances[0].transform[3]; };
  EXPECT_EQ(place({}), glm::dvec4(5, 0, 0, 1));
  EXPECT_EQ(place({.animation = "rise"}), glm::dvec4(5, 1, 0, 1));
  EXPECT_EQ(place({.time = 0.5}), glm::dvec4(5, 2, 0, 1));
}

TEST(Library, ANormalMapOnAMissingUvSetUsesTheFirst) {
  Material material;
  material.map(Map::normal) = painted(1, 1, [](int, int) { return Rgba8{218, 128, 218, 255}; });
  material.map(Map::normal).uv_set = 1;
  EXPECT_NEAR(draw(scene_of(wall(), material), kFacingWall + "view=normal").at(3, 3).x, M_SQRT1_2, 1e-3);
}

TEST(Library, AResolvedCameraKeepsTheScenesClipPlanes) {
  Scene scene = scene_of(wall(), {});
  scene.cameras.push_back({.eye = {0, 0, 3}, .near_plane = 0.5, .far_plane = 2});
  scene.nodes.push_back({.camera = 0});
  const CameraSettings camera = Renderer(scene).resolve_camera({});
  EXPECT_EQ(camera.near_plane, 0.5);
  EXPECT_EQ(camera.far_plane, 2);
}

TEST(Library, OnlyThePicturesOwnPixelsAreCounted) {
  Renderer renderer(scene_of(wall(), {}, placed({0, 0, 0}, glm::dvec3(9))));
  for (const Isa isa : supported_isas()) {
    const Settings settings = with_flags(kFacingWall + "size=67x13 samples=1 env=none", {.isa = isa});
    const FrameStats stats = renderer.render(settings).stats;
    EXPECT_EQ(stats.shaded_pixels, 67 * 13) << isa_name(isa);
    EXPECT_EQ(stats.fragments, 67 * 13) << isa_name(isa);
  }
}

TEST(Library, PassesBeforeThePictureAddNoFragments) {
  for (const float transmission : {0.0F, 1.0F}) {
    Renderer renderer(scene_of(wall(), {.transmission = transmission}, placed({0, 0, 0}, glm::dvec3(9))));
    for (const char* flags : {"bloom=0", "bloom=0.1", "bloom=0.1 supersample=2", "exposure=auto"}) {
      const Settings settings =
          with_flags(kFacingWall + "size=67x13 samples=1 env=none " + flags, {.isa = Isa::scalar});
      const FrameStats stats = renderer.render(settings).stats;
      EXPECT_EQ(stats.fragments, 67 * 13) << flags << ", transmission " << transmission;
      EXPECT_EQ(stats.lanes_issued, 67 * 13) << flags << ", transmission " << transmission;
    }
  }
}

TEST(Library, RedrawnShadowMapsGiveTheSamePicture) {
  Renderer renderer(load_scene("builtin:torus"));
  const Settings settings = with_flags("size=32x32 ground=on sun=1,2,3 shadow-size=64");
  for (int frame = 0; frame < 2; ++frame) renderer.render(settings);
  const Picture kept = renderer.render(settings);
  const Picture redrawn = renderer.render(settings, {.redraw_shadows = true});
  EXPECT_GT(kept.stats.shadow_maps, 0);
  EXPECT_EQ(kept.stats.shadow_maps_kept, kept.stats.shadow_maps);
  EXPECT_EQ(redrawn.stats.shadow_maps_kept, 0);
  EXPECT_EQ(picture_hash(redrawn), picture_hash(kept));
}

TEST(Library, ASceneThatWasChangedNoLongerClaimsItsFile) {
  Renderer renderer(load_scene("builtin:cube"));
  EXPECT_EQ(renderer.scene().source.name, "builtin:cube");
  renderer.set_material(0, {.base_color = {1, 0, 0}});
  EXPECT_EQ(renderer.scene().source.name, "");
}

}  // namespace
}  // namespace tessera::test
