#pragma once

#include <string_view>

#include <gtest/gtest.h>

namespace tessera::test {

/// Whether `action` throws a `Kind` whose message is one line that holds `words`.
template <class Kind, class Action>
testing::AssertionResult refuses(Action action, std::string_view words) {
  try {
    action();
  } catch (const Kind& error) {
    const std::string_view message = error.what();
    if (message.find(words) != std::string_view::npos && message.find('\n') == std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "expected \"" << words << "\" in: " << message;
  }
  return testing::AssertionFailure() << "expected \"" << words << "\", but nothing was thrown";
}

}  // namespace tessera::test
