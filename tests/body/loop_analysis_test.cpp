#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <Eigen/LU>

#include "core/analysis/loop_map.h"
#include "core/derivation/loop_formulas.h"
#include "core/ik/parallel/mechanism_robots.h"
#include "core/ik/parallel/parallel_ik.h"
#include "tests/support/arms.h"

namespace iklab {
namespace {

/// A preset with each length changed a little.
struct VariedLoop {
  VariedLoop(const std::string& name, Rng& rng, double spread = 0.15)
      : scene(preset_scene(name)), spec(*scene.body->mechanism) {
    for (double& length : spec.lengths) length *= rng.uniform(1 - spread, 1 + spread);
    solver = std::make_unique<ParallelIk>(*robot_of(spec));
  }
  [[nodiscard]] const Mechanism& mechanism() const { return solver->mechanism(); }

  /// It is within `range` of the preset's target in each coordinate, and may be out of reach.
  [[nodiscard]] Pose some_pose(Rng& rng, double range) const {
    Pose pose = scene.targets[0].goal.pose;
    pose.p += range * Vec3{rng.uniform(-1, 1), rng.uniform(-1, 1), mechanism().plane() ? 0 : rng.uniform(-1, 1)};
    if (mechanism().turns())
      pose.R = from_rpy(2 * range * Vec3{rng.uniform(-1, 1), rng.uniform(-1, 1), rng.uniform(-1, 1)});
    if (const auto hinge = mechanism().hinge())
      pose.p = hinge->point + spec.lengths[3] * (pose.p - hinge->point).normalized();
    return pose;
  }
  /// After a step along one entry of ẋ.
  [[nodiscard]] Pose moved(Pose pose, int entry, double step) const {
    if (const auto hinge = mechanism().hinge())
      return translation(hinge->point + rotation_about(Vec3::UnitZ(), step) * (pose.p - hinge->point));
    if (entry < 3) pose.p[entry] += step;
    if (entry >= 3) pose.R = rotation_about(Vec3::Unit(entry - 3), step) * pose.R;
    return pose;
  }
  [[nodiscard]] std::optional<JointVector> mode_at(const Pose& pose, int slot, const JointVector& near) const {
    for (const Branch& mode : mechanism().working_modes(pose, near)) {
      if (mode.slot == slot) return mode.solution.q;
    }
    return std::nullopt;
  }

