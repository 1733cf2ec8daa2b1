#include <tessera/renderer/prepare/baked_studio.hpp>

namespace tessera {

GreyEnvironment baked_studio() { return {}; }

}  // namespace tessera
