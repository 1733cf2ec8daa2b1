#include <bit>
#include <limits>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/renderer/picture.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera {
namespace {

using Entries = std::vector<SceneSetting>;

Settings with(const Entries& entries, Settings settings = {}) {
  apply_settings(settings, entries);
  return settings;
}

std::string refusal(const Entries& entries, const Settings& base = {}) {
  try {
    validate_settings(with(entries, base));
  } catch (const SettingError& error) {
    return error.what();
  }
  return "accepted";
}

/// A value that the setting takes, other than its default.
std::string other_value(const SettingInfo& setting) {
  for (const std::string& word : setting.form.choices) {
    if (word != setting.default_value) return word;
  }
  for (const char* value : {"0.25", "33", "1,2,3", "1,2,3,4", "1,2,3,4,5,6,7", "9x9", "1:2"}) {
    Settings settings;
    try {
      set_setting(settings, setting.name, value);
      return value;
    } catch (const SettingError&) {
      continue;
    }
  }
  return "nothing fits";
}

TEST(SettingsTable, EachRowSteersItsOwnValueAndRoundTrips) {
  std::set<std::string> names;
  for (const SettingInfo& setting : settings_table()) {
    SCOPED_TRACE(setting.name);
    EXPECT_TRUE(names.insert(setting.name).second);
    EXPECT_EQ(with({{setting.name, setting.default_value}}), Settings{});
    const Settings changed = with({{setting.name, other_value(setting)}});
    const Entries entries = changed_settings(changed);
    ASSERT_EQ(entries.size(), 1U);
    EXPECT_EQ(entries[0].name, setting.name);
    EXPECT_EQ(with(entries), changed);
    EXPECT_EQ(with(changed_settings(Settings{}, changed), changed), Settings{});
  }
}

TEST(SettingsTable, WordsMeanTheirEnumerators) {
  const Settings s = with({{"brdf", "ggx"},
                           {"tonemap", "aces-hill"},
                           {"shading", "flat"},
                           {"filter", "anisotropic"},
                           {"relief", "off"},
                           {"isa", "neon"},
                           {"masking", "schlick-ggx"},
                           {"projection", "orthographic"},
                           {"dither", "off"},
                           {"background", "env"}});
  EXPECT_EQ(s.brdf, Brdf::ggx);
  EXPECT_EQ(s.display.tonemap, ToneMap::aces_hill);
  EXPECT_EQ(s.shading, ShadingRate::flat);
  EXPECT_EQ(s.texture.filter, Filter::anisotropic);
  EXPECT_EQ(s.surface.relief, Relief::off);
  EXPECT_EQ(s.isa, Isa::neon);
  EXPECT_EQ(s.terms.masking, Masking::schlick_ggx);
  EXPECT_EQ(s.camera.projection, Projection::orthographic);
  EXPECT_FALSE(s.display.dither);
  EXPECT_EQ(s.background.kind, BackgroundKind::environment);
}

TEST(SettingsTable, NumbersRoundTripToTheBit) {
  std::mt19937_64 random(7);
  for (int i = 0; i < 300; ++i) {
    Settings settings;
    // Any bit pattern below 1 is a roughness, denormals included.
    settings.material.roughness = std::bit_cast<float>(static_cast<std::uint32_t>(random() % 0x3F800000));
    const double x = std::bit_cast<double>(random() % 0x4400000000000000);
    settings.camera.eye = {x, -x / 3, 0.1};
    settings.light.lights.push_back({.direction = {0.3, -1, x}, .intensity = *settings.material.roughness});
    EXPECT_EQ(with(changed_settings(settings)), settings);
  }
}

TEST(SettingsTable, ReadsNumbersAsPeopleTypeThem) {
  EXPECT_EQ(with({{"eye", " +1, -2.5e0 , .5"}}).camera.eye, glm::dvec3(1, -2.5, 0.5));
  EXPECT_EQ(with({{"ambient", "0.25"}}).light.ambient, (Float3{0.25F, 0.25F, 0.25F}));
  EXPECT_EQ(with({{"orbit", "30"}}).camera.orbit, glm::dvec2(30, 0));
}

TEST(SettingsTable, ReadsLights) {
  const Settings settings = with({{"spot-light", "1,2,3,0,-1,0,50,9:cone=10,20:shadow=off"},
                                  {"point-light", "4,5,6,7:color=1,0.5,0"},
                                  {"sun", "0,2,0"},
                                  {"sun", "1,0,0,3"}});
  const std::vector<Light> expected = {
      {.direction = {0, -2, 0}, .intensity = 3.14159265F},
      {.direction = {-1, 0, 0}, .intensity = 3},
      {.type = LightType::point, .position = {4, 5, 6}, .color = {1, 0.5F, 0}, .intensity = 7},
      {.type = LightType::spot,
       .position = {1, 2, 3},
       .direction = {0, -1, 0},
       .intensity = 50,
       .range = 9,
       .inner_angle = 10,
       .outer_angle = 20,
       .casts_shadow = false}};
  EXPECT_EQ(settings.light.lights, expected);
  EXPECT_EQ(with(changed_settings(settings)), settings);
}

TEST(SettingsTable, ALaterListReplacesOnlyItsOwnKindOfLight) {
  const Settings file = with({{"sun", "1,0,0"}, {"sun", "0,1,0"}, {"point-light", "0,0,0,1"}});
  const Settings flags = with({{"sun", "0,0,1,2"}}, file);
  EXPECT_EQ(get_setting(flags, "sun"), "0,0,1,2");
  EXPECT_EQ(get_setting(flags, "point-light"), "0,0,0,1");
}

TEST(SettingsTable, RefusesBadValuesAndChangesNothing) {
  const Entries bad = {{"size", "0x5"},
                       {"size", "16385x1"},
                       {"size", "640"},
                       {"size", "1.5x2"},
                       {"samples", "2"},
                       {"roughness", "1.01"},
                       {"roughness", "nan"},
                       {"roughness", "0,5"},
                       {"exposure", "inf"},
                       {"exposure", "1e99"},
                       {"eye", "1,2"},
                       {"eye", "1,2,3,"},
                       {"eye", "1,2,+-3"},
                       {"fov", "180"},
                       {"fov", ""},
                       {"dither", "maybe"},
                       {"metal", "wood"},
                       {"background", "1,2"},
                       {"threads", "-1"},
                       {"threads", "99999999999"},
                       {"sun", "0,0,0"},
                       {"sun", "1,1,1,-1"},
                       {"sun", "1,1,1:x=1"},
                       {"sun", "1,1,1:cone=1,2"},
                       {"point-light", "1,2,3"},
                       {"spot-light", "0,0,0,0,0,1,1:cone=30,20"}};
  for (const SceneSetting& entry : bad) {
    Settings settings;
    EXPECT_THROW(apply_settings(settings, Entries{{"bloom", "1"}, entry}), SettingError) << entry.value;
    EXPECT_EQ(settings, Settings{});
    EXPECT_TRUE(refusal({entry}).starts_with(entry.name + ": expected ")) << refusal({entry});
  }
}

TEST(SettingsTable, MessagesNameTheOriginAndTheCure) {
  EXPECT_EQ(refusal({{"roughnes", "1", "a.toml:3"}}),
            "a.toml:3: unknown setting 'roughnes'; the nearest is 'roughness'");
  EXPECT_EQ(refusal({{"shading", "\x1b"}}), "shading: expected phong, gouraud or flat, not '\\x1b'");
}

TEST(SettingsTable, RefusesContradictions) {
  EXPECT_EQ(refusal({{"size", "10x10"}, {"region", "5,5,5,5"}}), "accepted");
  EXPECT_TRUE(refusal({{"size", "10x10"}, {"region", "5,5,6,5"}}).starts_with("region:"));
  EXPECT_TRUE(refusal({{"region", "5,5,0,5"}}).starts_with("region:"));
  EXPECT_TRUE(refusal({{"eye", "1,2,3"}, {"target", "1,2,3"}}).starts_with("eye and target"));
  EXPECT_TRUE(refusal({{"eye", "0,2,0"}, {"target", "0,0,0"}, {"up", "0,1,0"}}).starts_with("up:"));
  EXPECT_TRUE(refusal({{"near", "0"}}).starts_with("near:"));
  EXPECT_TRUE(refusal({{"near", "2"}, {"far", "2"}}).starts_with("far:"));
}

TEST(SettingsTable, ValidatesAStructThatWasFilledInDirectly) {
  EXPECT_EQ(refusal({}, {}), "accepted");
  EXPECT_EQ(refusal({}, {.samples = 3}), "samples: expected 1, 4 or 8, not '3'");
  EXPECT_TRUE(refusal({}, {.bloom = std::numeric_limits<float>::quiet_NaN()}).starts_with("bloom:"));
  EXPECT_TRUE(refusal({}, {.brdf = static_cast<Brdf>(99)}).starts_with("brdf:"));
  EXPECT_TRUE(refusal({}, {.light = {.lights = {{.intensity = -1}}}}).starts_with("sun:"));
}

TEST(PictureHash, DependsOnEveryPartOfThePicture) {
  const Picture plain{ByteImage(4, 2), FloatImage(4, 2)};
  Picture byte = plain;
  byte.bytes.at(3, 1).w = 1;
  Picture sign = plain;
  sign.linear.at(0, 0).x = -0.0F;
  const Picture tall{ByteImage(2, 4), FloatImage(2, 4)};
  const std::set<std::string> hashes = {picture_hash(plain), picture_hash(byte), picture_hash(sign),
                                        picture_hash(tall)};
  EXPECT_EQ(hashes.size(), 4U);
  EXPECT_EQ(picture_hash(plain).size(), 32U);

  Picture slower = plain;
  slower.stats.frame_ms = 5;
  EXPECT_EQ(picture_hash(slower), picture_hash(plain));
}

}  // namespace
}  // namespace tessera
