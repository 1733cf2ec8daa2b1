#include "cli/timing/callgrind.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#endif

#include <tessera/core/error.hpp>

#include "common/platform.hpp"
#include "common/user_code/child_process.hpp"
#include "common/user_code/shared_object.hpp"

namespace tessera::app {
namespace {

constexpr const char* kCopyVariable = "TESSERA_CALLGRIND_COPY";
constexpr const char* kNoCounters = "instructions: this machine offers no hardware counters";

/// Each frame leaves a file, whose label the copy chose.
void read_dump(std::istream& dump, InstructionCounts& counts) {
  const std::string label = "desc: Trigger: Client Request: ";
  const std::string total = "totals: ";
  FrameCount& frame = counts.frames.emplace_back();
  for (std::string line; std::getline(dump, line);) {
    if (line.starts_with(label)) std::istringstream(line.substr(label.size())) >> counts.isa >> frame.shaded_pixels;
    if (line.starts_with(total)) std::istringstream(line.substr(total.size())) >> frame.instructions;
  }
  if (frame.instructions == 0) throw Error("instructions: Callgrind's file holds no count");
}

std::string first_line_of(const std::filesystem::path& log) {
  std::ifstream lines(log);
  std::string line;
  while (std::getline(lines, line) && (line.empty() || line.starts_with("tessera: warning"))) {
  }
  return line;
}

}  // namespace

#if __has_include(<valgrind/callgrind.h>)

constexpr bool kKnowsCallgrind = true;

void Callgrind::start() {
  CALLGRIND_START_INSTRUMENTATION;
  CALLGRIND_TOGGLE_COLLECT;
}

void Callgrind::stop(const FrameStats& stats) {
  CALLGRIND_TOGGLE_COLLECT;
  const std::string label = fmt::format("{} {}", isa_name(stats.isa), stats.shaded_pixels);
  CALLGRIND_DUMP_STATS_AT(label.c_str());
}

#else

constexpr bool kKnowsCallgrind = false;

void Callgrind::start() {}
void Callgrind::stop(const FrameStats& /*stats*/) {}

#endif

bool Callgrind::is_copy() { return std::getenv(kCopyVariable) != nullptr; }

InstructionCounts Callgrind::run_copy() {
  if (!kKnowsCallgrind) throw Error(fmt::format("{}; install Valgrind, and then build Tessera afresh", kNoCounters));
  const TemporaryFolder folder;
  const std::string dumps = folder / "frame";
  std::vector<std::string> words = {"env",
                                    fmt::format("{}=1", kCopyVariable),
                                    "valgrind",
                                    "--tool=callgrind",
                                    "--quiet",
                                    "--instr-atstart=no",
                                    "--collect-atstart=no",
                                    "--callgrind-out-file=" + dumps,
                                    own_program()};
  for (const std::string& word : own_arguments()) words.push_back(word);
  const int status = run_logged(words, folder / "log");
  constexpr int kNotFound = 127;
  if (status == kNotFound) throw Error(fmt::format("{}, and Valgrind is not installed", kNoCounters));
  if (status != 0) throw Error(fmt::format("{}, and Valgrind failed: {}", kNoCounters, first_line_of(folder / "log")));

  InstructionCounts counts = {"Callgrind"};
  for (int number = 1; std::ifstream dump{fmt::format("{}.{}", dumps, number)}; ++number) read_dump(dump, counts);
  if (counts.frames.empty()) throw Error("instructions: Callgrind counted nothing");
  return counts;
}

}  // namespace tessera::app
