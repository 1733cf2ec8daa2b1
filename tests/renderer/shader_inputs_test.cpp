#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include <tessera/renderer/tessera.hpp>

#include "refusal.hpp"
#include "renderer/stage.hpp"

extern const tessera::CustomShader shift, show, angles, sums, even;

namespace tessera::test {
namespace {

const Material kUnlit = {.workflow = Workflow::unlit};

Settings using_shader(const CustomShader* shader, const ShaderParameters& parameters, const std::string& flags) {
  return with_flags("size=4x4 samples=1 env=none background=transparent " + flags,
                    {.shader = shader, .shader_parameters = parameters});
}

/// The pixel at (3, 1) of the wall, which every instruction set must agree on.
Float3 seen_on(const Scene& scene, const CustomShader& shader, const ShaderParameters& parameters,
               const std::string& flags = "") {
  Settings settings = using_shader(&shader, parameters, kFacingWall + flags);
  const Float4 pixel = Renderer(scene).render(settings).linear.at(3, 1);
  for (const Isa isa : supported_isas()) {
    settings.isa = isa;
    EXPECT_EQ(Renderer(scene).render(settings).linear.at(3, 1), pixel) << isa_name(isa);
  }
  return {pixel.x, pixel.y, pixel.z};
}

testing::AssertionResult is_about(const Float3& got, const Float3& wanted, float tolerance = 1e-4F) {
  const Float3 error = {std::abs(got.x - wanted.x), std::abs(got.y - wanted.y), std::abs(got.z - wanted.z)};
  if (std::max({error.x, error.y, error.z}) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got " << got.x << ", " << got.y << ", " << got.z;
}

float number_of(Map map) { return static_cast<float>(map); }

TEST(ShaderArithmetic, GivesWhatItSays) {
  const Float3 wanted[] = {{2, 4, 8},      {9, 5, 3},          {0.75, 2, 6}, {7.5, 7, 6}, {1, 3, 5},
                           {0.75, 1.5, 5}, {1, 0.15625, 0.75}, {1.5, 2, 3},  {4, 9, 25},  {2.71828F, 1.38629F, 5},
                           {1, 2, 0}};
  for (int i = 0; i < std::ssize(wanted); ++i) {
    EXPECT_TRUE(is_about(seen_on(scene_of(wall(), kUnlit), sums, {1, 2, 4, static_cast<float>(i)}), wanted[i])) << i;
  }
}

TEST(ShaderInputs, TangentsFollowTheUvsOfAMeshWithNoNormalMap) {
  Mesh mesh = wall();
  EXPECT_TRUE(is_about(seen_on(scene_of(mesh, kUnlit), show, {0}), {1, 0.5, 0.5}));
  EXPECT_TRUE(is_about(seen_on(scene_of(mesh, kUnlit), show, {1}), {0.5, 1, 0.5}));
  // Mirrored in the diagonal, u grows downwards and the image's top lies to the left.
  for (Float2& uv : mesh.uv_sets[0]) uv = {uv.y, uv.x};
  EXPECT_TRUE(is_about(seen_on(scene_of(mesh, kUnlit), show, {0}), {0.5, 0, 0.5}));
  EXPECT_TRUE(is_about(seen_on(scene_of(mesh, kUnlit), show, {1}), {0, 0.5, 0.5}));
  mesh.uv_sets.clear();
  const Float3 any = seen_on(scene_of(mesh, kUnlit), show, {0});
  EXPECT_NEAR(std::hypot(any.x - 0.5, any.y - 0.5), 0.5, 1e-4);
}

TEST(ShaderInputs, ABrdfSeesNoHAndTheTangents) {
  for (const std::string rate : {"phong", "gouraud", "flat"}) {
    EXPECT_TRUE(is_about(seen_on(scene_of(wall(), {}), angles, {}, "shadows=off sun=2,3,6,1 shading=" + rate),
                         {std::sqrt(13.0F / 14), 2.0F / 7, 3.0F / 7}))
        << rate;
  }
}

TEST(ShaderInputs, SlopesAreTheChangePerPixel) {
  EXPECT_TRUE(is_about(seen_on(scene_of(wall(), kUnlit), show, {2}, "time=1.5"), {0.25, 0.25, 1.5}));
}

TEST(ShaderInputs, TexturesAreReadWhereTheShaderSays) {
  const TextureMap ramp = painted(4, 4, [](int x, int /*y*/) { return grey(51 * (x + 1)); });
  for (const Map map : {Map::occlusion, Map::height}) {
    const Scene scene = scene_of(wall(), wearing(map, ramp, kUnlit));
    EXPECT_TRUE(is_about(seen_on(scene, show, {3, number_of(map), -0.5}, "relief=off"), {0.4F, 0.4F, 0.4F}));
    EXPECT_TRUE(is_about(seen_on(scene, show, {4, number_of(map)}, "relief=off"), {0.5, 0.5, 0.5}));
    EXPECT_TRUE(is_about(seen_on(scene, show, {3, number_of(Map::base_color)}), {1, 1, 1}));
    EXPECT_TRUE(is_about(seen_on(scene, show, {3, number_of(Map::normal)}), {0.5, 0.5, 1}));
  }
  const TextureMap faint = painted(2, 2, [](int /*x*/, int /*y*/) { return Rgba8{255, 188, 0, 64}; });
  const Scene cut_out = scene_of(wall(), wearing_cut_out(faint, kUnlit));
  EXPECT_TRUE(is_about(seen_on(cut_out, show, {3, number_of(Map::base_color)}), {1, 0.503F, 0}, 1e-3F));
}

/// Every number is a binary fraction, so moving the block rounds alike either way.
Scene block_over_floor(const glm::dvec3& step) {
  Mesh block = make_cube(1);
  for (Float3& position : block.positions) position = to_float3(to_double(position) + step * 2.0);
  Scene scene = scene_of(std::move(block), {.name = "block"}, placed({0, 1, 0}, glm::dvec3(0.5)));
  add_object(scene, make_plane(1), {.name = "floor"}, placed({0, 0, 0}, glm::dvec3(8)));
  return scene;
}

TEST(ShaderVertices, ShadowsFramingAndCullingFollowThem) {
  Renderer renderer(block_over_floor({0, 0, 0}));
  // The second camera sees nothing of the block where it began.
  for (const std::string flags : {"", "eye=3,2,4 target=3,2,0 fov=30", "shadow-catcher=on", "ground=on"}) {
    for (const glm::dvec3 step : {glm::dvec3(3, 1, 0), glm::dvec3(0, 16, 0), glm::dvec3(0)}) {
      const Settings plain = using_shader(nullptr, {}, "size=48x32 sun=1,2,1 shadow-size=128 " + flags);
      Settings moving = plain;
      moving.material_shaders = {{"block", &shift, {static_cast<float>(step.x), static_cast<float>(step.y)}}};
      EXPECT_EQ(picture_hash(renderer.render(moving)), picture_hash(Renderer(block_over_floor(step)).render(plain)))
          << flags << " " << step.y;
    }
  }
}

TEST(ShaderVertices, TheyMoveInTheWorldWithTheTimeAndTheMaps) {
  const TextureMap half = painted(2, 2, [](int /*x*/, int /*y*/) { return grey(51); });
  Renderer renderer(scene_of(wall(), wearing(Map::height, half), placed({0, 0, 0}, {4, 2, 0.5})));
  const Settings settings = using_shader(&shift, {0, 0, 0, 1, -5, 0.75}, kFacingWall + "relief=off time=4");
  const GeometryBuffers buffers = renderer.render_geometry(settings);
  EXPECT_EQ(buffers.objects.at(1, 1), -1);
  EXPECT_NEAR(buffers.depth.at(2, 1), 2, 1e-4);
  EXPECT_TRUE(is_about(buffers.normals.at(2, 1), {0.6F, 0, 0.8F}));
  renderer.set_material(0, {});
  EXPECT_NEAR(renderer.render_geometry(settings).depth.at(2, 1), 6, 1e-4);
}

TEST(ShaderVertices, TheStoryTellsHowEachMoved) {
  const Explanation story = Renderer(scene_of(wall(), {})).explain(using_shader(&shift, {0.25}, kFacingWall), 3, 2);
  ASSERT_FALSE(story.candidates.empty());
  const auto told = [&](const char* name) {
    const std::vector<NamedValue>& values = story.candidates[0].values;
    const auto found = std::ranges::find(values, name, &NamedValue::name);
    return found == values.end() ? std::vector<double>() : found->numbers;
  };
  EXPECT_EQ(told("vertex-1-unmoved"), (std::vector<double>{1, -1, 0}));
  EXPECT_EQ(told("vertex-1-step"), (std::vector<double>{0.25, 0, 0}));
  EXPECT_EQ(told("vertex-1-world"), (std::vector<double>{1.25, -1, 0}));
}

TEST(ShaderVertices, OneThatEndsUpNowhereIsAnErrorThatLeavesTheRendererSound) {
  Renderer renderer(scene_of(wall(), kUnlit));
  const Settings overflowing = using_shader(&shift, {3e38F, 0, 0, 3e38F}, kFacingWall + "time=1");
  EXPECT_TRUE(refuses<DataError>([&] { renderer.render(overflowing); }, "not finite"));
  EXPECT_EQ(renderer.render(using_shader(nullptr, {}, kFacingWall)).linear.at(1, 1).x, 1);
}

TEST(MaterialShaders, EachMaterialHasItsOwnShaderAndParameters) {
  Scene scene;
  int x = -3;
  for (const char* name : {"a", "b", "a", "c"}) {
    add_object(scene, wall(), {.name = name}, placed({x / 4.0, 0, 0}, {0.25, 1, 1}));
    x += 2;
  }
  Renderer renderer(scene);
  const float built_in = renderer.render(using_shader(nullptr, {}, kFacingWall + "env=white")).linear.at(3, 1).x;
  Settings settings = using_shader(&even, {0.25}, kFacingWall + "env=white");
  settings.material_shaders = {{"a", &even, {0.125}}, {"3", nullptr}, {"a", &even, {0.5}}};
  const FloatImage picture = renderer.render(settings).linear;
  EXPECT_NEAR(picture.at(0, 1).x, 0.5, 0.005);
  EXPECT_NEAR(picture.at(1, 1).x, 0.25, 0.005);
  EXPECT_NEAR(picture.at(2, 1).x, 0.5, 0.005);
  EXPECT_EQ(picture.at(3, 1).x, built_in);

  settings.material_shaders = {{"d", &even}};
  EXPECT_TRUE(refuses<SettingError>([&] { renderer.render(settings); }, "there is no material \"d\""));
}

}  // namespace
}  // namespace tessera::test
