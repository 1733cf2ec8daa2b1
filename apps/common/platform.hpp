#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <system_error>
#include <vector>

// All that the programs ask of the operating system, beyond the standard library.
namespace tessera::app {

/// The processor's model name, or its architecture where the system gives none.
std::string cpu_name();

bool standard_error_is_terminal();

/// Has the allocator keep freed buffers for the next ones. Fresh memory costs a page fault for every 4 KiB.
void reuse_freed_memory();

/// Whether a pattern with `*`, `?` and `[...]` fits the whole text.
bool matches_pattern(const std::string& text, const std::string& pattern);

/// Why this user cannot change a file, or make files in a folder. Empty if they can.
std::error_code write_access_error(const std::filesystem::path& path);

/// Runs `work`. A signal to stop, such as Ctrl+C, takes effect once it is done: a file that it writes is finished, and
/// leaves no temporary one. Several threads may call this at once.
void without_interruption(const std::function<void()>& work);

/// The file that this program was started from, with links followed.
std::filesystem::path own_program();

/// The words that followed its name.
std::vector<std::string> own_arguments();

/// How long this program's threads have so far been ready to run but without a core. 0 if the system does not say.
double milliseconds_waited_for_cores();

/// Turns this process into another program. It returns only if that fails, and gives the cause.
std::error_code replace_process(const std::filesystem::path& program, std::vector<std::string> arguments);

}  // namespace tessera::app
