#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace iklab {

/// Asks for this fresh memory to come in large pages, where the system has them. The first write to each small page
/// costs about as much as solving the targets whose answers fill it.
inline void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kLargePage = 2 << 20;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % kLargePage;
  if (bytes > skipped + kLargePage)
    madvise(static_cast<char*>(start) + skipped, (bytes - skipped) / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace iklab
