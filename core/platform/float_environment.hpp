#pragma once

#include <cfenv>

namespace tessera {

/// While this lives, the thread rounds to nearest, keeps denormals and traps nothing, whatever its host program chose.
class StandardFloatEnvironment {
 public:
  StandardFloatEnvironment();
  ~StandardFloatEnvironment();
  StandardFloatEnvironment(const StandardFloatEnvironment&) = delete;
  StandardFloatEnvironment& operator=(const StandardFloatEnvironment&) = delete;

 private:
  std::fenv_t host_{};
};

}  // namespace tessera
