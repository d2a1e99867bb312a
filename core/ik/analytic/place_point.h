#pragma once

// Up to three joints put a point where it is wanted. Two neighbouring joints of a special kind can only move
// the point over one plane, sphere or cylinder. So the other joint must bring it onto that surface, which is
// one subproblem, and the pair does the rest.

#include <span>

#include "core/ik/analytic/paden_kahan.h"

namespace iklab {

/// How two neighbouring joints lie.
struct JointPair {
  enum class Kind {
    ParallelRevolute,
    IntersectingRevolute,
    SkewRevolute,
    PrismaticAcrossRevolute,
    PrismaticAlongRevolute,
    PrismaticOblique,
    TwoPrismatic
  };
  Kind kind = Kind::SkewRevolute;
  Vec3 centre = Vec3::Zero();  ///< where meeting axes meet
  double geometry_error = 0;   ///< how far they are from lying exactly so
};

[[nodiscard]] JointPair classify_pair(const Axis& first, const Axis& second, double size);

/// The moves of two joints that carry `p` to `goal`. If it is off their surface, the moves do not reach it.
[[nodiscard]] PairRoots place_with_pair(const Axis& first, const Axis& second, const JointPair& pair, const Vec3& p,
                                        const Vec3& goal, double size, const SubproblemOptions& options,
                                        SubproblemStatus& status);

struct PointPlan {
  JointPair pair;
  bool pair_is_last = true;  ///< of three joints, the pair is 2 and 3 and not 1 and 2
  double geometry_error = 0;
};

/// How to place `p` with these joints. Nothing if no pair is special, or the joints are not independent.
[[nodiscard]] std::optional<PointPlan> plan_point(std::span<const Axis> axes, const Vec3& p, double size);

/// The motions of up to three joints that carry `p` to `goal`.
[[nodiscard]] TripleRoots place_point(std::span<const Axis> axes, const PointPlan& plan, const Vec3& p,
                                      const Vec3& goal, double size, const SubproblemOptions& options,
                                      SubproblemStatus& status);

}  // namespace iklab
