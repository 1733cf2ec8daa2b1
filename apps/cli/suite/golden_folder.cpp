#include "cli/suite/golden_folder.hpp"

#include <set>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>

#include "cli/suite/file_patterns.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSignatureKey = "tessera:test";

/// It names the test, so a copy under another name is not signed. It names the suite, so two can share a folder.
std::string signature(const Suite& suite, const std::string& test) {
  const fs::path from_goldens =
      fs::absolute(suite.file).lexically_normal().lexically_relative(fs::absolute(suite.goldens).lexically_normal());
  return printable(from_goldens.generic_string()) + "\n" + printable(test);
}

bool is_signed(const fs::path& file, const std::string& wanted) {
  try {
    return read_image_notes(file)[kSignatureKey] == wanted;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void sign_for_suite(Picture& picture, const Suite& suite, const std::string& test) {
  picture.notes[kSignatureKey] = signature(suite, test);
}

std::vector<std::string> stale_tests(const Suite& suite, const fs::path& folder) {
  std::set<std::string> files = find_files(folder, "**/*.png");
  for (const SuiteModel& model : suite.models) {
    for (const SuiteTest& test : model.tests) files.erase(test.name + ".png");
  }
  std::vector<std::string> stale;
  for (const std::string& file : files) {
    const std::string test = fs::path(file).replace_extension().generic_string();
    if (is_signed(folder / file, signature(suite, test))) stale.push_back(test);
  }
  return stale;
}

void remove_test_picture(const fs::path& folder, const std::string& test) {
  if (!fs::remove(folder / (test + ".png"))) return;
  std::error_code not_empty;
  for (fs::path above = fs::path(test).parent_path(); !above.empty(); above = above.parent_path()) {
    if (fs::is_symlink(folder / above) || !fs::remove(folder / above, not_empty)) break;
  }
}

}  // namespace tessera::app
