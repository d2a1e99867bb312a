#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <future>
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

/// Calls `work(is_caller)` once on each core, but at most `most` times, and returns when all are done. What one of them
/// throws is thrown again here.
inline void on_every_core(std::int64_t most, const std::function<void(bool is_caller)>& work) {
  const auto cores = static_cast<std::int64_t>(std::thread::hardware_concurrency());
  std::vector<std::future<void>> helpers(static_cast<size_t>(std::max<std::int64_t>(std::min(cores, most), 1) - 1));
  for (std::future<void>& helper : helpers) helper = std::async(std::launch::async, work, false);
  work(true);
  for (std::future<void>& helper : helpers) helper.get();
}

/// Calls `work(i)` for every i below `items`, on all cores, and returns when all are done.
template <class Work>
void in_parallel(int items, const Work& work) {
  std::atomic<int> next = 0;
  on_every_core(items, [&](bool /*is_caller*/) {
    for (int i = next++; i < items; i = next++) {
      work(i);
      share_processor();
    }
  });
}

}  // namespace iklab
