// A pixel-exact regression test with GoogleTest. To accept a changed picture, run it with TESSERA_UPDATE_GOLDENS=1.

#include <tessera/renderer/golden_matcher.hpp>
#include <tessera/renderer/tessera.hpp>

TEST(Pictures, GoldRing) {
  tessera::Renderer renderer(tessera::load_scene("builtin:torus"));
  tessera::Settings settings;
  tessera::apply_settings(settings, renderer.scene().settings);
  settings.size = {96, 96};
  settings.material.metal = "gold";
  EXPECT_THAT(&renderer, tessera::DrawsGolden(GOLDEN_FOLDER "/gold-ring.png", settings));
}
