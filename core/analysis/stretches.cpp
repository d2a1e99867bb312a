#include "core/analysis/stretches.h"

#include <algorithm>

#include "core/model/limits.h"

namespace iklab {
namespace {

/// `configurations_at` gives every solution for one value of the number.
template <class Solve>
Stretches sample_stretches(const SerialSolver& solver, const IkQuery& query, Interval range,
                           const Solve& configurations_at) {
  Stretches stretches{range};
  const BranchNamer namer(solver, query.q);
  if (namer.bends_at(query.q).empty()) return stretches;
  const auto edge = [&](int part) { return range.min + range.width() * part / Stretches::kParts; };
  for (int part = 0; part < Stretches::kParts; ++part) {
    for (JointVector q : configurations_at((edge(part) + edge(part + 1)) / 2)) {
      if (query.limits_on && !choose_turns(solver.chain(), q)) continue;
      if (query.collider != nullptr && query.collider->collides(q)) continue;
      std::vector<Interval>& own = stretches.allowed[name_of(namer.bends_at(q))];
      if (own.empty() || own.back().max < edge(part)) own.push_back({edge(part), 0});
      own.back().max = edge(part + 1);
    }
  }
  return stretches;
}

}  // namespace

Stretches free_joint_stretches(const SerialSolver& solver, const IkQuery& query) {
  int free = 0;
  while (!solver.free_joints()[free]) ++free;
  return sample_stretches(solver, query, usual_range(solver.chain(), free, query.limits_on), [&](double value) {
    JointVector q = query.q;
    q[free] = value;
    std::vector<JointVector> found;
    const std::optional<ScrewChain> arm = screw_chain_of(solver.chain(), q, solver.solved_joints());
    const std::optional<ClosedForm> form = arm ? ClosedForm::recognise(*arm, solver.task().kind) : std::nullopt;
    SubproblemStatus status;
    for (const Seed& seed : form ? form->solve(query.target, {}, status) : Seeds()) {
      for (int i = 0; i < arm->variables.size(); ++i) q[arm->variables[i]] = seed[i].value();
      found.push_back(q);
    }
    return found;
  });
}

Stretches swivel_stretches(const SerialSolver& solver, const Swivel& swivel, const IkQuery& query,
                           const Branches& branches) {
  // Turning the triangle keeps the elbow's angle, so one branch for each of its two angles leads to all the others.
  std::vector<std::pair<JointVector, double>> starts;
  for (const Branch& branch : branches) {
    const JointVector& q = branch.solution.q;
    const auto has_its_elbow = [&](const auto& start) { return std::abs(wrap_angle(start.first[3] - q[3])) < 1e-3; };
    const std::optional<double> angle = swivel.angle_at(q);
    if (angle && std::ranges::none_of(starts, has_its_elbow)) starts.emplace_back(q, *angle);
  }
  return sample_stretches(solver, query, swivel.range(), [&](double angle) {
    std::vector<JointVector> found;
    for (const auto& [q, from] : starts) {
      for (const JointVector& turned : swivel.turned(q, angle - from)) found.push_back(turned);
    }
    return found;
  });
}

}  // namespace iklab
