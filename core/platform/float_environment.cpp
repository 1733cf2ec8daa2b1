#include <tessera/core/platform/float_environment.hpp>

namespace tessera {

StandardFloatEnvironment::StandardFloatEnvironment() {
  std::fegetenv(&host_);
  std::fesetenv(FE_DFL_ENV);
}

StandardFloatEnvironment::~StandardFloatEnvironment() { std::fesetenv(&host_); }

}  // namespace tessera
