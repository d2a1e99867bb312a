#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace iklab {

/// Lets the window have a turn, in a browser, where jobs share its thread. A long loop in a job must call this, or
/// `in_parallel`, or ask whether it is cancelled. It must hold no lock meanwhile.
#ifdef __EMSCRIPTEN__
void share_processor();
#else
inline void share_processor() {}
#endif

/// Calls `work(i)` for every i below `items`, on all cores, and returns when all are done.
template <class Work>
void in_parallel(int items, const Work& work) {
  std::atomic<int> next = 0;
  const auto take_turns = [&] {
    for (int i = next++; i < items; i = next++) {
      work(i);
      share_processor();
    }
  };
  std::vector<std::thread> helpers(
      std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, std::max(items, 1)) - 1);
  for (std::thread& helper : helpers) helper = std::thread(take_turns);
  take_turns();
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace iklab
