// Renders each line of a golden list on one instruction set, or on all that this CPU has, and compares the hashes.

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/version.hpp>
#include <tessera/scene/load.hpp>

#include "golden_list.hpp"

extern const tessera::CustomShader brushed, mosaic, toon, waves;

namespace tessera::test {
namespace {

/// A line's settings, with the shader that it names.
Settings settings_with_shader(Golden golden, const Scene& scene) {
  std::map<std::string, std::string> own;
  for (const SceneSetting& flag : golden.flags) own[flag.name] = flag.value;
  std::erase_if(golden.flags, [](const SceneSetting& flag) { return flag.name.starts_with("shader"); });
  Settings settings = golden.settings_for(scene);
  if (!own.contains("shader")) return settings;

  const std::map<std::string, const CustomShader*> shaders = {
      {"brushed", &brushed}, {"mosaic", &mosaic}, {"toon", &toon}, {"waves", &waves}};
  ShaderParameters parameters{};
  std::istringstream numbers(own["shader-parameters"]);
  for (float& parameter : parameters) (numbers >> parameter).ignore();
  if (own.contains("shader-material")) {
    settings.material_shaders = {{own["shader-material"], shaders.at(own["shader"]), parameters}};
  } else {
    settings.shader = shaders.at(own["shader"]);
    settings.shader_parameters = parameters;
  }
  return settings;
}

/// Stands for the hash of a line that has yet to be frozen.
constexpr std::string_view kNewLine = "new";

/// Lines that share a scene share a renderer: that is quicker, and shows that what it keeps never changes a pixel.
/// Each instruction set has its own, so that each builds its own tables and blurs its own environment.
class Renderers {
 public:
  /// One for each instruction set.
  std::vector<std::string> hashes(const Golden& golden, const std::vector<Isa>& isas) {
    std::vector<Renderer>& renderers = renderers_[golden.scene];
    if (renderers.empty()) {
      const Scene scene = load_scene(golden.scene);
      for (std::size_t i = 0; i < isas.size(); ++i) renderers.emplace_back(scene);
    }
    Settings settings = settings_with_shader(golden, renderers[0].scene());
    std::vector<std::string> result;
    for (std::size_t i = 0; i < isas.size(); ++i) {
      settings.isa = isas[i];
      result.push_back(picture_hash(renderers[i].render(settings)));
    }
    return result;
  }

 private:
  std::map<std::string, std::vector<Renderer>> renderers_;
};

int check_goldens(const std::filesystem::path& path, const std::vector<Isa>& isas, bool update) {
  GoldenList list = read_golden_list(path);
  const bool was_raised = kPixelRevision > list.pixel_revision;
  if (list.pixel_revision != kPixelRevision && !(update && was_raised)) {
    fmt::print("The list is of pixel revision {}, and the library of {}. {}\n", list.pixel_revision, kPixelRevision,
               was_raised ? "Freeze it again with --update." : "The revision must never go down.");
    return 1;
  }

  std::filesystem::current_path(path.parent_path());
  Renderers renderers;
  int passed = 0;
  int failed = 0;
  bool has_moved = false;
  for (const Golden& golden : list.goldens) {
    if (!TESSERA_WITH_DRACO && golden.scene.ends_with("draco.glb") && !update) {
      fmt::print("skipped, for this build has no Draco: {}\n", golden.scene);
      continue;
    }
    const std::vector<std::string> hashes = renderers.hashes(golden, isas);
    const bool is_new = golden.hash == kNewLine;
    const std::string& expected = update && (was_raised || is_new) ? hashes.front() : golden.hash;
    std::string& line = list.lines[golden.line];
    line.replace(line.find(golden.hash), golden.hash.size(), expected);
    for (std::size_t i = 0; i < isas.size(); ++i) {
      if (hashes[i] == expected) continue;
      ++failed;
      fmt::print("{} gives {} for\n  {}\n", isa_name(isas[i]), hashes[i], line);
    }
    passed += static_cast<int>(std::ranges::count(hashes, expected));
    has_moved |= !is_new && !was_raised && std::ranges::count(hashes, expected) == 0;
  }
  fmt::print("{} passed, {} failed\n", passed, failed);
  if (has_moved) {
    fmt::print(
        "Pixels have moved within pixel revision {}. If that is meant, look at the pictures, raise kPixelRevision in "
        "renderer/version.hpp, rebuild, and then run --update.\n",
        kPixelRevision);
  }
  if (failed > 0) return 1;
  list.lines[list.revision_line] = fmt::format("{} {}", kRevisionWord, kPixelRevision);
  if (update) write_file(path, fmt::format("{}\n", fmt::join(list.lines, "\n")));
  return 0;
}

}  // namespace
}  // namespace tessera::test

int main(int argc, char** argv) {
  const bool update = argc == 3 && std::string(argv[2]) == "--update";
  if (argc != 2 && argc != 3) {
    fmt::print(stderr, "usage: tessera_hashes GOLDENS [--update | ISA]\n");
    return 2;
  }
  try {
    std::vector<tessera::Isa> isas = tessera::supported_isas();
    if (argc == 3 && !update) {
      tessera::Settings named;
      tessera::set_setting(named, "isa", argv[2]);
      std::erase_if(isas, [&](tessera::Isa isa) { return isa != named.isa; });
    }
    if (isas.empty()) {
      fmt::print(stderr, "tessera_hashes: this CPU has no {}\n", argv[2]);
      return 77;
    }
    return tessera::test::check_goldens(std::filesystem::absolute(argv[1]), isas, update);
  } catch (const std::exception& error) {
    fmt::print(stderr, "tessera_hashes: {}\n", error.what());
    return 2;
  }
}
