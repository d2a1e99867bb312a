#pragma once

#include <atomic>
#include <mutex>
#include <utility>

#include "app/frame/cache_key.h"
#include "app/platform/executor.h"
#include "core/analysis/grid.h"

namespace iklab {

/// One result that is worked out in a job, for the latest inputs. Asking never waits: work for older inputs is
/// cancelled, and the last result stays on show until a new one arrives.
template <class Value>
class Background {
 public:
  using Computation = std::function<Value(const Progress<Value>&)>;

  Background() = default;
  ~Background() {
    drop();
    job_.reset();
  }
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;

  /// Starts `compute`, which must own all that it reads, unless these were the last inputs. A result for another
  /// `subject` could not be drawn with this one, and is dropped at once.
  std::shared_ptr<const Value> ask(Executor& jobs, const CacheKey& subject, const CacheKey& inputs,
                                   Computation compute) {
    if (subject_ != subject) drop();
    if (inputs_ != inputs && enqueue(std::move(compute))) job_ = jobs.start([this, &jobs] { serve(jobs); });
    subject_ = subject;
    inputs_ = inputs;
    const std::lock_guard lock(mutex_);
    return result_;
  }

  /// Cancels the work, and forgets the result.
  std::nullptr_t drop() {
    if (!subject_) return nullptr;
    subject_.reset();
    inputs_.reset();
    const std::lock_guard lock(mutex_);
    dropped_at_ = ++request_;
    waiting_ = {};
    result_.reset();
    busy_ = false;
    return nullptr;
  }

  [[nodiscard]] bool busy() const { return busy_; }

 private:
  /// Returns whether a job must be started for it.
  bool enqueue(Computation compute) {
    const std::lock_guard lock(mutex_);
    ++request_;
    waiting_ = std::move(compute);
    busy_ = true;
    return !std::exchange(is_served_, true);
  }

  void publish(Executor& jobs, long request, Value value, bool is_last) {
    {
      const std::lock_guard lock(mutex_);
      // A stale coarse picture is still newer than what is on show. A cancelled last one may be unfinished.
      if (request < dropped_at_ || (is_last && request != request_)) return;
      result_ = std::make_shared<const Value>(std::move(value));
      if (is_last) busy_ = false;
    }
    jobs.wake();
  }

  /// The job goes on for as long as something is waiting.
  void serve(Executor& jobs) {
    for (std::unique_lock lock(mutex_);; lock.lock()) {
      const Computation compute = std::exchange(waiting_, {});
      is_served_ = static_cast<bool>(compute);
      if (!compute) return;
      const long request = request_;
      lock.unlock();
      const Progress<Value> progress{[&] {
                                       share_processor();
                                       return request_ != request;
                                     },
                                     [&](const Value& coarse) { publish(jobs, request, coarse, false); }};
      publish(jobs, request, compute(progress), true);
    }
  }

  std::optional<CacheKey> subject_, inputs_;
  std::mutex mutex_;
  Computation waiting_;
  std::shared_ptr<const Value> result_;
  std::atomic<long> request_ = 0;
  long dropped_at_ = 0;
  std::atomic<bool> busy_ = false;
  bool is_served_ = false;
  std::unique_ptr<Job> job_;
};

}  // namespace iklab
