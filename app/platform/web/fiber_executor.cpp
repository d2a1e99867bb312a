#include "app/platform/system.h"
#include "core/platform/web/fiber.h"

namespace iklab {
namespace {

struct FiberJob final : Job {
  explicit FiberJob(std::function<void()> work) : fiber(std::move(work)) {}
  Fiber fiber;
};

/// Each job is a fiber, which runs in slices between the page's frames.
class FiberExecutor final : public Executor {
 public:
  explicit FiberExecutor(std::function<void()> on_wake) : on_wake_(std::move(on_wake)) {}

  [[nodiscard]] std::unique_ptr<Job> start(std::function<void()> work) override {
    return std::make_unique<FiberJob>(std::move(work));
  }
  void wake() override { on_wake_(); }
  void sleep(double seconds) override { Fiber::sleep(seconds); }

 private:
  std::function<void()> on_wake_;
};

}  // namespace

std::unique_ptr<Executor> system_executor(std::function<void()> on_wake) {
  return std::make_unique<FiberExecutor>(std::move(on_wake));
}

}  // namespace iklab
