#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/model/limits.h"
#include "core/solve/tracking.h"
#include "tests/support/arms.h"
#include "tests/support/judge.h"

namespace iklab {

using testing::HasSubstr;

/// The request for the target that `q` reaches, from an arm that stands at zero, with limits off.
inline Request request_for(const Solver& solver, const JointVector& q) {
  Request request;
  request.target = target_at(solver.chain(), solver.task().kind, tool_pose(solver.chain(), q));
  request.q = solver.chain().zeros();
  request.limits_on = false;
  return request;
}

inline Request request_at(const Solver& solver, const Vec3& position) {
  Request request = request_for(solver, solver.chain().zeros());
  request.target.pose.p = position;
  return request;
}

/// How far `q` is from the nearest solution.
inline double distance_to_solutions(const Chain& chain, const Answer& answer, const JointVector& q) {
  double least = INFINITY;
  for (const Solution& solution : answer.solutions) least = std::min(least, posture_distance(chain, solution.q, q));
  return least;
}

inline int count_families(const Answer& answer) {
  return static_cast<int>(std::count_if(answer.solutions.begin(), answer.solutions.end(),
                                        [](const Solution& s) { return s.family_dimension > 0; }));
}

template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "(it was accepted)" : result.error().message;
}

}  // namespace iklab
