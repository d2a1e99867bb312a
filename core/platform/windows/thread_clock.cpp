#include "core/platform/thread_clock.h"

#include <chrono>

namespace iklab {

// Windows counts a thread's time in ticks of 16 ms, which is far longer than what is timed here. So this is the time
// that passes.
double thread_cpu_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace iklab
