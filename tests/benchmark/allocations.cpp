#include "tests/benchmark/allocations.h"

#include <atomic>
#include <cstdlib>

namespace {
std::atomic<long> allocation_count = 0;
}  // namespace

long iklab::allocations_so_far() { return allocation_count; }

#ifdef __GLIBC__
extern "C" void* __libc_malloc(size_t size);  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* malloc(size_t size) noexcept {
  allocation_count.fetch_add(1, std::memory_order_relaxed);
  return __libc_malloc(size);
}
#endif
