#include "common/terminal.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/text.hpp>

#include "common/platform.hpp"

namespace tessera::app {
namespace {

/// Unlike fmt::print, this does not throw where standard error is closed or full.
void write_message(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

void report(std::string_view message) { write_message("tessera: " + printable(message) + "\n"); }

void flush_output() {
  if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("+,-./:=_").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

int run_program(const std::function<int()>& body) {
  try {
    const int status = body();
    flush_output();
    return status;
  } catch (const std::bad_alloc&) {
    report("out of memory");
  } catch (const std::exception& error) {
    report(error.what());
  }
  return 2;
}

ProgressBar::ProgressBar(std::string label, bool is_quiet)
    : label_(std::move(label)), is_seen_(!is_quiet && standard_error_is_terminal()) {}

ProgressBar::~ProgressBar() {
  if (has_begun_) write_message("\n");
}

void ProgressBar::show(int done, int total) {
  constexpr int kBarWidth = 30;
  if (!is_seen_) return;
  has_begun_ = true;
  write_message(
      fmt::format("\r{} [{:{}}] {}/{}", label_, std::string(kBarWidth * done / total, '#'), kBarWidth, done, total));
}

}  // namespace tessera::app
