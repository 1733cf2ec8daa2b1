#include "common/user_code/shared_object.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <system_error>

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>

#include "common/arguments.hpp"
#include "common/platform.hpp"
#include "common/user_code/child_process.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

int run_compiler(const Words& arguments, const fs::path& log) {
  const char* chosen = std::getenv("CXX");
  std::istringstream text(chosen != nullptr ? chosen : "");
  const Words own = {std::istream_iterator<std::string>(text), {}};
  for (Words words : own.empty() ? std::vector<Words>{{"c++"}, {"g++"}, {"clang++"}} : std::vector<Words>{own}) {
    words.insert(words.end(), arguments.begin(), arguments.end());
    if (const int status = run_logged(words, log); status >= 0) return status;
  }
  if (!own.empty()) throw FileError(fmt::format("cannot start the compiler '{}', which CXX names", own[0]));
  throw FileError("no C++ compiler was found; install g++ or clang++, or name one in CXX");
}

std::vector<std::string> lines_of_log(const TemporaryFolder& folder) {
  std::istringstream text(std::string(as_text(read_file(folder / "log"))));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(printable(line));
  return lines;
}

bool mentions(const std::string& line, std::string_view text) { return line.find(text) != std::string::npos; }

/// The first error is the cause. The chain of templates before it, and the pages of candidates after it, only hide it.
[[noreturn]] void refuse_source(const std::vector<std::string>& log, const std::string& source) {
  constexpr std::size_t kMostLines = 12;
  for (const auto& [header, library] : {std::pair{"glm/glm.hpp", "GLM"}, {"xsimd/xsimd.hpp", "xsimd"}}) {
    const auto lacks_it = [name = std::string(header)](const std::string& line) {
      return mentions(line, name + ": No such") || mentions(line, name + "' file not");
    };
    if (std::ranges::none_of(log, lacks_it)) continue;
    throw FileError(fmt::format("the compiler cannot find {}'s headers; install them, as Debian's lib{}-dev does",
                                library, lower_case(library)));
  }
  const auto first_error = std::ranges::find_if(log, [](const std::string& line) {
    return !line.starts_with(' ') && (mentions(line, "error: ") || mentions(line, "undefined "));
  });
  std::vector<std::string> shown(first_error == log.end() ? log.begin() : first_error, log.end());
  std::erase_if(shown, [](const std::string& line) {
    return line.starts_with("In file included from ") || line.starts_with("                 from ") ||
           mentions(line, "In instantiation of ") || mentions(line, "   required from ");
  });
  // An error inside a header's template needs the line that led there.
  const auto cause = std::find_if(log.begin(), first_error, [&](const std::string& line) {
    return mentions(line, source) && mentions(line, "   required from ");
  });
  if (first_error != log.end() && cause != first_error && !mentions(*first_error, source)) {
    shown.insert(shown.begin(), cause->substr(0, cause->find("   required from ")) + " this line leads to:");
  }
  shown.resize(std::min(shown.size(), kMostLines));
  throw CompileError(first_error == log.end() ? "the compiler failed" : *first_error,
                     fmt::format("{}\n", fmt::join(shown, "\n")));
}

void compile(const TemporaryFolder& folder, const Words& flags, const Words& inputs_and_output,
             const fs::path& source) {
  Words arguments = {"-std=c++20", "-fPIC", "-ffp-contract=off"};
  // In a build tree, and else where it is installed. They must win over the headers of any other version.
  const fs::path programs = own_program().parent_path();
  const fs::path own_headers =
      (fs::exists(programs / "include/tessera") ? programs : programs.parent_path()) / "include";
  arguments.insert(arguments.end(), {"-I", own_headers});
  for (const std::string& path : split_list(TESSERA_GLM_HEADERS))
    arguments.insert(arguments.end(), {"-idirafter", path});
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  arguments.insert(arguments.end(), inputs_and_output.begin(), inputs_and_output.end());
  if (run_compiler(arguments, folder / "log") != 0)
    refuse_source(lines_of_log(folder), printable(source.filename().string()) + ":");
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::temp_directory_path() / "tessera-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

PrecompiledHeader::PrecompiledHeader(const std::string& text, const std::vector<std::string>& flags) {
  write_file(path(), text);
  // GCC and Clang both look for this name.
  compile(folder_, flags, {"-x", "c++-header", path(), "-o", path() + ".gch"}, path());
}

SharedObject::SharedObject(const fs::path& source, const std::string& appendix, const std::vector<std::string>& flags) {
  const Bytes bytes = read_file(source);
  if (as_text(bytes).starts_with("\xFF\xFE") || as_text(bytes).starts_with("\xFE\xFF")) {
    const std::string message = printable(source.string()) + " is in UTF-16; save it as UTF-8";
    throw CompileError(message, message + "\n");
  }
  write_file(folder_ / "appendix.cpp", fmt::format("#line 1 \"{}\"\n{}", kAppendixName, appendix));
  // Bound to its own functions, it has no stubs for a debugger to stop in.
  compile(
      folder_, flags,
      {"-shared", "-Wl,-z,defs,-Bsymbolic", "-include", source, folder_ / "appendix.cpp", "-o", folder_ / "code.so"},
      source);
}

std::vector<std::string> SharedObject::warnings() const {
  constexpr std::string_view kMark = " warning:";
  std::vector<std::string> warnings;
  for (std::string line : lines_of_log(folder_)) {
    if (line.starts_with(' ') || !mentions(line, kMark)) continue;
    line.erase(line.find(kMark), kMark.size());
    if (std::ranges::count(warnings, line) == 0) warnings.push_back(line);
  }
  return warnings;
}

void* SharedObject::load(const char* symbol) const {
  void* library = dlopen((folder_ / "code.so").c_str(), RTLD_NOW);
  void* address = library != nullptr ? dlsym(library, symbol) : nullptr;
  if (address == nullptr) throw FileError(fmt::format("cannot load the compiled file: {}", dlerror()));
  return address;
}

}  // namespace tessera::app
