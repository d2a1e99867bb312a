#include "app/views/motion/motion_result.h"

#include <fmt/format.h>

#include "core/ik/serial/wording.h"
#include "core/kinematics/mobility.h"
#include "core/motion/feasibility.h"
#include "core/scene/scene_motion.h"

namespace iklab {
namespace {

SampledTrajectory sampled_trajectory(const Limb& carrier, JointSeries q) {
  SampledTrajectory trajectory{std::move(q)};
  trajectory.tool.reserve(trajectory.q.size());
  for (int tick = 0; tick < trajectory.q.size(); ++tick)
    trajectory.tool.push_back(carrier.end_at(trajectory.q[tick]).p);
  return trajectory;
}

void add_curve(const Motion& motion, int index, FeasibilityRow& row) {
  const BranchCurve& curve = motion.curves.all[index];
  const double first = curve.s_values.front(), last = curve.s_values.back();
  const auto add_break = [&](double s, StopCause why) {
    row.breaks.push_back({{s, why, curve.configuration_at(s)}, curve.slot, curve.name});
  };
  row.spans.push_back({first, last, index, StopCause::None});
  if (curve.before != StopCause::None) add_break(first, curve.before);
  if (curve.after != StopCause::None) add_break(last, curve.after);
  for (const BlockedInterval& part : curve.blocked) {
    row.spans.push_back({part.from, part.to, index, part.why});
    add_break(part.from > first ? part.from : part.to < last ? part.to : (first + last) / 2, part.why);
  }
}

std::vector<FeasibilityRow> feasibility_rows(const Motion& motion) {
  std::vector<FeasibilityRow> rows;
  for (const std::vector<int>& curves : rows_of(motion.curves.all)) {
    const BranchCurve& first = motion.curves.all[curves[0]];
    FeasibilityRow& row = rows.emplace_back(FeasibilityRow{first.name, first.slot});
    for (const int index : curves) add_curve(motion, index, row);
  }
  return rows;
}

std::vector<std::string> remarks_on(const Scene& scene, const Chain& chain, const Motion& motion) {
  std::vector<std::string> remarks;
  const SampledPath& sampled_path = motion.sampled_path;
  if (sampled_path.repeated > 0)
    remarks.push_back(fmt::format("{} the same as the one before, and the arm does not move there.",
                                  counted(sampled_path.repeated, "point is", "points are")));
  if (scene.path.oriented && motion.task.kind != scene.path.task)
    remarks.emplace_back("This robot cannot hold the path's orientation, so only its position is followed.");
  if (!scene.body && motion.joint_path.failure && motion.task.kind != TaskKind::Position &&
      !can_match(chain, motion.task.kind))
    remarks.emplace_back("Switch off Keep the orientation to follow the position alone, or travel by joint moves.");
  if (motion.joint_path.rounding_error)
    remarks.push_back(describe_rounding_error(*motion.joint_path.rounding_error, scene.units));
  if (!motion.is_exhaustive && !scene.body)
    remarks.emplace_back(
        "With redundant joints there are infinitely many joint paths. Only some are shown, so one may exist where none "
        "is shown.");
  if (const std::shared_ptr<const Collider> collider = scene.path_collider()) {
    if (const std::string stand_ins = describe_stand_ins(collider->shape()); !stand_ins.empty())
      remarks.push_back(stand_ins);
  }
  for (std::string& caution : closed_chain_cautions(scene, motion)) remarks.push_back(std::move(caution));
  if (!motion.is_whole() || scene.body) return remarks;
  const bool is_closed = sampled_path.last() > 2 && task_error(chain, motion.task, sampled_path.samples[0].target,
                                                               tool_pose(chain, motion.joint_path.q.back()))
                                                            .norm() < 1e-8;
  if (is_closed && motion.is_exhaustive &&
      configuration_distance(chain, motion.joint_path.q[0], motion.joint_path.q.back()) > 0.01)
    remarks.emplace_back(
        "The tool is back where it began, but the arm is not: the loop has brought it to another branch.");
  return remarks;
}

/// The scene's path, for a robot that is at `from` in the whole motion.
Motion part_of_motion(Scene scene, const Motion& whole, const JointVector& from,
                      const std::function<bool()>& cancelled) {
  if (scene.body) {
    scene.q = from;
    return motion_of(scene, cancelled);
  }
  const Chain chain = scene.chain();
  const SerialSolver solver(chain, whole.task, scene.solver_options());
  const SampledPath sampled_path = sample_path(chain, whole.task.kind, scene.path);
  const std::shared_ptr<const Collider> collider = scene.path_collider();
  return make_motion({solver, sampled_path, from, scene.limits_on, collider.get(), cancelled, scene.units},
                     {.nearest = true}, whole.motion_limits);
}

/// The leg to waypoint `leg` alone, from where the whole motion has the arm before it.
MoveComparison move_of(Scene scene, const Motion& whole, int leg, Travel travel,
                       const std::function<bool()>& cancelled) {
  std::vector<Waypoint> ends = {(*scene.path.waypoints)[leg - 1], (*scene.path.waypoints)[leg]};
  for (Waypoint& end : ends) end = {end.target, travel};
  scene.path.waypoints = ends;
  const JointVector from =
      whole.joint_path.q.empty() ? scene.q : whole.joint_path.configuration_at(whole.sampled_path.sample_of[leg - 1]);
  const Motion motion = part_of_motion(scene, whole, from, cancelled);
  MoveComparison move{motion.trajectory ? sampled_trajectory(path_limb(scene), motion.trajectory->q)
                                        : SampledTrajectory()};
  if (motion.joint_path.failure)
    move.error =
        describe_failure(scene.variables(), scene.path_collider().get(), *motion.joint_path.failure, scene.units);
  const Segment line{ends[0].target.pose.p, ends[1].target.pose.p};
  const std::vector<Vec3>& tool = move.trajectory.tool;
  for (size_t i = 1; i < tool.size(); ++i) {
    move.tool_travel += (tool[i] - tool[i - 1]).norm();
    move.stray = std::max(move.stray, (tool[i] - line.nearest_to(tool[i])).norm());
  }
  return move;
}

}  // namespace

MotionResult play_scene(const Scene& scene, Extra extra, int leg, const std::function<bool()>& cancelled) {
  MotionResult result{motion_of(scene, cancelled), path_limb(scene)};
  if (cancelled()) return result;
  const Chain chain = scene.variables();
  const Motion& motion = result.motion;
  result.error = path_error(scene, motion);
  result.remarks = remarks_on(scene, chain, motion);
  result.rows = feasibility_rows(motion);
  if (motion.trajectory) result.wanted = sampled_trajectory(result.carrier, motion.trajectory->q);
  if (motion.trajectory && extra == Extra::SimulatedServos)
    result.real = sampled_trajectory(result.carrier, simulated_motion(scene, *motion.trajectory, cancelled));
  const int points = scene.path.kind == Path::Kind::Waypoints ? count(*scene.path.waypoints) : 0;
  if (extra == Extra::ComparedMoves && points > 1) {
    for (const Travel travel : {Travel::Joints, Travel::Line})
      result.comparisons.push_back(move_of(scene, motion, std::clamp(leg, 1, points - 1), travel, cancelled));
  }
  return result;
}

double share_of(const SampledPath& sampled_path, double s) {
  return sampled_path.along.back() > 0 ? value_among(sampled_path.along, s) / sampled_path.along.back() : 0;
}

double s_at_share(const SampledPath& sampled_path, double share) {
  return index_among(sampled_path.along, share * sampled_path.along.back());
}

std::optional<BranchPreview> preview_at(const MotionResult& result, const FeasibilityRow& row, double s, double snap) {
  const SampledPath& sampled_path = result.motion.sampled_path;
  std::optional<BranchPreview> found;
  for (const BranchPreview& candidate : row.breaks) {
    const double off = std::abs(share_of(sampled_path, candidate.at.s) - share_of(sampled_path, s));
    if (off > snap) continue;
    snap = off;
    found = candidate;
  }
  for (auto span = row.spans.rbegin(); span != row.spans.rend() && !found; ++span) {
    const double within = std::clamp(s, span->from, span->to);
    const BranchCurve& curve = result.motion.curves.all[span->curve];
    if (std::abs(share_of(sampled_path, within) - share_of(sampled_path, s)) <= snap / 4)
      found = BranchPreview{{within, span->why, curve.configuration_at(within)}, curve.slot, curve.name};
  }
  return found;
}

}  // namespace iklab
