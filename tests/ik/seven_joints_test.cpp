#include <set>

#include "core/analysis/stretches.h"
#include "core/editor/editor.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

std::vector<RobotWithChain> limbs() {
  return {preset_scene("panda").arm(), iiwa_arm(), preset_scene("human-arm").arm()};
}

Branches branches_for(const SerialSolver& solver, const JointVector& q, bool limits_on = false) {
  IkQuery query = query_for(solver, q);
  query.q = q;
  query.limits_on = limits_on;
  return identify(solver, solver.solve(query).solutions);
}

bool covers(const Stretches& stretches, const std::string& name, double value, double slack) {
  const auto found = stretches.allowed.find(name);
  return found != stretches.allowed.end() && std::ranges::any_of(found->second, [&](const Interval& stretch) {
           return value > stretch.min - slack && value < stretch.max + slack;
         });
}

TEST(SevenJoints, TheFreeJointLeavesAClosedFormHoweverTheFramesAreDrawn) {
  Rng rng(1);
  for (const RobotWithChain& arm : limbs()) {
    JointVector signs;
    const SerialSolver solver(chain_from(arm), {TaskKind::Pose}),
        other(chain_from(redrawn(arm, rng, signs)), {TaskKind::Pose});
    EXPECT_EQ(other.free_joints(), solver.free_joints());
    for (int trial = 0; trial < 20; ++trial) {
      const JointVector q = random_joints(solver.chain(), rng, false), same = q.cwiseProduct(signs);
      IkQuery query = query_for(other, same);
      query.q = same;
      const IkResult answer = other.solve(query);
      EXPECT_EQ(answer.method, Method::ClosedForm);
      EXPECT_LT(distance_to_solutions(other.chain(), answer, same), 1e-6);
      EXPECT_EQ(name_of(BranchNamer(other, same).bends_at(same)), name_of(BranchNamer(solver, q).bends_at(q)));
    }
  }
  EXPECT_EQ(SerialSolver(preset_scene("panda").chain(), {TaskKind::Pose}).free_joints(), JointSet().set(6));
}

TEST(SevenJoints, NoTwoBranchesShareAName) {
  Rng rng(2);
  for (const RobotWithChain& arm : limbs()) {
    const SerialSolver solver(chain_from(arm), {TaskKind::Pose});
    std::set<std::string> all;
    for (int trial = 0; trial < 100; ++trial) {
      std::set<std::string> names;
      for (const Branch& branch : branches_for(solver, random_joints(solver.chain(), rng, false))) {
        EXPECT_EQ(branch.bends.size(), 3);
        EXPECT_TRUE(names.insert(branch.name()).second) << branch.name();
      }
      all.merge(names);
    }
    EXPECT_EQ(all.size(), 8);
  }
}

TEST(SevenJoints, APandaThatIsReadyForWorkHasItsElbowFlexed) {
  const SerialSolver solver(preset_scene("panda").chain(), {TaskKind::Pose});
  const JointVector ready = joints_in_degrees(solver.chain(), {0, -45, 0, -135, 0, 90, 45});
  EXPECT_EQ(name_of(BranchNamer(solver, ready).bends_at(ready)), "shoulder-back elbow-flexed wrist-unflipped");
}

TEST(SevenJoints, AFreeJointThatIsSlidToTheEndOfItsBranchStaysOnThatBranch) {
  Rng rng(5);
  int ends = 0;
  for (int trial = 0; trial < 20; ++trial) {
    Editor editor(preset_scene("panda"));
    editor.apply(edit::SwitchLimits{false});
    const auto wrist = [&] { return editor.derived().analysis.value().bends[2]; };
    const int side = wrist().side();
    const double step = rng.uniform(-0.3, -0.05), start = editor.scene().q[6];
    for (double value = start; value > -1; value += step) {
      editor.apply(edit::TakeConfiguration{slide_with_tool_pinned(editor.scene(), editor.derived(), 6, value)});
      ASSERT_NE(wrist().side(), 1 - side) << trial;
    }
    ends += std::abs(wrist().sine) < 0.01 ? 1 : 0;
  }
  EXPECT_EQ(ends, 20);
}

TEST(Swivels, TurnTheElbowAboutTheLineFromShoulderToWristAndLeaveTheTool) {
  Rng rng(3);
  const Chain chain = chain_from(iiwa_arm());
  const std::optional<Swivel> swivel = Swivel::recognise(chain);
  ASSERT_TRUE(swivel);
  EXPECT_FALSE(Swivel::recognise(preset_scene("panda").chain()));  // its wrist is offset
  for (int trial = 0; trial < 100; ++trial) {
    const JointVector q = random_joints(chain, rng, false);
    const double by = rng.uniform(-kPi, kPi), angle = swivel->angle_at(q).value_or(NAN);
    const auto centre = [&](const JointVector& at, int joint) {
      const ChainKinematics kinematics = kinematics_at(chain, at);
      return foot_of_common_normal(kinematics.axes[joint], kinematics.axes[joint + 1]);
    };
    const Vec3 shoulder = centre(q, 1), line = (centre(q, 5) - shoulder).normalized();
    const Vec3 elbow = shoulder + rotation_about(line, by) * (centre(q, 3) - shoulder);
    EXPECT_EQ(swivel->turned(q, by).size(), 4);
    for (const JointVector& turned : swivel->turned(q, by)) {
      EXPECT_LT((tool_pose(chain, turned).p - tool_pose(chain, q).p).norm(), 1e-9);
      EXPECT_LT((tool_pose(chain, turned).R - tool_pose(chain, q).R).norm(), 1e-8);
      EXPECT_LT((centre(turned, 3) - elbow).norm(), 1e-8);
      EXPECT_NEAR(wrap_angle(swivel->angle_at(turned).value_or(NAN) - angle - by), 0, 1e-7);
    }
    EXPECT_GE(centre(swivel->followed(q, -angle), 3).z(), elbow.z() - 1e-9);
    EXPECT_LT((swivel->followed(swivel->followed(q, by), -by) - q).norm(), 1e-6);
  }
}

TEST(Stretches, HoldAConfigurationJustWhenItIsWithinItsLimits) {
  Rng rng(4);
  for (const RobotWithChain& arm : limbs()) {
    const SerialSolver solver(chain_from(arm), {TaskKind::Pose});
    const std::optional<Swivel> swivel = Swivel::recognise(solver.chain());
    int agreed = 0, allowed = 0, judged = 0;
    for (int trial = 0; trial < 30; ++trial) {
      const JointVector q = random_joints(solver.chain(), rng, true);
      IkQuery query = query_for(solver, q);
      query.q = q;
      query.limits_on = true;
      const Branches branches = branches_for(solver, q);
      const Stretches stretches =
          swivel ? swivel_stretches(solver, *swivel, query, branches) : free_joint_stretches(solver, query);
      for (const Branch& branch : branches) {
        const double value = swivel ? swivel->angle_at(branch.solution.q).value_or(NAN) : q[6];
        // An end is known only to within one part, and a stretch shorter than that can be missed.
        const double part = stretches.range.width() / Stretches::kParts;
        const bool is_within = branch.solution.within_limits;
        agreed += covers(stretches, branch.name(), value, is_within ? part : -part) == is_within ? 1 : 0;
        allowed += is_within ? 1 : 0;
        ++judged;
      }
    }
    EXPECT_GE(agreed, 0.98 * judged);
    EXPECT_GE(allowed, 30);
  }
}

}  // namespace
}  // namespace iklab
