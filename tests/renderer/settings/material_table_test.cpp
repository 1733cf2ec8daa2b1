#include <cmath>
#include <cstdlib>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/files.hpp>
#include <tessera/renderer/tessera.hpp>
#include <tessera/scene/scene_file.hpp>

#include "refusal.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

std::string key_of(const MapInfo& info) {
  return info.map == Map::lightmap ? "lightmap" : fmt::format("{}-map", info.name);
}

Material material_from(const std::string& keys, const std::filesystem::path& path = "scene.toml") {
  return parse_scene_file("version = 1\n[[model]]\nsource = 'builtin:cube'\n[model.material]\n" + keys, path)
      .materials.at(0);
}

TEST(MaterialTable, EachKeySetsItsOwnFieldAndNoOther) {
  const Material plain = material_from("");
  for (const MaterialField& field : material_table()) {
    const auto value = static_cast<float>(field.range.min + 0.375);
    const Material changed = material_from(fmt::format("{} = {}", field.name, value));
    for (const MaterialField& other : material_table()) {
      EXPECT_EQ(other.get(changed).z, &other == &field ? value : other.get(plain).z) << field.name << " " << other.name;
    }
  }
}

TEST(MaterialTable, EachMapHasAKey) {
  const ScratchFolder folder;
  write_png(folder / "a.png", ByteImage(1, 1));
  for (const MapInfo& info : kMapTable) {
    const Material material = material_from(key_of(info) + " = 'a.png'", folder / "scene.toml");
    for (const MapInfo& other : kMapTable) EXPECT_EQ(material.has(other.map), other.map == info.map) << info.name;
  }
  EXPECT_EQ(material_from("clearcoat-map = 'a.png'", folder / "scene.toml").clearcoat, 1);
  EXPECT_EQ(material_from("height-map = 'a.png'", folder / "scene.toml").height_scale, Material().height_scale);
}

TEST(MaterialTable, EachFieldIsValidated) {
  for (const MaterialField& field : material_table()) {
    Material material;
    field.set(material, {NAN, 0, 0});
    Scene scene;
    EXPECT_TRUE(refuses<DataError>([&] { add_object(scene, make_sphere(4, 2), material); }, "is not finite"))
        << field.name;
  }
}

TEST(MaterialTable, EachRangeLiesInsideTheNextWiderOne) {
  const auto is_inside = [](FieldRange inner, FieldRange outer) {
    return inner.min >= outer.min && inner.max <= outer.max;
  };
  for (const MaterialField& field : material_table()) {
    EXPECT_TRUE(is_inside(field.slider.value_or(field.range), field.range)) << field.name;
    EXPECT_TRUE(is_inside(field.range, field.limits)) << field.name;
    EXPECT_TRUE(is_inside(field.gltf_range, field.limits)) << field.name;
  }
}

TEST(MaterialTable, ThePageIsCurrent) {
  std::string table = "| Key | Values | Its map | Meaning |\n|---|---|---|---|\n";
  for (const MaterialField& field : material_table()) {
    table += fmt::format("| `{}` | {}{:.0f} to {:.0f} | {} | {} |\n", field.name,
                         field.color != nullptr ? "a colour, " : "", field.range.min, field.range.max,
                         field.map ? "`" + key_of(map_info(*field.map)) + "`" : "", field.help);
  }
  const char* path = TESSERA_DOCS_DIR "/scene-files.md";
  std::string page(as_text(read_file(path)));
  const std::size_t start = page.find("| Key | Values | Its map |");
  ASSERT_NE(start, std::string::npos);
  const std::size_t length = page.find("\n\n", start) + 1 - start;
  if (std::getenv("TESSERA_UPDATE") != nullptr) {
    write_file(path, page.replace(start, length, table));
  } else {
    EXPECT_EQ(page.substr(start, length), table) << "Run this test with TESSERA_UPDATE=1 to rewrite the table.";
  }
  for (const MapInfo& info : kMapTable) EXPECT_NE(page.find("`" + key_of(info) + "`"), std::string::npos) << info.name;
}

}  // namespace
}  // namespace tessera::test
