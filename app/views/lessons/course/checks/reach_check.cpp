// Configurations that the learner has put the arm in, handed in one at a time.

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "app/views/lessons/course/checks/checks.h"
#include "core/ik/serial/wording.h"
#include "core/kinematics/mobility.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// The branch that a configuration near a point is on, as an index into `branches`.
int branch_of(const Attempt& attempt, const Branches& branches, const JointVector& q) {
  const auto distance = [&](const Branch& branch) {
    return configuration_difference(attempt.chain, q, branch.solution.q).norm();
  };
  return static_cast<int>(
      std::min_element(branches.begin(), branches.end(),
                       [&](const Branch& a, const Branch& b) { return distance(a) < distance(b); }) -
      branches.begin());
}

JointVector as_it_really_is(const Attempt& attempt, const JointVector& q) {
  return real_joints(attempt.puzzle, attempt.chain, q);
}

/// How many more ways are wanted at a point, after the first `configurations` of those kept.
int ways_wanted(const Attempt& attempt, int index, int configurations) {
  const Spot& point = attempt.puzzle.points[index];
  const Branches branches = attempt.branches_at(point.target, point.task);
  std::set<int> ways;
  for (int i = 0; i < configurations; ++i) {
    const JointVector& q = attempt.response.kept[i];
    if (!attempt.meets(as_it_really_is(attempt, q), point.target, point.task) || attempt.fault_of(q)) continue;
    const int branch = branch_of(attempt, branches, q);
    if (attempt.puzzle.branch.empty() || (!branches.empty() && branches[branch].name() == attempt.puzzle.branch))
      ways.insert(branch);
  }
  const auto allowed = std::count_if(branches.begin(), branches.end(),
                                     [&](const Branch& b) { return is_allowed(b.solution, attempt.scene.limits_on); });
  const int most = std::max(1, static_cast<int>(allowed));
  return std::max(0, (attempt.check.number == 0 ? most : std::min(attempt.check.number, most)) - count(ways));
}

int all_ways_wanted(const Attempt& attempt, int configurations) {
  int wanted = 0;
  for (int i = 0; i < count(attempt.puzzle.points); ++i) wanted += ways_wanted(attempt, i, configurations);
  return wanted;
}

std::string differing_word(const std::string& have, const std::string& want) {
  std::istringstream ours(have), theirs(want);
  for (std::string a, b; ours >> a && theirs >> b;) {
    if (a != b) return fmt::format(" It is {}, and must be {}.", a, b);
  }
  return "";
}

std::string why_not(const Attempt& attempt, const JointVector& q) {
  const std::vector<Spot>& points = attempt.puzzle.points;
  const Pose tool = attempt.tool_at(as_it_really_is(attempt, q));
  const auto nearest = std::min_element(points.begin(), points.end(), [&](const Spot& a, const Spot& b) {
    return (a.target.pose.p - tool.p).norm() < (b.target.pose.p - tool.p).norm();
  });
  const std::string name = point_name(attempt.puzzle, static_cast<int>(nearest - points.begin()));
  const Vec6 error = task_error(attempt.chain, task_for(attempt.chain, nearest->task), nearest->target, tool);
  if (error.tail<3>().norm() > attempt.tolerance())
    return fmt::format("The {}tool is {} from {}. Bring it inside the ring.",
                       attempt.puzzle.mounting.empty() ? "" : "real ", attempt.gap(error.tail<3>().norm()), name);
  if (!attempt.meets(as_it_really_is(attempt, q), nearest->target, nearest->task))
    return fmt::format("The position is right, but the tool is turned {} from how it must be at {}.",
                       format_gap(error.head<3>().norm(), attempt.scene.units.angle), name);
  if (const auto fault = attempt.fault_of(q)) return "It reaches, but " + *fault + ".";
  const Branches branches = attempt.branches_at(nearest->target, nearest->task);
  const std::string branch = branches.empty() ? "" : branches[branch_of(attempt, branches, q)].name();
  if (attempt.loops && !attempt.puzzle.branch.empty() && branch != attempt.puzzle.branch)
    return fmt::format("That is the working mode {}, and not {}.", branch, attempt.puzzle.branch);
  if (!attempt.puzzle.branch.empty() && branch != attempt.puzzle.branch)
    return (q == attempt.puzzle.start.q ? "That is the branch that it began on." : "That is another branch.") +
           differing_word(branch, attempt.puzzle.branch);
  return attempt.check.number == 1 ? "You have done " + name + " already. Go on to another."
                                   : "That is the same way again. Bend the elbow the other way.";
}

}  // namespace

bool is_still_wanted(const Attempt& attempt, int point) {
  return ways_wanted(attempt, point, count(attempt.response.kept)) > 0;
}

Verdict judge_reach(const Attempt& attempt) {
  const int configurations = count(attempt.response.kept), left = all_ways_wanted(attempt, configurations);
  if (left == 0) return {Verdict::Kind::Right};
  if (configurations == 0) return {Verdict::Kind::Wrong, "No configuration has been handed in."};
  Verdict verdict{Verdict::Kind::Partly, left == 1 ? "One more to go." : fmt::format("{} more to go.", left)};
  if (left == all_ways_wanted(attempt, configurations - 1))
    verdict = {Verdict::Kind::Wrong, why_not(attempt, attempt.response.kept.back())};
  const int wanted = all_ways_wanted(attempt, 0);
  verdict.count_right(wanted - left, wanted, "configurations");
  return verdict;
}

}  // namespace iklab
