#include "core/editor/editor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "core/editor/transition.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

/// In a scene that has a file, any change is work. Dragging a preset's targets about is none.
bool scene_holds_work(const Scene& now, const std::optional<Scene>& source, bool has_file) {
  if (!source || has_file) return Document<Scene>::differs(now, source, has_file);
  const Scene& saved = *source;
  const Body body_now = now.body.value_or(Body()), body_saved = saved.body.value_or(Body());
  return (now.robot != saved.robot && *now.robot != *saved.robot) || now.poses != saved.poses ||
         now.workings != saved.workings || now.reach_set != saved.reach_set || now.path != saved.path ||
         now.remembered_path != saved.remembered_path || now.world.obstacles != saved.world.obstacles ||
         body_now.footprints != body_saved.footprints || body_now.capture != body_saved.capture;
}

Document<Scene> document_of(const Scene& scene) { return {scene, /*max_steps=*/2000, scene_holds_work}; }

/// An edit that is itself in bounds, such as a limit, may have the solver move the robot to where no scene file may
/// have it.
bool is_within_bounds(const Scene& scene) {
  const auto is_small = [](const JointVector& q) { return (q.array().abs() < kLongestLength).all(); };
  const auto is_near = [](const FrameTarget& target) { return target.goal.pose.p.norm() < kLongestLength; };
  return is_small(scene.q) && std::ranges::all_of(scene.poses, is_small, &NamedPose::q) &&
         std::ranges::all_of(scene.targets, is_near);
}

Notice notice_of(const Discontinuity& discontinuity) {
  const bool is_jump = discontinuity.kind == Discontinuity::Kind::BranchEnded;
  return {is_jump ? Notice::Kind::Warning : Notice::Kind::News, discontinuity.text};
}

}  // namespace

Editor::Editor(const Scene& scene, Loading loading) : document_(document_of(scene)) {
  derived_.loading = loading;
  Scene settled = scene;
  carry_out(transition_on_opening(scene), settled);
  document_ = document_of(settled);
}

void Editor::apply(const Edit& change) {
  Result<Scene> next = edited(scene(), change);
  if (!next) {
    notice = {Notice::Kind::Error, next.error().message};
    return;
  }
  carry_out(transition_of(scene(), change, *next, *derived_.ik), *next);
  if (!is_within_bounds(*next)) {
    study_afresh();
    notice = {Notice::Kind::Error, "that would take a joint or the tool beyond 1000 km, or a million radians"};
    return;
  }
  document_.record(std::move(*next));
}

void Editor::carry_out(const Transition& transition, Scene& next) {
  if (transition.forgets == Forgets::Everything) memory_ = {};
  if (transition.forgets == Forgets::Active) memory_.forget_active();
  hurried_ = transition.hurries;
  if (transition.moves) {
    solve(next, transition);
  } else {
    study(next);
  }
  if (transition.steers) steer_redundant_joints(next, scene().q);
  if (transition.sets_rest) next.body->rest = next.q;
  analyse_configuration(next, derived_);
  if (transition.restarts_trail) trail_.clear();
  if (derived_.analysis) extend_trail(next);
}

void Editor::solve(Scene& next, const Transition& transition) {
  IkProblem problem = prepare_to_solve(next, derived_);
  problem.keep_branch = transition.keeps_branch;
  problem.hurries = transition.hurries;
  derived_.result = derived_.ik->solve(problem, memory_);
  const SolveResult& result = derived_.result;
  memory_.remember(result);
  next.q = result.q;
  if (result.discontinuity) notice = notice_of(*result.discontinuity);
  if (next.mode == Mode::Inverse) return;
  // In Forward the targets follow their links.
  for (int i = 0; i < count(next.targets); ++i)
    next.targets[i].goal = goal_met_at(next.targets[i], result.targets[i].reached, derived_.ik->variables().size);
}

void Editor::study(const Scene& next) {
  const IkProblem problem = prepare_to_solve(next, derived_);
  derived_.result = derived_.ik->study(problem, memory_);
  memory_.remember(derived_.result);
}

void Editor::steer_redundant_joints(Scene& next, const JointVector& before) {
  const SerialSolver& solver = derived_.solver();
  if (derived_.result.active < 0 || derived_.result.partial || solver.redundancy() == 0) return;
  const Scorer scorer = scorer_for(next, derived_, before);
  if (!scorer.has_an_objective()) return;
  const Problem tool_pinned{solver.chain(), solver.task(), next.target().goal, solver.unlocked_joints()};
  const JointVector q = relax(tool_pinned, scorer, next.q, next.limits_on);
  if (q == next.q) return;
  next.q = q;
  memory_.forget_active();
  study(next);
}

void Editor::extend_trail(const Scene& next) {
  constexpr size_t kLongestTrail = 600;
  constexpr double kLeastStep = 1e-9;  // in radians; less is the noise of solving again
  const TrailPoint* last = trail_.empty() ? nullptr : &trail_.back();
  const JointVector from = last != nullptr ? last->q : next.q;
  const double step = joint_travel(derived_.chain(), from, next.q);
  if (last != nullptr && step < kLeastStep) return;
  const double travel = last != nullptr ? last->travel + step : 0;
  trail_.push_back({next.q, travel, dexterity_along(derived_.able_solver(), from, next.q)});
  if (trail_.size() > kLongestTrail) trail_.pop_front();
}

void Editor::end_gesture() {
  // A descent that was cut short during a drag is now run to its end.
  if (hurried_ && !derived_.result.meets_all()) {
    Scene finished = scene();
    carry_out({.moves = true}, finished);
    document_.record(std::move(finished));
  }
  hurried_ = false;
  document_.end_gesture();
}

void Editor::study_afresh() {
  const Branches& remembered = memory_.branches();
  const bool is_other_robot = !remembered.empty() && remembered[0].solution.q.size() != scene().q.size();
  Scene same = scene();
  carry_out({.forgets = is_other_robot ? Forgets::Everything : Forgets::Active, .restarts_trail = true}, same);
}

void Editor::revisit() {
  notice.reset();
  study_afresh();
}

void Editor::take_loaded_meshes() {
  if (!derived_.collisions.shape && scene().shape(Loading::OnlyIfReady)) study_afresh();
}

void Editor::undo() {
  document_.undo();
  revisit();
}

void Editor::redo() {
  document_.redo();
  revisit();
}

Edit Editor::take_branch(int index) const {
  const SolveResult& result = derived_.result;
  // The active branch is taken as the robot has it, so that it keeps its whole turns.
  return edit::TakeConfiguration{index == result.active ? scene().q : result.branches[index].solution.q};
}

void Editor::adopt(const Scene& opened, std::optional<KnownFile> file) {
  end_gesture();
  apply(edit::ReplaceScene{opened});
  document_.mark_opened(std::move(file));
}

void Editor::tell_of(const Opened& opened, const std::string& name) {
  notice.reset();
  std::string text;
  if (!opened.notes.empty()) {
    const std::string file = std::filesystem::path(name).filename().string();
    text = fmt::format("Opened {}: {}.", file, fmt::join(opened.notes, "; "));
    notice = {Notice::Kind::News, text};
  }
  if (opened.warnings.empty()) return;
  if (!text.empty()) text += "\n";
  text += opened.warnings[0];
  if (opened.warnings.size() > 1) text += fmt::format(" (and {})", counted(count(opened.warnings) - 1, "more warning"));
  notice = {Notice::Kind::Warning, text};
}

}  // namespace iklab
