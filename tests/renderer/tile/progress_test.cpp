#include <algorithm>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include <tessera/renderer/tessera.hpp>

#include "refusal.hpp"
#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

/// With every kind of pass: shadow maps, what lies behind glass, the glow, and jitters.
Scene ball_behind_glass() {
  Scene scene = scene_of(make_sphere(12, 6));
  add_object(scene, wall(1.5F), {.metallic = 0, .transmission = 1});
  return scene;
}

Settings with_every_pass(const std::string& flags) {
  return with_flags("size=130x70 samples=1 env=none ground=on shadow-size=128 bloom=0.1 supersample=2 " + flags,
                    {.light = {.lights = {default_key_light()}}});
}

std::vector<double> shares_of(Renderer& renderer, const Settings& settings) {
  std::vector<double> shares;
  renderer.set_progress_callback([&, caller = std::this_thread::get_id()](double done) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    shares.push_back(done);
    return true;
  });
  renderer.render(settings, {.stage_times = true});
  renderer.set_progress_callback({});
  return shares;
}

TEST(Progress, RisesFromZeroToOneOnTheCallersThread) {
  Renderer renderer(ball_behind_glass());
  for (const char* flags : {"threads=1", "threads=4", "view=normal", "view=tangent-arrows", "region=3,3,1,1"}) {
    const std::vector<double> shares = shares_of(renderer, with_every_pass(flags));
    ASSERT_GT(shares.size(), 2U) << flags;
    EXPECT_EQ(shares.front(), 0) << flags;
    EXPECT_EQ(shares.back(), 1) << flags;
    EXPECT_EQ(std::ranges::count(shares, 1.0), 1) << flags;
    EXPECT_TRUE(std::ranges::is_sorted(shares)) << flags;
  }
}

TEST(Progress, EqualPassesTakeEqualShares) {
  Renderer renderer(scene_of(wall()));
  // One tile in each of four passes.
  std::vector<double> shares = shares_of(renderer, with_flags("size=8x8 env=none supersample=4 threads=1"));
  shares.erase(std::unique(shares.begin(), shares.end(), [](double a, double b) { return b - a < 0.03; }),
               shares.end());
  ASSERT_EQ(shares.size(), 5U);
  for (int pass = 0; pass <= 4; ++pass) EXPECT_NEAR(shares[pass], pass / 4.0, 0.02);
}

TEST(Progress, ARenderCancelledAnywhereLeavesTheNextOneExact) {
  for (const char* threads : {"threads=1", "threads=3"}) {
    const Settings settings = with_every_pass(threads);
    const std::string expected = picture_hash(Renderer(ball_behind_glass()).render(settings));
    for (const double limit : {0.0, 0.005, 0.1, 0.4, 0.6}) {
      Renderer renderer(ball_behind_glass());
      int refusals = 0;
      renderer.set_progress_callback([&](double done) {
        if (done >= limit) ++refusals;
        return done < limit;
      });
      EXPECT_TRUE(refuses<Cancelled>([&] { renderer.render(settings); }, "cancelled")) << limit;
      EXPECT_EQ(refusals, 1) << limit;
      renderer.set_progress_callback([](double done) { return done < 1; });
      EXPECT_EQ(picture_hash(renderer.render(settings)), expected) << limit;
    }
  }
}

TEST(Progress, WhatTheCallbackThrowsPassesThrough) {
  Renderer renderer(scene_of(wall()));
  renderer.set_progress_callback([](double done) { return done > 0 ? throw std::logic_error("mine") : true; });
  const Settings settings = with_flags("size=8x8 env=none threads=1");
  EXPECT_TRUE(refuses<std::logic_error>([&] { renderer.render_geometry(settings); }, "mine"));
  EXPECT_TRUE(refuses<std::logic_error>([&] { renderer.explain(settings, 4, 4); }, "mine"));
}

}  // namespace
}  // namespace tessera::test
