#pragma once

#include <string>
#include <vector>

#include <tessera/renderer/picture.hpp>

#include "cli/suite/suite.hpp"

// A suite signs the files that it writes, so that it removes no others.
namespace tessera::app {

void sign_for_suite(Picture& picture, const Suite& suite, const std::string& test);

/// The names of tests that the suite no longer has, but whose signed pictures still lie in `folder`.
std::vector<std::string> stale_tests(const Suite& suite, const std::filesystem::path& folder);

/// Removes a test's picture if there is one, and the folders that this leaves empty.
void remove_test_picture(const std::filesystem::path& folder, const std::string& test);

}  // namespace tessera::app
