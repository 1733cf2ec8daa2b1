#include "common/user_code/child_process.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <exception>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tessera::app {
namespace {

struct ChildReport {
  bool returned;
  char exception[200];
};

[[noreturn]] void be_the_child(const std::function<void()>& work, int seconds, ChildReport& report) {
  const int nothing = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
  const rlimit no_core_file = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  // Processor time does not depend on how busy the machine is. The clock on the wall catches code that only waits.
  const itimerval limit = {.it_value = {.tv_sec = seconds}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  alarm(20 * seconds);
  try {
    work();
    report.returned = true;
  } catch (const std::exception& error) {
    std::snprintf(report.exception, sizeof report.exception, "%s", error.what());
  } catch (...) {
    std::snprintf(report.exception, sizeof report.exception, "of an unknown type");
  }
  _exit(0);
}

std::string describe_signal(int number, int seconds) {
  switch (number) {
    case SIGPROF: return fmt::format("was stopped after {} seconds: look for a loop that never ends", seconds);
    case SIGALRM: return "was stopped, because it waits for something that never comes";
    case SIGSEGV:
    case SIGBUS: return "crashed: look for an index out of range, a bad pointer, or a function that calls itself";
    case SIGFPE: return "crashed: look for a whole number that is divided by 0";
    case SIGABRT: return "crashed: an assertion failed, as GLM's does for an index past the end of a vector or matrix";
    default: return fmt::format("crashed: {}", strsignal(number));
  }
}

}  // namespace

SharedMemory::SharedMemory(std::size_t size)
    : size_(size),
      address_(
          mmap(nullptr, std::max<std::size_t>(size, 1), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
  if (address_ == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot share memory");
}

SharedMemory::~SharedMemory() { munmap(address_, std::max<std::size_t>(size_, 1)); }

std::string run_in_child(const std::function<void()>& work, int seconds) {
  const SharedMemory memory(sizeof(ChildReport));
  ChildReport& report = memory.as<ChildReport>()[0];
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) be_the_child(work, seconds, report);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status)) return describe_signal(WTERMSIG(status), seconds);
  if (report.exception[0] != 0) return fmt::format("threw an exception: {}", std::string(report.exception));
  return report.returned ? "" : "ended the program instead of returning";
}

int run_logged(std::vector<std::string> words, const std::filesystem::path& log) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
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

}  // namespace tessera::app
