#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace tessera::app {

/// One line on standard error, with anything that could steer a terminal escaped.
void report(std::string_view message);

/// Sends on what was printed to standard output. Throws if it cannot be written.
void flush_output();

/// A word as a shell must be given it: in quotes, unless it is plain.
std::string shell_word(const std::string& word);

/// The result of `body`. If it throws, or standard output cannot be written: one line on standard error, and 2.
int run_program(const std::function<int()>& body);

/// A bar on standard error, if that is a terminal. A log gets nothing.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label, bool is_quiet = false);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(int done, int total);

 private:
  std::string label_;
  bool is_seen_;
  bool has_begun_ = false;
};

}  // namespace tessera::app
