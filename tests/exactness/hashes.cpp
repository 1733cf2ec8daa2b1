// Renders each line of a golden list on every instruction set that this CPU has, and compares the hashes.

#include <cstdio>
#include <filesystem>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/load.hpp>

namespace tessera {
namespace {

struct Golden {
  std::string hash;
  std::string scene;
  std::vector<SceneSetting> flags;
};

Golden parse_golden(const std::string& line) {
  Golden golden;
  std::istringstream words(line);
  words >> golden.hash >> golden.scene;
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    if (!word.starts_with("--") || equals == std::string::npos) throw DataError("expected --name=value, not " + word);
    golden.flags.push_back({word.substr(2, equals - 2), word.substr(equals + 1)});
  }
  return golden;
}

/// Lines that share a scene share a renderer: that is quicker, and shows that what it keeps never changes a pixel.
/// Each instruction set has its own, so that each builds its own tables and blurs its own environment.
class Renderers {
 public:
  /// One for each supported instruction set.
  std::vector<std::string> hashes(const Golden& golden) {
    std::vector<Renderer>& renderers = renderers_[golden.scene];
    const std::vector<Isa> isas = supported_isas();
    if (renderers.empty()) {
      const Scene scene = load_scene(golden.scene);
      for (std::size_t i = 0; i < isas.size(); ++i) renderers.emplace_back(scene);
    }
    Settings settings;
    apply_settings(settings, renderers[0].scene().settings);
    apply_settings(settings, golden.flags);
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

int check_goldens(const std::filesystem::path& list, bool update) {
  std::istringstream lines(std::string(as_text(read_file(list))));
  std::filesystem::current_path(list.parent_path());
  const std::vector<Isa> isas = supported_isas();
  Renderers renderers;
  std::string updated;
  int passed = 0;
  int failed = 0;
  for (std::string line; std::getline(lines, line); updated += line + "\n") {
    const Golden golden = line.starts_with('#') ? Golden{} : parse_golden(line);
    if (golden.hash.empty()) continue;
    const std::vector<std::string> hashes = renderers.hashes(golden);
    const std::string& expected = update ? hashes.front() : golden.hash;
    line.replace(line.find(golden.hash), golden.hash.size(), expected);
    for (std::size_t i = 0; i < isas.size(); ++i) {
      ++(hashes[i] == expected ? passed : failed);
      if (hashes[i] != expected) fmt::print("{} gives {} for\n  {}\n", isa_name(isas[i]), hashes[i], line);
    }
  }
  fmt::print("{} passed, {} failed\n", passed, failed);
  if (failed > 0 || passed == 0) return 1;
  if (update) write_file(list, updated);
  return 0;
}

}  // namespace
}  // namespace tessera

int main(int argc, char** argv) {
  const bool update = argc == 3 && std::string(argv[2]) == "--update";
  if (argc != 2 && !update) {
    fmt::print(stderr, "usage: tessera_hashes GOLDENS [--update]\n");
    return 2;
  }
  try {
    return tessera::check_goldens(std::filesystem::absolute(argv[1]), update);
  } catch (const std::exception& error) {
    fmt::print(stderr, "tessera_hashes: {}\n", error.what());
    return 2;
  }
}
