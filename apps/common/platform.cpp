#include "common/platform.hpp"

#include <cerrno>
#include <fstream>

#include <sys/utsname.h>
#include <unistd.h>

namespace tessera::app {

std::string cpu_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::error_code write_access_error(const std::filesystem::path& folder) {
  return {access(folder.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::error_code replace_process(const std::filesystem::path& program, std::vector<std::string> arguments) {
  std::string name = program.string();
  std::vector<char*> argv = {name.data()};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  execv(name.c_str(), argv.data());
  return {errno, std::generic_category()};
}

}  // namespace tessera::app
