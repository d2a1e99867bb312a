#include "app/views/learning/training_job.h"

#include <chrono>

#include "core/platform/parallel.h"

namespace iklab {

void TrainingJob::start(Executor& jobs, TrainingProblem problem, TrainingConfig config) {
  cancel();
  cancelled_ = false;
  publish({.is_running = true}, false);
  job_ = jobs.start(
      [this, &jobs, problem = std::move(problem), config = std::move(config)] { work(jobs, problem, config); });
}

void TrainingJob::cancel() {
  cancelled_ = true;
  pause(false);
  job_.reset();
}

void TrainingJob::adopt(IkNetwork model) {
  cancel();
  publish({.model = std::make_shared<const IkNetwork>(std::move(model)), .progress = {.step = 1}}, true);
}

void TrainingJob::show(std::shared_ptr<const TrainingStatus> status) {
  cancel();
  const std::lock_guard lock(mutex_);
  latest_ = status ? std::move(status) : std::make_shared<const TrainingStatus>();
}

std::shared_ptr<const TrainingStatus> TrainingJob::latest() const {
  const std::lock_guard lock(mutex_);
  return latest_;
}

std::vector<std::shared_ptr<const IkNetwork>> TrainingJob::trained() const {
  const std::lock_guard lock(mutex_);
  return trained_;
}

void TrainingJob::publish(TrainingStatus status, bool is_finished) {
  constexpr int kMaxRemembered = 5;
  const std::lock_guard lock(mutex_);
  if (is_finished) trained_.push_back(status.model);
  if (count(trained_) > kMaxRemembered) trained_.erase(trained_.begin());
  latest_ = std::make_shared<const TrainingStatus>(std::move(status));
}

void TrainingJob::work(Executor& jobs, TrainingProblem problem, const TrainingConfig& config) {
  using Clock = std::chrono::steady_clock;
  Result<Trainer> trainer = Trainer::begin(std::move(problem), config, [&] {
    share_processor();
    return cancelled_.load();
  });
  Result<> going = trainer ? Result<>() : trainer.error();
  constexpr std::chrono::milliseconds kPicture(120);
  std::chrono::duration<double> spent{};  // pauses aside
  for (bool goes_on = true; goes_on;) {
    // A small arm would be learnt in a blink, so a training is shown in at least 25 pictures, over three seconds.
    const auto until = Clock::now() + kPicture;
    for (int left = going ? 1 + trainer->progress().steps / 25 : 0;
         left > 0 && going && !trainer->is_done() && !cancelled_ && !paused_ && Clock::now() < until; --left) {
      going = trainer->step();
      share_processor();
    }
    goes_on = going && !trainer->is_done() && !cancelled_;
    TrainingStatus now{.error = going || cancelled_ ? "" : going.error().message, .is_running = goes_on};
    if (going) now.model = std::make_shared<const IkNetwork>(trainer->model());
    if (trainer) now.progress = trainer->progress();
    spent += kPicture + (std::max(Clock::now(), until) - until);
    if (const int step = now.progress.step; step > 0)
      now.seconds_left = spent.count() * (now.progress.steps - step) / step;
    publish(std::move(now), going && trainer->is_done());
    if (!cancelled_) jobs.wake();
    while (goes_on && !cancelled_ && (paused_ || Clock::now() < until)) jobs.sleep(0.005);
  }
}

}  // namespace iklab
