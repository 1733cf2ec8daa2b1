// The hashes in tests/exactness/ say that pixels moved. These few pictures show how.

#include <tessera/renderer/golden_matcher.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/scene/load.hpp>

#include "flags.hpp"

namespace tessera::test {
namespace {

Picture draw(const std::string& source, const std::string& flags) {
  Renderer renderer(load_scene(source));
  Settings settings;
  apply_settings(settings, renderer.scene().settings);
  return renderer.render(with_flags("size=128x72 shadow-size=256 " + flags, settings));
}

TEST(GoldenPictures, Showcase) {
  EXPECT_THAT(draw("builtin:showcase", ""), MatchesGolden(GOLDEN_FOLDER "/showcase.png"));
}

TEST(GoldenPictures, MaterialsOverNothing) {
  EXPECT_THAT(draw(TESSERA_EXACTNESS_DIR "/materials.toml", "sun=1,2,1 ambient=0.2 background=transparent"),
              MatchesGolden(GOLDEN_FOLDER "/materials.png"));
}

TEST(GoldenPictures, ParallaxInLinearLight) {
  EXPECT_THAT(draw("builtin:bricks", "size=48x32 sun=1,1,1 orbit=40 relief=parallax-occlusion"),
              MatchesGolden(GOLDEN_FOLDER "/bricks.exr"));
}

}  // namespace
}  // namespace tessera::test