  Scene scene;
  MechanismSpec spec;
  std::unique_ptr<ParallelIk> solver;
};

class EachLoop : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(ClosedChain, EachLoop, testing::Values("four-bar", "five-bar", "delta", "stewart"));

TEST_P(EachLoop, HasJacobiansThatMatchFiniteDifferencesOfItsInverse) {
  Rng rng(1);
  int checked = 0;
  for (int round = 0; round < 15; ++round) {
    const VariedLoop loop(GetParam(), rng);
    const Mechanism& mechanism = loop.mechanism();
    const Pose pose = loop.some_pose(rng, 0.15);
    for (const Branch& mode : mechanism.working_modes(pose, loop.scene.q)) {
      const JointVector& q = mode.solution.q;
      const LoopDexterity dexterity = mechanism.dexterity(q);
      if (std::min(dexterity.type_1, dexterity.type_2) < 0.05) continue;
      const LoopJacobians both = loop_jacobians(mechanism, q);
      constexpr double kStep = 1e-6;
      Eigen::MatrixXd rates(both.A.rows(), both.A.cols());
      for (int k = 0; k < rates.cols(); ++k) {
        const JointVector change = loop.mode_at(loop.moved(pose, k, kStep), mode.slot, q).value() -
                                   loop.mode_at(loop.moved(pose, k, -kStep), mode.slot, q).value();
        rates.col(k) = change(mechanism.motors()) / (2 * kStep);
      }
      EXPECT_LT((both.B * rates - both.A).norm(), 1e-6);
      EXPECT_TRUE((both.J() * rates).isIdentity(1e-5));
      EXPECT_NEAR(both.det_A(), both.det_B() * rates.determinant(), 1e-6);
      ++checked;
    }
  }
  EXPECT_GE(checked, 12);
}

TEST_P(EachLoop, IsProbedAsItsSolverSolvesIt) {
  Rng rng(2);
  int reached = 0, allowed = 0;
  for (int round = 0; round < 60; ++round) {
    const VariedLoop loop(GetParam(), rng);
    const Mechanism& mechanism = loop.mechanism();
    const Pose pose = loop.some_pose(rng, round % 2 == 0 ? 0.9 : 0.2);
    const Branches modes = mechanism.working_modes(pose, loop.scene.q, true);
    for (int slot = 0; slot < count_working_slots(mechanism); ++slot) {
      const LoopProbe probe(mechanism, slot, true);
      const LoopSample sample = probe.at(pose);
      const auto mode = std::ranges::find(modes, slot, &Branch::slot);
      ASSERT_EQ(sample.is_reached, mode != modes.end());
      if (!sample.is_reached) continue;
      const LoopJacobians both = loop_jacobians(mechanism, mode->solution.q);
      EXPECT_EQ(sample.is_allowed, mode->solution.within_limits);
      EXPECT_NEAR(sample.det_A, both.det_A(), 1e-9);
      EXPECT_NEAR(sample.det_B, both.det_B(), 1e-9);
      EXPECT_TRUE(!sample.is_allowed || probe.bounds().contains(pose.p));
      EXPECT_TRUE(mechanism.turns() || working_mode_name(mechanism, slot) == mode->name());
      ++reached;
      allowed += sample.is_allowed ? 1 : 0;
    }
  }
  EXPECT_GE(reached, 40);
  EXPECT_GE(allowed, 10);
}

TEST_P(EachLoop, HasFormulasThatGiveItsModesAndItsJacobians) {
  Rng rng(3);
  int checked = 0;
  for (int round = 0; round < 16; ++round) {
    const VariedLoop loop(GetParam(), rng);
    const Mechanism& mechanism = loop.mechanism();
    const LoopFormulas formulas = loop_formulas(loop.spec, mechanism);
    const Pose pose = loop.some_pose(rng, round % 2 == 0 ? 0.9 : 0.2);
    const Branches modes = mechanism.working_modes(pose, loop.scene.q);
    const Derivation any = work_out(formulas, mechanism, pose, loop.scene.q);
    EXPECT_EQ(any.steps.back().fails, modes.empty());
    for (const Branch& mode : modes) {
      const JointVector& q = mode.solution.q;
      const Derivation worked = work_out(formulas, mechanism, pose, q);
      EXPECT_LT((worked.q.value() - q(mechanism.motors())).norm(), 1e-9);
      const LoopJacobians both = loop_jacobians(mechanism, q);
      const auto n = both.A.rows();
      for (int k = 0; k < n * n; ++k) {
        const auto entry = [&](int matrix) {
          return formulas.jacobians.equations[matrix].value[k / n][k % n].at(worked.values);
        };
        EXPECT_NEAR(entry(0), both.A(k / n, k % n), 1e-9);
        EXPECT_NEAR(entry(1), both.B(k / n, k % n), 1e-9);
      }
      ++checked;
    }
  }
  EXPECT_GE(checked, 12);
}

TEST(LoopFormulas, ShowNoNumberThatIsNotFiniteWhereATriangleVanishes) {
  Rng rng(1);
  const VariedLoop delta("delta", rng, 0), five_bar("five-bar", rng, 0), four_bar("four-bar", rng, 0);
  for (const auto& [loop, p] : {std::pair(&delta, Vec3(0.1, 0.55, -0.1)), std::pair(&delta, Vec3(0.1, 0.7, -0.1)),
                                std::pair(&five_bar, Vec3(-0.3, 0, 0)), std::pair(&four_bar, Vec3(1, 0.6, 0))}) {
    const Derivation worked =
        work_out(loop_formulas(loop->spec, loop->mechanism()), loop->mechanism(), translation(p), loop->scene.q);
    EXPECT_TRUE(worked.steps.back().fails);
    EXPECT_THAT(derivation_markdown(worked), testing::Not(testing::ContainsRegex("inf|nan")));
  }
}

/// What a map or a sweep calls singular is so by the mechanism's own measures, in which the other matrix has no part.
TEST(LoopSweep, FindsEachTypeWhereItsOwnJacobianLosesRank) {
  Rng rng(1);
  const VariedLoop loop("five-bar", rng, 0);
  std::array<int, 2> found{};
  for (int slot = 0; slot < 4; ++slot) {
    const auto tool_at = [](double y) { return translation({0.13, y, 0}); };
    for (const auto& [type, point] :
         sweep_working_mode(LoopProbe(loop.mechanism(), slot, false), tool_at, {-2, 2}).singularities) {
      const bool is_first = type == SingularityType::TypeI;
      const JointVector q =
          loop.mode_at(tool_at(point.at), slot, loop.scene.q)
              .value_or(loop.mechanism().working_modes(tool_at(point.at), loop.scene.q)[0].solution.q);
      const LoopJacobians both = loop_jacobians(loop.mechanism(), q);
      EXPECT_LT(loop.mechanism().dexterity(q).measure(type), kSingular);
      EXPECT_LT(std::abs(is_first ? both.det_B() : both.det_A()), 1e-5);
      EXPECT_GT(std::abs(is_first ? both.det_A() : both.det_B()), 1e-3);
      ++found[is_first ? 0 : 1];
    }
  }
  EXPECT_EQ(found[0], 16);  // the line enters and leaves the workspace, and the hole round one motor
  EXPECT_GE(found[1], 4);
}

TEST(LoopSweep, FindsTheStewartPlatformSingularAtAQuarterTurn) {
  // Fichter's singularity: a level platform that is turned by 90° either way about the vertical.
  Rng rng(1);
  const VariedLoop loop("stewart", rng);
  const auto tool_at = [](double yaw) { return Pose{rotation_about(Vec3::UnitZ(), yaw), {0.05, -0.02, 0.6}}; };
  const LoopSweep sweep = sweep_working_mode(LoopProbe(loop.mechanism(), 0, false), tool_at, {-3, 3});
  ASSERT_EQ(sweep.singularities.size(), 2U);
  EXPECT_NEAR(sweep.singularities[0].point.at, -kPi / 2, 1e-9);
  EXPECT_NEAR(sweep.singularities[1].point.at, kPi / 2, 1e-9);
}

TEST(LoopMap, OfAFiveBarIsTheLensOfItsLegsLessTheirHoles) {
  Rng rng(1);
  const VariedLoop loop("five-bar", rng, 0);
  const double outer = 0.6 + 0.85, inner = 0.85 - 0.6, apart = 0.6;
  const double lens =
      2 * square(outer) * std::acos(apart / 2 / outer) - apart / 2 * std::sqrt(4 * square(outer) - square(apart));
  for (int slot = 0; slot < 4; ++slot) {
    const LoopMap map = map_working_mode(LoopProbe(loop.mechanism(), slot, true), Mat3::Identity(), {{}, 1.5}, 200);
    EXPECT_NEAR(map.allowed_area(), lens - 2 * kPi * square(inner), 0.02);
    int type_2 = 0;
    for (int i = 0; i < count(map.grid.cells); ++i) {
      const std::optional<SingularityType> type = map.singularity_at(i % 200, i / 200);
      if (!type) continue;
      const Vec3 p = map.slice.point(map.grid.middle(i % 200), map.grid.middle(i / 200));
      double to_a_circle = INFINITY;
      for (const double x : {-0.3, 0.3}) {
        const double distance = (p - Vec3(x, 0, 0)).norm();
        to_a_circle = std::min({to_a_circle, std::abs(distance - outer), std::abs(distance - inner)});
      }
      EXPECT_TRUE(type == SingularityType::TypeII || to_a_circle <= 0.015);
      // Where the elbows meet, the rods turn quickly, so a cell's width shows much more in the measure.
      if (type == SingularityType::TypeI || to_a_circle < 0.05) continue;
      EXPECT_LT(loop.mechanism().dexterity(loop.mode_at(translation(p), slot, loop.scene.q).value()).type_2, 0.05);
      ++type_2;
    }
    EXPECT_GT(type_2, 20);
  }
}

/// Plain Newton steps on the squares of the legs' lengths, from many more starts than the mechanism's own search.
std::vector<Pose> assemblies_by_brute_force(const Mechanism& mechanism, const JointVector& q, int starts) {
  Rng rng(7);
  const Rods rods = rods_at(mechanism, q);
  std::vector<Pose> found;
  for (int start = 0; start < starts; ++start) {
    Pose pose{from_rpy({rng.angle(), rng.angle(), rng.angle()}),
              {rng.uniform(-1, 1), rng.uniform(-1, 1), rng.uniform(-1, 1)}};
    Vec6 error;
    for (int step = 0; step < 40; ++step) {
      Mat6 slope;
      for (int i = 0; i < 6; ++i) {
        const Vec3 arm = pose.R * mechanism.legs()[i].anchor, leg = pose.p + arm - rods[i].start;
        error[i] = (rods[i].end - rods[i].start).squaredNorm() - leg.squaredNorm();
        slope.row(i) << 2 * leg.transpose(), 2 * arm.cross(leg).transpose();
      }
      if (error.norm() < 1e-13) break;
      Vec6 twist = slope.partialPivLu().solve(error);
      twist /= std::max(1.0, 2 * twist.norm());
      pose = {rotation_about(twist.tail<3>().normalized(), twist.tail<3>().norm()) * pose.R, pose.p + twist.head<3>()};
    }
    const auto is_same = [&](const Pose& other) {
      return (other.p - pose.p).norm() + (other.R - pose.R).norm() < 1e-5;
    };
    if (error.norm() < 1e-13 && std::ranges::none_of(found, is_same)) found.push_back(pose);
  }
  return found;
}

TEST(StewartSearch, FindsEveryAssemblyThatBruteForceDoes) {
  const char* asked = std::getenv("IKLAB_STEWART_POSES");
  Rng rng(4);
  int total = 0, missed = 0;
  for (int round = 0; round < (asked != nullptr ? std::atoi(asked) : 8); ++round) {
    const VariedLoop loop("stewart", rng, 0.25);
    const Mechanism& mechanism = loop.mechanism();
    const JointVector q = loop.mode_at(loop.some_pose(rng, 0.3), 0, loop.scene.q).value();
    const Branches modes = mechanism.assembly_modes(q);
    for (const Branch& mode : modes) {
      EXPECT_LT(mechanism.gap(mode.solution.q), 1e-9);
      EXPECT_EQ(JointVector(mode.solution.q(mechanism.motors())), JointVector(q(mechanism.motors())));
    }
    for (const Pose& pose : assemblies_by_brute_force(mechanism, q, asked != nullptr ? 5000 : 1000)) {
      const auto is_same = [&](const Branch& mode) {
        const Pose tool = mechanism.tool_at(mode.solution.q);
        return (tool.p - pose.p).norm() + (tool.R - pose.R).norm() < 1e-5;
      };
      ++total;
      missed += std::ranges::none_of(modes, is_same) ? 1 : 0;
    }
  }
  EXPECT_EQ(missed, 0) << "of " << total;
  EXPECT_GE(total, 24);
  RecordProperty("assemblies", total);
}

}  // namespace
}  // namespace iklab
