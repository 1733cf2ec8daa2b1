#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

// Running code that may crash or never end. It guards against accidents, and is no sandbox.
namespace tessera::app {

/// Zeroed memory that a child process and its parent both see.
class SharedMemory {
 public:
  explicit SharedMemory(std::size_t size);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  template <class T>
  std::span<T> as() const {
    return {static_cast<T*>(address_), size_ / sizeof(T)};
  }

 private:
  std::size_t size_;
  void* address_;
};

/// Runs `work` in a copy of this process that has no input or output, for at most so many seconds of processor time.
/// The result is empty if it returned, and otherwise says what it did instead: "crashed: ...".
std::string run_in_child(const std::function<void()>& work, int seconds);

/// Runs a program on the PATH, with all that it prints going to `log`. The result is its exit status, or -1 if it
/// cannot be started.
int run_logged(std::vector<std::string> words, const std::filesystem::path& log);

}  // namespace tessera::app
