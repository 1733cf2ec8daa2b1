#pragma once

#include <stdexcept>

namespace tessera {

/// The base of all that the library throws for bad input. The message is one line that names the cause.
/// Running out of memory throws std::bad_alloc.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file could not be opened, read or written.
class FileError : public Error {
 public:
  using Error::Error;
};

/// A file or an array holds damaged data, or needs something that Tessera does not support.
class DataError : public Error {
 public:
  using Error::Error;
};

/// The input is past a limit, such as those in core/limits.hpp.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// A setting is unknown, or its value is not allowed.
class SettingError : public Error {
 public:
  using Error::Error;
};

}  // namespace tessera
