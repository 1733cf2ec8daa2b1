#include "common/user_code/shared_object.hpp"

#include <cerrno>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <system_error>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>

#include "common/arguments.hpp"
#include "common/platform.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// The exit status, or -1 if the program cannot be started.
int run_logged(Words words, const fs::path& log) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return -1;
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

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

/// The first error is the cause, and pages of template candidates only hide it.
[[noreturn]] void refuse_source(const std::string& log) {
  constexpr int kMostLines = 12;
  std::string first_error;
  std::string shown;
  int count = 0;
  std::istringstream lines(log);
  for (std::string line; count < kMostLines && std::getline(lines, line);) {
    const bool is_error = line.find("error") != std::string::npos || line.find("undefined") != std::string::npos;
    if (line.starts_with("In file included from <") || line.ends_with("from <command-line>:")) continue;
    if (first_error.empty() && is_error && !line.starts_with(' ')) first_error = printable(line);
    shown += printable(line) + "\n";
    ++count;
  }
  if (log.find("glm/glm.hpp: No such") != std::string::npos || log.find("glm/glm.hpp' file not") != std::string::npos) {
    throw FileError("the compiler cannot find GLM's headers; install them, as Debian's libglm-dev does");
  }
  throw CompileError(first_error.empty() ? "the compiler failed" : first_error, shown);
}

void compile_into(const fs::path& folder, const fs::path& source, const std::string& appendix, const Words& flags) {
  const Bytes bytes = read_file(source);
  if (as_text(bytes).starts_with("\xFF\xFE") || as_text(bytes).starts_with("\xFE\xFF")) {
    const std::string message = printable(source.string()) + " is in UTF-16; save it as UTF-8";
    throw CompileError(message, message + "\n");
  }
  write_file(folder / "appendix.cpp", fmt::format("#line 1 \"{}\"\n{}", SharedObject::kAppendixName, appendix));
  // Bound to its own functions, it has no stubs for a debugger to stop in.
  Words arguments = {"-std=c++20", "-shared", "-fPIC", "-ffp-contract=off", "-Wl,-z,defs,-Bsymbolic"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  Words headers = split_list(TESSERA_GLM_HEADERS);
  headers.push_back(own_program().parent_path().parent_path() / "include");
  for (const std::string& path : headers) arguments.insert(arguments.end(), {"-idirafter", path});
  arguments.insert(arguments.end(), {"-include", source, folder / "appendix.cpp", "-o", folder / "code.so"});
  if (run_compiler(arguments, folder / "log") != 0) refuse_source(std::string(as_text(read_file(folder / "log"))));
}

}  // namespace

SharedObject::SharedObject(const fs::path& source, const std::string& appendix, const std::vector<std::string>& flags) {
  std::string name = fs::temp_directory_path() / "tessera-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  folder_ = name;
  try {
    compile_into(folder_, source, appendix, flags);
  } catch (...) {
    fs::remove_all(folder_);
    throw;
  }
}

SharedObject::~SharedObject() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void* SharedObject::load(const char* symbol) const {
  void* library = dlopen((folder_ / "code.so").c_str(), RTLD_NOW);
  void* address = library != nullptr ? dlsym(library, symbol) : nullptr;
  if (address == nullptr) throw FileError(fmt::format("cannot load the compiled file: {}", dlerror()));
  return address;
}

}  // namespace tessera::app
