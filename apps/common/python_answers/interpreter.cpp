#include "common/python_answers/interpreter.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tessera/core/text.hpp>

#include "common/python_answers/python_source.hpp"
#include "common/python_answers/python_texts.hpp"
#include "common/user_code/shared_object.hpp"

namespace tessera::app {
namespace {

constexpr int kScriptsSocket = 3;
constexpr int kSecondsForACall = 2;
/// On the clock on the wall, which catches code that only waits.
constexpr timeval kLongestSilence = {.tv_sec = 40};

/// Whether it all came. If the wait was too long, errno is EAGAIN.
bool receive_all(int socket, std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    errno = 0;
    const ssize_t count = recv(socket, bytes.data(), bytes.size(), 0);
    if (count > 0) bytes = bytes.subspan(count);
    if (count <= 0 && errno != EINTR) return false;
  }
  return true;
}

/// A failure shows when the reply does not come.
void send_all(int socket, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return;
    if (count > 0) bytes = bytes.subspan(count);
  }
}

}  // namespace

Interpreter::Process::~Process() {
  if (socket >= 0) close(socket);
  if (id <= 0) return;
  kill(id, SIGKILL);
  while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
  }
}

Interpreter::Interpreter(const std::filesystem::path& file, const Exercise& exercise, bool watched)
    : exercise_(exercise) {
  const char* chosen = std::getenv("TESSERA_PYTHON");
  std::vector<std::string> words = {chosen != nullptr && *chosen != 0 ? chosen : "python3",
                                    "-c",
                                    embedded_answer_script(),
                                    file.string(),
                                    exercise.function,
                                    python_signature(exercise),
                                    std::to_string(watched ? kSecondsForACall : 0),
                                    std::to_string(static_cast<int>(exercise.result.type))};
  for (const StepValue& value : exercise.parameters) words.push_back(std::to_string(static_cast<int>(value.type)));
  start(words, watched);

  std::vector<float> none;
  if (!receive_reply(none).empty())
    throw FileError(fmt::format("'{}' did not start as Python 3.10 or later does", words[0]));
  if (const std::string complaint = receive_reply(none); !complaint.empty()) {
    const std::string message = printable(fmt::format("{} {}", file.string(), complaint));
    throw CompileError(message, message + "\n");
  }
}

void Interpreter::start(std::vector<std::string> words, bool watched) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot talk to Python");
  }
  process_.socket = ends[0];
  if (watched) setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &kLongestSilence, sizeof kLongestSilence);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], kScriptsSocket);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (watched) posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  std::vector<char*> argv(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    throw FileError(
        fmt::format("cannot start '{}'; install Python and NumPy, or name a Python in TESSERA_PYTHON", words[0]));
  }
  process_.id = child;
}

std::string Interpreter::call(std::span<const float> inputs, std::vector<float>& results) {
  const auto count = static_cast<std::int32_t>(inputs.size() / exercise_.input_count());
  send_all(process_.socket, std::as_bytes(std::span(&count, 1)));
  send_all(process_.socket, std::as_bytes(inputs));
  return receive_reply(results);
}

std::string Interpreter::receive_reply(std::vector<float>& results) {
  const auto silence = [] {
    return errno == EAGAIN ? "was stopped, because it waits for something that never comes"
                           : "ended the program instead of returning";
  };
  std::array<std::int32_t, 2> header{};
  if (!receive_all(process_.socket, std::as_writable_bytes(std::span(header)))) return silence();
  const auto [answered, length] = header;
  std::vector<float> values(std::max(answered, 0) * floats_in(exercise_.result.type));
  std::string complaint(length, ' ');
  if (!receive_all(process_.socket, std::as_writable_bytes(std::span(values))) ||
      !receive_all(process_.socket, std::as_writable_bytes(std::span(complaint)))) {
    return silence();
  }
  if (answered < 0) throw FileError(complaint);
  results.insert(results.end(), values.begin(), values.end());
  return complaint;
}

}  // namespace tessera::app
