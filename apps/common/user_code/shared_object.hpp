#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <tessera/core/error.hpp>

namespace tessera::app {

/// A user's file does not compile. `what` is the compiler's first error.
class CompileError : public Error {
 public:
  CompileError(const std::string& first_error, std::string whole_log) : Error(first_error), log(std::move(whole_log)) {}

  std::string log;  ///< The start of what the compiler said, safe for a terminal.
};

/// A new folder, which goes with all that is in it when this does.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::filesystem::path operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// Code that many compilations start with, read once. They must have the same flags, and `-include` its `path`.
class PrecompiledHeader {
 public:
  /// Throws as SharedObject does.
  PrecompiledHeader(const std::string& text, const std::vector<std::string>& flags);

  std::string path() const { return folder_ / "start.hpp"; }

 private:
  TemporaryFolder folder_;
};

/// One C++ file, compiled into a temporary folder that goes when this does. The compiler is $CXX, or else the first of
/// c++, g++ and clang++ on the PATH. It finds GLM, and the headers that are installed with this program.
class SharedObject {
 public:
  /// What messages call the place of `appendix`.
  static constexpr const char* kAppendixName = "<tessera's call>";

  /// `appendix` is code that follows the file's own. Throws CompileError, or FileError if there is no compiler.
  SharedObject(const std::filesystem::path& source, const std::string& appendix, const std::vector<std::string>& flags);

  /// The compiler's warnings, one line each and safe for a terminal.
  std::vector<std::string> warnings() const;

  /// Loads the code for good, which runs its static constructors, and finds a C symbol. Throws FileError.
  void* load(const char* symbol) const;

 private:
  TemporaryFolder folder_;
};

}  // namespace tessera::app
