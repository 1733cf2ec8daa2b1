#include <string>

#include <gtest/gtest.h>

#include <tessera/core/error.hpp>

#include "flags.hpp"

namespace tessera::test {
namespace {

TEST(Preset, YieldsToAnySettingInAnyOrder) {
  for (const std::string flag : {"background=backdrop", "background=transparent", "orbit=0,0", "supersample=1"}) {
    SCOPED_TRACE(flag);
    const Settings settings = with_flags(flag + " preset=product");
    EXPECT_EQ(get_setting(settings, flag.substr(0, flag.find('='))), flag.substr(flag.find('=') + 1));
    EXPECT_TRUE(settings.shadow_catcher);
    EXPECT_EQ(with_flags("preset=product " + flag), settings);
    EXPECT_EQ(with_flags(flag, with_flags("preset=product")), settings);

    Settings restored;
    apply_settings(restored, changed_settings(settings));
    EXPECT_EQ(restored, settings);
  }
  EXPECT_EQ(with_flags("preset=product", with_flags("fov=50")).camera.fov, 50);
}

TEST(Preset, LeavesAChosenViewpointAlone) {
  for (const std::string viewpoint : {"eye=1,2,3", "camera=0"}) {
    for (const Settings& settings :
         {with_flags("preset=product " + viewpoint), with_flags(viewpoint, with_flags("preset=product"))}) {
      EXPECT_EQ(settings.camera.orbit, glm::dvec2(0));
      EXPECT_FALSE(settings.camera.fov);
      EXPECT_EQ(changed_settings(settings).size(), 2U);
    }
  }
}

TEST(Preset, NoneTakesBackOnlyWhatThePresetSet) {
  EXPECT_EQ(with_flags("preset=none", with_flags("preset=product margin=0.2")), with_flags("margin=0.2"));
}

TEST(HexColors, AreSrgb) {
  const Float3 color = with_flags("base-color=#FF8000").material.base_color.value_or(Float3{});
  EXPECT_EQ(color.x, 1);
  EXPECT_NEAR(color.y, 0.2158605, 1e-6);
  EXPECT_EQ(color.z, 0);
  EXPECT_EQ(with_flags("sun=0,1,0:color=#ff8000").light.lights[0].color, color);
  EXPECT_EQ(get_setting(with_flags("background=#01Fe80"), "background"), "#01fe80");
  EXPECT_EQ(with_flags("background=#ffffff"), with_flags("background=white"));
  for (const std::string bad : {"#fff", "#ff80000", "#gg0000", "#-f0000", "#"}) {
    EXPECT_THROW(with_flags("background=" + bad), SettingError) << bad;
  }
}

}  // namespace
}  // namespace tessera::test
