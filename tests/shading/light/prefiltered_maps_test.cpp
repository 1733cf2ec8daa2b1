#include <gtest/gtest.h>

#include <tessera/core/isa.hpp>
#include <tessera/shading/light/environment.hpp>

namespace tessera::test {
namespace {

TEST(PrefilteredMaps, ALookupBlursOnlyTheBlocksThatItReads) {
  constexpr Float4 kColor = {0.25F, 0.5F, 2, 1};
  Environment environment(FloatImage(8, 4, kColor), supported_isas().back());
  const EnvironmentMaps maps = environment.maps(0, 1, false);
  ASSERT_NE(maps.unfinished, nullptr);
  EXPECT_EQ(environment.prefiltered().blocks_made(), 0);

  const MipLevel& level = maps.prefiltered.levels[3];
  const auto look_up = [&](int x, int y) {
    const std::int32_t upper_left = level.first + y * level.pitch + x;
    maps.unfinished->make(*maps.unfinished, &upper_left, 1);
    // A blur leaves an even colour as it is.
    for (const int offset : {0, 1, level.pitch, level.pitch + 1}) {
      EXPECT_NEAR(maps.prefiltered.texels[upper_left + offset].z, kColor.z, 1e-3) << x << "," << y;
    }
    return environment.prefiltered().blocks_made();
  };
  EXPECT_EQ(look_up(12, 12), 1);
  EXPECT_EQ(look_up(13, 11), 1);
  // The four corners of an octahedral map are one direction.
  EXPECT_EQ(look_up(0, 0), 5);
}

}  // namespace
}  // namespace tessera::test
