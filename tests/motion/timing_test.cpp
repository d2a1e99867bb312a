#include <gtest/gtest.h>

#include "core/io/drawing/path_files.h"
#include "core/motion/servo_loop.h"
#include "core/scene/scene_motion.h"
#include "tests/support/arms.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

TEST(Timing, KeepsEveryJointsLimitsAndStartsAndEndsAtRest) {
  Rng rng(1);
  for (const char* name : {"planar-2r", "scara", "desk-4r", "ur5"}) {
    for (int round = 0; round < 8; ++round) {
      SCOPED_TRACE(testing::Message() << name << " " << round);
      Scene scene = preset_scene(name);
      const Chain chain = scene.chain();
      const Result<Path> path =
          round < 6 ? example_path(scene, static_cast<Example>(round / 2 + 1)) : path_spelling(scene, "Go").path;
      if (!path && round / 2 == 2) continue;
      ASSERT_TRUE(path) << refusal(path);
      scene.path = *path;
      scene.path.profile = static_cast<Profile>(round % 2);
      for (int j = 0; j < chain.dof(); ++j)
        scene.path.joints.push_back({rng.uniform(0.3, 3) * chain.unit(j), rng.uniform(1, 20) * chain.unit(j)});
      const Motion motion = motion_of(scene);
      ASSERT_TRUE(motion.is_whole()) << *path_error(scene, motion);

      const JointSeries& q = motion.trajectory->q;
      for (int k = 0; k < q.size(); ++k) {
        const JointVector before = q[std::max(k - 1, 0)], after = q[std::min(k + 1, q.size() - 1)];
        for (int j = 0; j < chain.dof(); ++j) {
          ASSERT_LE(std::abs(after[j] - q.at(k, j)) / 0.01, scene.path.joints[j].speed * (1 + 1e-6));
          ASSERT_LE(std::abs(after[j] - 2 * q.at(k, j) + before[j]) / 1e-4,
                    scene.path.joints[j].acceleration * (1 + 1e-6));
        }
        const double s = motion.trajectory->s_values[k];
        if (is_joint_move(motion.sampled_path.ahead_of(s).travel)) continue;
        ASSERT_LT((tool_pose(chain, q[k]).p - motion.sampled_path.target_at(s).pose.p).norm(), 1e-3 * chain.size);
      }
      EXPECT_LT((q.back() - motion.joint_path.q.back()).norm(), 1e-9);
    }
  }
}

TEST(Timing, OfOneJointIsTheTextbookTrapezoidAndTheSmoothOneHasNoJumps) {
  Scene scene = preset_scene("planar-2r");
  scene.path.joints.assign(2, {0.5, 1});
  const auto largest_jump = [&](Profile profile, double expected_seconds) {
    scene.path.profile = profile;
    const Trajectory trajectory = *motion_of(scene).trajectory;
    EXPECT_NEAR(trajectory.duration(), expected_seconds, 0.03);
    double jump = 0;
    for (int k = 1; k < trajectory.q.size(); ++k)
      jump = std::max(jump, std::abs(trajectory.acceleration(k, 0) - trajectory.acceleration(k - 1, 0)));
    return jump;
  };
  scene.path.branch = "elbow-up";
  scene.path.waypoints = std::vector<Waypoint>{{{translation({1, 1, 0})}}, {{translation({1, -1, 0})}, Travel::Joints}};
  const double seconds = (kPi / 2) / 0.5 + 0.5 / 1;  // distance / speed + speed / acceleration
  EXPECT_GT(largest_jump(Profile::Trapezoidal, seconds), 0.45);
  EXPECT_LT(largest_jump(Profile::Smooth, seconds + 0.11), 0.1);
}

TEST(Timing, SlowsTheToolNearASingularity) {
  const auto speed_midway = [](double offset) {
    Scene scene = preset_scene("planar-2r");
    scene.path.waypoints = std::vector<Waypoint>{{{translation({-1, offset, 0})}}, {{translation({1, offset, 0})}}};
    const Motion motion = motion_of(scene);
    const int tick = static_cast<int>(index_among(motion.trajectory->s_values, motion.sampled_path.last() / 2.0));
    return (tool_pose(scene.chain(), motion.trajectory->q[tick + 1]).p -
            tool_pose(scene.chain(), motion.trajectory->q[tick]).p)
               .norm() /
           0.01;
  };
  EXPECT_NEAR(speed_midway(1), 0.5, 0.01);
  EXPECT_NEAR(speed_midway(0.02), 0.02 * to_radians(120), 0.006);  // the base turns at the tool's speed over the offset
}

