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

/// One C++ file, compiled into a temporary folder that goes when this does. The compiler is $CXX, or else the first of
/// c++, g++ and clang++ on the PATH. It finds GLM, and the headers that are installed with this program.
class SharedObject {
 public:
  /// What messages call the place of `appendix`.
  static constexpr const char* kAppendixName = "<tessera's call>";

  /// `appendix` is code that follows the file's own. Throws CompileError, or FileError if there is no compiler.
  SharedObject(const std::filesystem::path& source, const std::string& appendix, const std::vector<std::string>& flags);
  ~SharedObject();
  SharedObject(const SharedObject&) = delete;
  SharedObject& operator=(const SharedObject&) = delete;

  /// Loads the code for good, which runs its static constructors, and finds a C symbol. Throws FileError.
  void* load(const char* symbol) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tessera::app
