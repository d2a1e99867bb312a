#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/ik/parallel/parallel_ik.h"
#include "core/io/exports/exports.h"
#include "core/model/limits.h"
#include "core/scene/edits.h"
#include "core/scene/scene_solver.h"
#include "tests/support/arms.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

constexpr std::array<const char*, 4> kClosedChains = {"four-bar", "five-bar", "delta", "stewart"};

double widest_gap(const Scene& scene, const BodyModel& model, const JointVector& q) {
  const std::vector<Pose> poses = model.link_poses(q);
  double widest = 0;
  for (const auto& [leg, anchor] : scene.robot->loops)
    widest = std::max(widest, (poses[leg].p - poses[anchor].p).norm());
  return widest;
}

TEST(ClosedChains, CloseInEveryModeAndForwardGivesTheTargetBack) {
  Rng rng(1);
  for (int kind = 0; kind < 4; ++kind) {
    int full = 0;
    for (int round = 0; round < (kind == 3 ? 4 : 25); ++round) {
      SCOPED_TRACE(testing::Message() << kClosedChains[kind] << " " << round);
      Scene scene = preset_scene(kClosedChains[kind]);
      Body body = *scene.body;
      for (double& length : body.mechanism->lengths) length *= rng.uniform(0.92, 1.08);
      scene = *edited(scene, edit::SetBody{body});
      const ParallelIk solver(*scene.robot);
      const Mechanism& mechanism = solver.mechanism();
      Pose target = scene.targets[0].goal.pose;
      target.p += Vec3{rng.uniform(-0.1, 0.1), rng.uniform(-0.1, 0.1), kind < 2 ? 0 : rng.uniform(-0.1, 0.1)};
      if (kind == 3) target.R = from_rpy({rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3)});
      if (const auto hinge = mechanism.hinge())
        target.p = hinge->point + body.mechanism->lengths[3] * (target.p - hinge->point).normalized();
      const Branches modes = mechanism.working_modes(target, scene.q);
      full += count(modes) == std::array{2, 4, 8, 1}[kind] ? 1 : 0;
      for (const Branch& mode : modes) {
        ASSERT_LT(widest_gap(scene, solver.model(), mode.solution.q), 1e-9);
        JointVector motors = solver.model().whole().zeros();
        for (const int motor : mechanism.motors()) motors[motor] = mode.solution.q[motor];
        const Branches assemblies = mechanism.assembly_modes(motors);
        double nearest = INFINITY;
        for (const Branch& assembly : assemblies) {
          ASSERT_LT(widest_gap(scene, solver.model(), assembly.solution.q), 1e-9);
          const Pose tool = mechanism.tool_at(assembly.solution.q);
          nearest = std::min(nearest, (tool.p - target.p).norm() + (kind == 3 ? (tool.R - target.R).norm() : 0));
        }
        EXPECT_LT(nearest, 1e-9);
        // With its feet in one plane, each assembly of a Stewart platform has a mirror image.
        EXPECT_TRUE(kind == 3 ? assemblies.size() % 2 == 0 && assemblies.size() > 2 : assemblies.size() == 2);
      }
    }
    EXPECT_GE(full, kind == 3 ? 4 : 22);
  }
}

TEST(ClosedChains, OfAFourBarObeyFreudensteinsEquation) {
  const Scene scene = preset_scene("four-bar");
  const ParallelIk solver(*scene.robot);
  const auto [d, a, b, c] = std::array{1.0, 0.4, 1.1, 0.75};
  JointVector q = scene.q;
  for (int step = 0; step < 36; ++step) {
    const double crank = to_radians(10 * step);
    q[solver.mechanism().motors()[0]] = crank;
    ASSERT_EQ(solver.mechanism().assembly_modes(q).size(), 2U);
    for (const Branch& mode : solver.mechanism().assembly_modes(q)) {
      const Vec3 tool = solver.mechanism().tool_at(mode.solution.q).p;
      const double rocker = std::atan2(tool.y(), tool.x() - d);
      EXPECT_NEAR(d / a * std::cos(rocker) - d / c * std::cos(crank) + (a * a - b * b + c * c + d * d) / (2 * a * c),
                  std::cos(crank - rocker), 1e-12);
    }
  }
}

