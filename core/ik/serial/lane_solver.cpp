#include "core/ik/serial/lane_solver.h"

#include <bit>

#include "core/ik/serial/rounded_gap.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// Whether each root led to a solution of its own.
bool are_distinct(const Chain& chain, const Solutions& solutions) {
  constexpr double kApart = 1e-4;
  for (int i = 0; i < solutions.size(); ++i) {
    for (int k = 0; k < i; ++k) {
      int joint = 0;
      while (joint < chain.dof() && std::abs(wrap_angle(solutions[i].q[joint] - solutions[k].q[joint])) < kApart)
        ++joint;
      if (joint == chain.dof()) return false;
    }
  }
  return true;
}

}  // namespace

void LaneSolver::load(const Pose& target, int lane, LaneTargets& targets) const {
  for (int i = 0; i < 9; ++i) targets.pose[i][lane] = target.R.data()[i];
  for (int i = 0; i < 3; ++i) targets.pose[9 + i][lane] = target.p[i] / unit_;
}

void LaneSolver::load_held(const Chain& chain, double value, int lane, LaneTargets& targets) const {
  const JointMotion move = JointMotion::of(chain.variables[held_].is_prismatic, value);
  targets.held_cos[lane] = move.cos;
  targets.held_sin[lane] = move.sin;
  targets.held_travel[lane] = move.distance / unit_;
}

bool LaneSolver::unload(const Chain& chain, const IkQuery& query, const LaneSolutions& found, LaneSet from,
                        IkResult& result) const {
  if ((found.doubtful & from) != 0) return false;
  double held = held_ >= 0 ? query.q[held_] : 0;
  const bool held_is_within = held_ < 0 || choose_turn(chain, held_, held);
  const int dof = chain.dof();
  unsigned roots = 0;
  result.solutions.clear();
  for (int i = 0; i < found.count; ++i) {
    const LaneSolutions::Row& row = found.rows[i];
    for (LaneSet left = row.found & from; left != 0; left &= left - 1) {
      if (result.solutions.full()) return false;
      const int lane = std::countr_zero(left);
      Solution& solution = result.solutions.append();
      solution.q.resize(dof);
      if (held_ >= 0) solution.q[held_] = held;
      for (int place = 0; place < 6; ++place) solution.q[at_place_[place]] = row.q[place][lane];
      solution.position_error = row.position_error[lane] * unit_;
      solution.orientation_error = row.orientation_error[lane];
      solution.family_dimension = 0;
      solution.within_limits = held_is_within && (row.within_limits >> lane & 1U) != 0;
      solution.singular = false;
      solution.exactness = Exactness::Exact;
      solution.contact = {};
      roots |= 1U << i;
    }
  }
  result.method = is_closed_form() ? Method::ClosedForm : Method::Algebraic;
  result.complete = true;
  result.smallest_gap = found.smallest_gap[std::countr_zero(from)];
  result.roots = is_closed_form() ? roots : 0;
  if (is_closed_form() && plan_.geometry_error == 0) return true;
  if (is_closed_form() && result.smallest_gap > 0)
    return !may_hide_a_branch(result.smallest_gap, plan_.geometry_error, roots != 0);
  result.roots = 0;  // so near to a singularity, refining may have carried a solution to another's name
  // That no root is real is for the plain solver to say, which also looks for a continuum.
  return !result.solutions.empty() && are_distinct(chain, result.solutions);
}

LaneSet LaneSolver::solve(const Chain& chain, std::span<const IkQuery> queries, std::span<IkResult> results) const {
  const int given = count(queries);
  LaneTargets targets;
  targets.are_one = given == 1 && !is_closed_form();
  for (int lane = 0; lane < kLanes; ++lane) {
    const IkQuery& query = queries[std::min(lane, given - 1)];
    load(query.target.pose, lane, targets);
    if (held_ >= 0) load_held(chain, query.q[held_], lane, targets);
  }
  LaneSolutions found;
  kernels_->solve(plan_, targets, found);
  LaneSet left = 0;
  for (int lane = 0; lane < given; ++lane) {
    if (!unload(chain, queries[lane], found, targets.are_one ? kAllLanes : 1U << lane, results[lane]))
      left |= 1U << lane;
  }
  return left;
}

std::optional<double> LaneSolver::nearest_held_value(const Chain& chain, const IkQuery& query) const {
  constexpr int kFirstSteps = 16, kLastSteps = 128;  // across the range
  constexpr int kNarrowings = 2;
  const Variable& joint = chain.variables[held_];
  Interval range = usual_range(chain, held_, query.limits_on);
  double wanted = query.limits_on ? turns_near_limits(chain, query.q)[held_] : query.q[held_];
  if (joint.periodic && range.width() >= kTurn) range = {wanted - kPi, wanted + kPi};
  wanted = range.clamp(wanted);

  LaneTargets targets;
  for (int lane = 0; lane < kLanes; ++lane) load(query.target.pose, lane, targets);
  // The first of these values that works, or −1.
  const auto first_that_works = [&](const Four& values, int given) {
    for (int lane = 0; lane < kLanes; ++lane) load_held(chain, values[std::min(lane, given - 1)], lane, targets);
    const LaneSet reach = kernels_->reaches(plan_, targets, query.limits_on);
    return reach == 0 ? -1 : std::countr_zero(reach);
  };
  // Between a value that works and one that is `step` nearer and does not, go on toward the wanted one.
  const auto narrowed = [&](double works, double step) {
    for (int round = 0; round < kNarrowings; ++round) {
      step /= kLanes + 1;
      Four values;
      for (int lane = 0; lane < kLanes; ++lane) {
        const double distance = std::max(0.0, std::abs(works - wanted) - (kLanes - lane) * step);
        values[lane] = wanted + std::copysign(distance, works - wanted);
      }
      if (const int lane = first_that_works(values, kLanes); lane >= 0) works = values[lane];
    }
    return works;
  };
  // Outward on both sides, and then again through the values between those.
  for (int steps = kFirstSteps; steps <= kLastSteps; steps *= 2) {
    const double step = range.width() / steps;
    Four values;
    int given = 0;
    for (int tried = 2; tried <= 2 * steps + 3; ++tried) {
      const int out = tried / 2;
      const double offset = (tried % 2 == 0 ? out : -out) * step, value = range.clamp(wanted + offset);
      const bool is_new =
          steps == kFirstSteps ? std::abs(value - wanted) > (out - 1) * step : out % 2 == 1 && value == wanted + offset;
      if (is_new) values[given++] = value;
      if (given == 0 || (given < kLanes && tried < 2 * steps + 3)) continue;
      if (const int lane = first_that_works(values, given); lane >= 0) return narrowed(values[lane], step);
      given = 0;
    }
  }
  return std::nullopt;
}

}  // namespace iklab
