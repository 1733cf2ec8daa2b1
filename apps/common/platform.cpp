#include "common/platform.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <mutex>

#include <fnmatch.h>
#include <sys/utsname.h>
#include <unistd.h>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace tessera::app {
namespace {

constexpr std::array<int, 4> kStopSignals = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// While any of these lives, a signal to stop is only noted. The last one passes it on.
class HeldSignals {
 public:
  HeldSignals() {
    const std::lock_guard lock(mutex);
    if (holders++ > 0) return;
    // A file that outgrows its limit is then an ordinary error.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    struct sigaction note {};
    note.sa_handler = [](int signal) { noted = signal; };
    note.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < kStopSignals.size(); ++i) sigaction(kStopSignals[i], &note, &before[i]);
  }
  ~HeldSignals() {
    const std::lock_guard lock(mutex);
    if (--holders > 0) return;
    for (std::size_t i = 0; i < kStopSignals.size(); ++i) sigaction(kStopSignals[i], &before[i], nullptr);
    if (const int signal = noted.exchange(0)) static_cast<void>(std::raise(signal));
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
  static inline std::mutex mutex;
  static inline int holders = 0;
  static inline std::array<struct sigaction, kStopSignals.size()> before{};
  static inline std::atomic<int> noted = 0;
};

}  // namespace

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

void reuse_freed_memory() {
#if defined(__GLIBC__)
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

bool matches_pattern(const std::string& text, const std::string& pattern) {
  return fnmatch(pattern.c_str(), text.c_str(), FNM_NOESCAPE) == 0;
}

std::error_code write_access_error(const std::filesystem::path& path) {
  return {access(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

void without_interruption(const std::function<void()>& work) {
  const HeldSignals held;
  work();
}

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::vector<std::string> own_arguments() {
  std::ifstream line("/proc/self/cmdline");
  std::string word;
  std::getline(line, word, '\0');
  std::vector<std::string> words;
  while (std::getline(line, word, '\0')) words.push_back(word);
  return words;
}

double milliseconds_waited_for_cores() {
  double total = 0;
  std::error_code missing;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", missing)) {
    double nanoseconds_run = 0, nanoseconds_waited = 0;
    std::ifstream(thread.path() / "schedstat") >> nanoseconds_run >> nanoseconds_waited;
    total += nanoseconds_waited / 1e6;
  }
  return total;
}

std::error_code replace_process(const std::filesystem::path& program, std::vector<std::string> arguments) {
  std::string name = program.string();
  std::vector<char*> argv = {name.data()};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  execv(name.c_str(), argv.data());
  return {errno, std::generic_category()};
}

}  // namespace tessera::app