TEST(ClosedChains, HaveBothTypesOfSingularity) {
  const Scene scene = preset_scene("five-bar");
  const ParallelIk solver(*scene.robot);
  const Mechanism& mechanism = solver.mechanism();
  const auto point = [&](const JointVector& q, const char* link) {
    return solver.model().link_poses(q)[*scene.robot->find_link(link)].p;
  };
  const JointVector slack = *mechanism.singularity_near(scene.q, SingularityType::TypeII),
                    taut = *mechanism.singularity_near(scene.q, SingularityType::TypeI);
  const Vec3 between_elbows = point(slack, "left elbow link") - point(slack, "right elbow link");
  EXPECT_NEAR(between_elbows.norm(), 2 * 0.85, 1e-6);
  EXPECT_NEAR(mechanism.dexterity(slack).free_twist.tail<3>().dot(between_elbows), 0, 1e-5);
  EXPECT_NEAR(std::max((point(taut, "tool") - point(taut, "left motor link")).norm(),
                       (point(taut, "tool") - point(taut, "right motor link")).norm()),
              0.6 + 0.85, 1e-6);
  // Fichter's: a level platform that is turned by a quarter turn is not held.
  const Scene stewart = preset_scene("stewart");
  const ParallelIk six(*stewart.robot);
  const auto type_2_at = [&](double yaw) {
    return six.mechanism()
        .dexterity(six.mechanism().working_modes({from_rpy({0, 0, yaw}), {0, 0, 0.6}}, stewart.q).at(0).solution.q)
        .type_2;
  };
  EXPECT_LT(type_2_at(kPi / 2), 1e-7);
  EXPECT_GT(type_2_at(0), 0.1);
}

TEST(ClosedChains, ThatCannotCloseShowTheirGapAndAreNeverExportedWithoutIt) {
  const Scene scene = preset_scene("five-bar");
  const ParallelIk solver(*scene.robot);
  IkProblem problem = problem_of(scene);
  problem.mode = Mode::Forward;
  problem.q[solver.mechanism().motors()[0]] = kPi;
  problem.q[solver.mechanism().motors()[1]] = 0;
  EXPECT_NEAR(solver.solve(problem, {}).gap, 3 * 0.6 - 2 * 0.85, 1e-4);
  for (const Format& format : export_formats()) {
    if (!format.holds.loops || (format.holds.robot && format.name != "iklab")) {
      EXPECT_THAT(refusal(export_scene(format, scene, {"."})), HasSubstr("1 closed loop"));
    }
  }
  EXPECT_THAT(refusal(edited(scene, edit::TakeChain{})), HasSubstr("closed loops"));
}

TEST(ClosedChains, AFoldedKiteIsAFamilyInBothDirections) {
  const auto kite = [](const std::vector<double>& lengths) {
    const Scene scene = preset_scene("four-bar");
    Body body = *scene.body;
    body.mechanism->lengths = lengths;
    return *edited(scene, edit::SetBody{body});
  };
  // The rocker's end lies on the crank's pivot, and crank and coupler fold onto each other at any angle.
  Scene scene = kite({0.5, 0.3, 0.3, 0.5});
  const Branches folded = ParallelIk(*scene.robot).mechanism().working_modes({}, scene.q);
  ASSERT_EQ(folded.size(), 1);
  EXPECT_EQ(folded[0].solution.family_dimension, 1);

  // The crank's end lies on the rocker's pivot, and coupler and rocker swing round it together.
  scene = kite({0.3, 0.3, 0.5, 0.5});
  scene.mode = Mode::Forward;
  const ParallelIk solver(*scene.robot);
  for (const double crank : {0.0, 0.3}) {
    scene.q[solver.mechanism().motors()[0]] = crank;
    const Branches modes = solver.solve(problem_of(scene), {}).branches;
    ASSERT_EQ(modes.size(), crank == 0 ? 1 : 2);
    EXPECT_EQ(modes[0].solution.family_dimension, crank == 0 ? 1 : 0);
  }
}

}  // namespace
}  // namespace iklab
