#include <tessera/renderer/prepare/baked_studio.hpp>

namespace tessera {

std::span<const float> baked_studio_blurs() { return {}; }

}  // namespace tessera