TEST(Gripping, CarriesTheBlockFromWhereItClosesToWhereItOpens) {
  Scene scene = preset_scene("desk-4r");
  scene.path = *example_path(scene, Example::PickAndPlace);
  const Trajectory trajectory = *motion_of(scene).trajectory;
  const auto block_at = [&](const Vec3& start, double tick) {
    return block_pose(path_limb(scene), trajectory, start, tick).p;
  };
  EXPECT_EQ(block_at(*scene.path.block, 0), *scene.path.block);
  EXPECT_LT((block_at(*scene.path.block, trajectory.q.size()) - (*scene.path.waypoints)[4].target.pose.p).norm(), 1e-9);
  EXPECT_EQ(block_at(Vec3::Zero(), trajectory.q.size()), Vec3::Zero());
}

TEST(Servos, UnderUnsaturatedPdControlStepAsTheSecondOrderFormulaSays) {
  Rng rng(1);
  for (int round = 0; round < 30; ++round) {
    const double inertia = rng.uniform(0.001, 2), omega = rng.uniform(5, 60), zeta = rng.uniform(0.05, 0.95),
                 damping = 2 * zeta * omega * inertia;
    const StepResponse response =
        step_response({inertia, 0.3 * damping, 0, 1e7, 0, inertia * omega * omega, 0, 0.7 * damping}, 0.2, 1.5);
    const double root = std::sqrt(1 - zeta * zeta);
    for (int k = 0; k < count(response.angles); ++k) {
      const double t = k * response.seconds_apart;
      ASSERT_NEAR(response.angles[k] / 0.2,
                  1 - std::exp(-zeta * omega * t) * std::sin(omega * root * t + std::acos(zeta)) / root, 1e-3);
    }
    if (omega * root * 1.5 > kPi) {
      EXPECT_NEAR(response.overshoot(), std::exp(-kPi * zeta / root), 3e-3);
    }
  }
}

TEST(Servos, WindUpWhenSaturatedUnlessThatIsPreventedAndStickWithoutAnIntegral) {
  Motor weak{.max_torque = 0.05, .kp = 2, .ki = 20, .kd = 0.3};
  const double guarded = step_response(weak, 1, 3).overshoot();
  weak.anti_windup = false;
  EXPECT_GT(step_response(weak, 1, 3).overshoot(), 2 * guarded + 0.2);
  // Friction holds it where the spring of kp can no longer overcome it.
  EXPECT_NEAR(step_response({.friction = 0.1, .resolution = 0, .kp = 1, .ki = 0, .kd = 0.2}, 0.5, 3).angles.back(), 0.4,
              1e-3);
}

TEST(Servos, ThatAreWellTunedDrawNearerToThePath) {
  Scene scene = preset_scene("desk-3r");
  scene.path = path_spelling(scene, "Z").path;
  const Trajectory trajectory = *motion_of(scene).trajectory;
  const auto worst = [&](Tuning tuning) {
    scene.path.joints.assign(3, {.motor = tuned({}, tuning)});
    const JointSeries real = track(scene.chain(), scene.path, trajectory);
    double gap = 0;
    for (int k = 0; k < real.size(); ++k) gap = std::max(gap, (real[k] - trajectory.q[k]).norm());
    return gap;
  };
  EXPECT_LT(2 * worst(Tuning::Good), std::min(worst(Tuning::Lag), worst(Tuning::Overshoot)));
}

TEST(Timing, KeepsWithinJointLimitsBetweenTheTracedPoints) {
  Rng rng(1);
  int along_a_limit = 0;
  for (int round = 0; round < 60; ++round) {
    SCOPED_TRACE(round);
    Scene scene = preset_scene(round % 3 == 0 ? "panda" : "desk-4r");
    const Chain chain = scene.chain();
    scene.q = random_joints(chain, rng, true);
    scene.limits_on = true;
    scene.path.waypoints =
        std::vector<Waypoint>{{{tool_pose(chain, scene.q)}}, {{tool_pose(chain, random_joints(chain, rng, true))}}};
    const Motion motion = motion_of(scene);
    if (!motion.is_whole()) continue;
    double margin = INFINITY;
    for (int k = 0; k < motion.trajectory->q.size(); ++k) {
      const JointVector q = motion.trajectory->q[k];
      for (int j = 0; j < chain.dof(); ++j)
        margin = std::min({margin, q[j] - chain.variables[j].limits->min, chain.variables[j].limits->max - q[j]});
      ASSERT_LT((tool_pose(chain, q).p - motion.sampled_path.target_at(motion.trajectory->s_values[k]).pose.p).norm(),
                1e-3 * chain.size);
    }
    EXPECT_GT(margin, -2e-9);
    along_a_limit += margin < 1e-6 ? 1 : 0;
  }
  EXPECT_GE(along_a_limit, 5);
}

}  // namespace
}  // namespace iklab
