#include <future>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#ifdef TESSERA_WITH_TBB
#include <oneapi/tbb/task_arena.h>
#endif

#include <tessera/renderer/tessera.hpp>

#include "refusal.hpp"
#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

/// A mesh without normals, a texture, glass and a blended surface, each of which has parallel work of its own.
Scene busy_scene(int threads) {
  Scene scene = load_scene("builtin:torus", {.threads = threads});
  Mesh ball = make_sphere(24, 12);
  ball.normals.clear();
  const TextureMap ramp = painted_map(64, [](double u, double v) { return glm::dvec3(u, v, 1); });
  add_object(scene, ball, wearing(Map::base_color, ramp), placed({0, 1, 0}, glm::dvec3(0.5)));
  add_object(scene, make_cube(1), {.roughness = 0.3F, .transmission = 1}, placed({1, 0.5, 1}, glm::dvec3(0.4)));
  add_object(scene, wall(1), {.alpha = 0.4F, .alpha_mode = AlphaMode::blend});
  return scene;
}

/// Prepares the scene anew, and draws frames that between them take every pass.
std::string hashes_of_frames(const Scene& scene, int threads) {
  Renderer renderer(scene);
  std::string hashes;
  for (const char* flags : {"env=white", "env=none bloom=0.1 orbit=50,20", "env=none shading=gouraud samples=1"}) {
    Settings settings = with_flags(std::string("size=130x70 sun=1,2,1 shadow-size=128 ") + flags);
    settings.threads = threads;
    hashes += picture_hash(renderer.render(settings));
  }
  return hashes;
}

TEST(Threads, TheirNumberChangesNoPixel) {
  const std::string alone = hashes_of_frames(busy_scene(1), 1);
  for (const int threads : {2, 7}) EXPECT_EQ(hashes_of_frames(busy_scene(threads), threads), alone) << threads;
}

TEST(Threads, RenderersOnSeveralHostThreadsDrawWhatEachDrawsAlone) {
  const Scene shared = busy_scene(0);
  std::vector<std::future<std::string>> together;
  for (const int threads : {0, 0, 1, 7}) {
    together.push_back(std::async(std::launch::async, hashes_of_frames, std::cref(shared), threads));
  }
  for (const auto& result : together) result.wait();
  const std::string alone = hashes_of_frames(shared, 1);
  for (auto& result : together) EXPECT_EQ(result.get(), alone);
}

TEST(Threads, LoadingRefusesANegativeNumber) {
  EXPECT_TRUE(refuses<SettingError>([] { load_scene("builtin:torus", {.threads = -2}); }, "threads: -2"));
}

#ifdef TESSERA_WITH_TBB
TEST(Threads, ARendererDrawsInsideAHostsArena) {
  const Scene scene = busy_scene(0);
  const std::string outside = hashes_of_frames(scene, 1);
  for (const int threads : {0, 2}) {
    tbb::task_arena(1, 0).execute([&] { EXPECT_EQ(hashes_of_frames(scene, threads), outside) << threads; });
  }
}
#endif

}  // namespace
}  // namespace tessera::test
