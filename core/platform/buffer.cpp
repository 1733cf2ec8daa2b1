#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include <tessera/core/platform/buffer.hpp>

namespace tessera {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__)
  constexpr std::size_t kHugePage = 2 << 20;
  // A refusal costs only speed.
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes & ~(kHugePage - 1), MADV_HUGEPAGE);
#endif
}

}  // namespace tessera
