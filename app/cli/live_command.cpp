#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/arguments.h"
#include "app/cli/options.h"
#include "app/live/live_arm.h"
#include "app/platform/system.h"
#include "core/editor/editor.h"
#include "core/io/exports/board_programs.h"
#include "core/io/text/escape.h"
#include "core/io/text/json_writer.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

/// An arm that keeps to its branch as targets come, as the window's does through a drag.
class Follower {
 public:
  Follower(const Scene& scene, LiveArm* arm) : editor_(scene), arm_(arm) {
    editor_.apply(edit::SetMode{Mode::Inverse});
  }

  void go_to(const FrameTarget& tool_target) {
    if (tool_target.task != scene().target().task) editor_.apply(edit::SetTask{tool_target.task});
    editor_.apply(edit::MoveTarget{tool_target.goal});
    const Derived& derived = editor_.derived();
    const bool is_reached = derived.result.active >= 0 && !derived.result.partial &&
                            is_allowed(derived.result.branches[derived.result.active].solution, scene().limits_on);
    has_missed_ = has_missed_ || !is_reached;
    fmt::print("{}\n", json_line({{"q", std::vector(scene().q.begin(), scene().q.end())}, {"reached", is_reached}}));
    std::fflush(stdout);
    if (arm_ == nullptr) return;
    const Result<> followed = is_reached ? arm_->follow(scene(), derived.collisions.collider.get(), scene().q, 0)
                                         : Error{"the target is not reached on this branch"};
    if (!followed) arm_->hold();
    if (!followed && !holds_) print_warning("the arm holds still: " + followed.error().message);
    holds_ = !followed;
    has_missed_ = has_missed_ || holds_;
  }

  [[nodiscard]] const Scene& scene() const { return editor_.scene(); }
  [[nodiscard]] bool has_missed() const { return has_missed_; }
  [[nodiscard]] bool is_at_rest() const {
    return arm_ == nullptr || holds_ || !arm_->pacer().has_aim() || arm_->pacer().has_arrived();
  }

 private:
  Editor editor_;
  LiveArm* arm_;
  bool has_missed_ = false, holds_ = false;
};

}  // namespace

Result<int> run_live(const LiveOptions& options) {
  Result<Scene> scene = load_scene(options.robot);
  if (!scene) return scene.error();
  if (const Result<> wired = apply_wiring(options.wiring, *scene); !wired) return wired.error();
  warn_of_missing_shapes(scene->collider().get());
  if (!options.port.empty()) keep_limits_for_hardware(*scene);
  const Result<StreamSettings> settings = parse_stream(options.stream);
  if (!settings) return settings.error();
  const std::unique_ptr<Executor> executor = system_executor();
  Executor& jobs = *executor;
  const Result<std::unique_ptr<LiveArm>> arm =
      options.port.empty() ? std::unique_ptr<LiveArm>()
                           : LiveArm::connect(options.port, *scene, system_serial_ports(), jobs);
  if (!arm) return arm.error();
  if (*arm && (*arm)->bank().guessed.any()) print_warning(kGuessedServosWarning);
  TargetFeed feed;
  feed.settings = *settings;
  Follower follower(*scene, arm->get());
  const auto advance = [&](double seconds) {
    if (const std::optional<FrameTarget> goal = feed.advance(seconds, follower.scene())) follower.go_to(*goal);
  };
  bool had_bad_line = false;
  for (InputLines input(jobs); !input.has_ended() || feed.is_moving() || !follower.is_at_rest();) {
    for (const std::string& line : input.take()) {
      const Result<bool> read = feed.read(line, follower.scene());
      if (!read) print_warning(read.error().message);
      had_bad_line = had_bad_line || !read;
      if (settings->smoothing == 0) advance(0);
    }
    advance(Pacer::kTick);
    if (*arm && (*arm)->pacer().state() == Pacer::State::Lost)
      return error_at(options.port, 0, (*arm)->pacer().error());
    jobs.sleep(Pacer::kTick);
  }
  return had_bad_line ? kExitBadInput : follower.has_missed() ? kExitUnsolved : kExitSolved;
}

}  // namespace iklab
