#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/gltf/json.hpp>

namespace tessera::gltf {

/// The warnings of a reading: what was wrong with the file, and what was done about it.
struct Repairs {
  std::vector<std::string> warnings;

  void warn(std::string_view fault, std::string_view remedy) {
    warnings.push_back(std::string(fault).append("; ").append(remedy));
  }

  /// Calls `read`. If that meets a bad value, this warns and returns false.
  template <class Read>
  bool attempt(Read read, std::string_view remedy = "the default is used") {
    try {
      read();
      return true;
    } catch (const BadValue& fault) {
      warn(fault.what(), remedy);
      return false;
    }
  }

  std::string name_of(const Json& owner) {
    const Json json = owner["name"];
    std::string name;
    attempt([&] { name = json.text(); }, "it is ignored");
    return name;
  }
};

}  // namespace tessera::gltf
