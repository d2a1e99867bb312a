#include <chrono>
#include <thread>

#include "app/platform/system.h"

namespace iklab {
namespace {

class ThreadJob final : public Job {
 public:
  explicit ThreadJob(std::function<void()> work) : thread_(std::move(work)) {}
  ~ThreadJob() override { thread_.join(); }
  ThreadJob(const ThreadJob&) = delete;
  ThreadJob& operator=(const ThreadJob&) = delete;

 private:
  std::thread thread_;
};

/// Each job has a thread.
class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(std::function<void()> on_wake) : on_wake_(std::move(on_wake)) {}

  [[nodiscard]] std::unique_ptr<Job> start(std::function<void()> work) override {
    return std::make_unique<ThreadJob>(std::move(work));
  }
  void wake() override { on_wake_(); }
  void sleep(double seconds) override { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

 private:
  std::function<void()> on_wake_;
};

}  // namespace

std::unique_ptr<Executor> system_executor(std::function<void()> on_wake) {
  return std::make_unique<ThreadExecutor>(std::move(on_wake));
}

}  // namespace iklab
