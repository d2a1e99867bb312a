// The tabs and the drawer for closed chains and whole bodies.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/robot/chosen_limb.h"
#include "app/shell/derivation_document.h"
#include "app/views/explore/derivation_state.h"
#include "app/views/explore/limb_page.h"
#include "app/views/explore/loop_workspace.h"
#include "tests/app/bench.h"
#include "tests/support/arms.h"

namespace iklab {
namespace {

std::vector<std::string_view> served_pages(const Bench& bench) {
  std::vector<std::string_view> ids;
  for (const Page* page : bench.views[0]->tabs()) {
    if (page->serves()) ids.push_back(page->info.id);
  }
  return ids;
}

Json report_of_pages(const Bench& bench) {
  Json report;
  for (const Feature* feature : features_of(bench.views)) feature->report(bench.context(), report);
  return report;
}

TEST(EveryRobot, HasTheSameTabsAndOnePageAtMostBehindEach) {
  const Bench arm(preset_scene("ur5"));
  EXPECT_EQ(served_pages(arm).size(), arm.views[0]->tabs().size());
  for (const char* name : {"ur5", "five-bar", "humanoid"}) {
    const Bench bench(preset_scene(name));
    ASSERT_EQ(bench.views[0]->tabs().size(), arm.views[0]->tabs().size());
    EXPECT_EQ(std::ranges::count_if(bench.views[0]->pages(), &Page::serves), count(served_pages(bench)));
  }
  EXPECT_THAT(served_pages(Bench(preset_scene("delta"))),
              testing::ElementsAre("working", "jacobian", "singularity", "workspace"));
  EXPECT_THAT(served_pages(Bench(preset_scene("hand"))),
              testing::IsSupersetOf({"working", "jacobian", "singularity", "workspace"}));
}

TEST(EveryRobot, KeepsThePageOpenIfItCanBeServedAndShutsItIfNot) {
  Bench bench(preset_scene("ur5"));
  for (const char* page : {"working", "jacobian", "singularity", "workspace"}) {
    bench.open(page);
    for (const char* name : {"stewart", "quadruped", "four-bar", "planar-2r"}) {
      bench.apply(edit::ReplaceScene{preset_scene(name)});
      bench.fit_camera();
      EXPECT_EQ(bench.view.page, page);
      EXPECT_FALSE(bench.picture().solids.empty() && bench.picture().over.empty());
    }
  }
  bench.open("check");
  bench.apply(edit::ReplaceScene{preset_scene("humanoid")});
  EXPECT_EQ(bench.view.page, "");
}

TEST(EveryRobot, OffersALimbThatEveryTabServesWhereTheRobotHasIt) {
  for (const char* name : {"four-bar", "five-bar", "delta", "stewart", "humanoid", "hand", "quadruped", "puppet"}) {
    SCOPED_TRACE(name);
    const Bench whole(preset_scene(name));
    const FrameContext context = whole.context();
    const Mechanism* mechanism = context.derived.mechanism();
    const Bench limb(mechanism != nullptr ? loose_leg_of(context) : *edited(context.scene, take_chosen_limb(context)));
    for (const ViewType& type : view_types()) EXPECT_EQ(type.refusal(limb.editor.scene()), "");
    EXPECT_EQ(served_pages(limb).size(), limb.views[0]->tabs().size());
    const Scene& scene = limb.editor.scene();
    const std::vector<Pose> poses = context.derived.ik->link_poses(context.scene.q);
    const auto pose_of = [&](int link) {
      return poses[*context.scene.robot->find_link(scene.robot->links[link].name)];
    };
    EXPECT_LT((pose_of(scene.base) * limb.context().arm.tool.p - pose_of(scene.tip()).p).norm(), 1e-7);
  }
}

TEST(LimbPages, DrawOnTheLimbWhereTheBodyHasIt) {
  Bench bench(preset_scene("humanoid"));
  JointVector q = bench.editor.scene().q;
  q.head<kBaseVariables>() += Vec6(0.3, -0.2, 0.1, 0.9, 0.3, -0.2);
  bench.apply(edit::SetJoints{q});
  for (const char* tip : {"left hand", "right foot"}) {
    const int link = *bench.editor.scene().robot->find_link(tip);
    bench.view.chosen_link = link;
    bench.open("jacobian");
    EXPECT_EQ(report_of_pages(bench)["limb"]["tip"], tip);
    // The ellipsoid is at the tool, and the knob stays under the pointer.
    const Vec3 tool = bench.editor.derived().ik->link_poses(q)[link].p;
    const auto is_ellipsoid = [&](const Solid& solid) {
      return solid.shape == Solid::Shape::Sphere && solid.layer != 0 && (solid.pose.p - tool).norm() < 1e-9;
    };
    EXPECT_TRUE(std::ranges::any_of(bench.picture().solids, is_ellipsoid));
    const auto knob = [&] {
      const Handles handles = bench.handles();
      return *std::ranges::find_if(handles, [](const Handle& handle) { return static_cast<bool>(handle.adjusts); });
    };
    const Handle before = knob();
    EXPECT_LT(glm::distance(bench.view.camera.project(before.origin), before.outline[0]), 0.01F);
    bench.drag(before, {12, -9});
    EXPECT_LT(glm::distance(knob().outline[0], before.outline[0] + Pixel(12, -9)), 0.5F);
  }
}

TEST(LimbPages, MoveOnlyTheLimb) {
  const Bench bench(preset_scene("quadruped"));
  const Scene& body = bench.editor.scene();
  ChosenLimb limb;
  limb.follow(bench.context(), body.q);
  Target goal = limb.editor().scene().target().goal;
  goal.pose.p += Vec3(0.02, 0.01, 0.03);
  const Scene after = *edited(body, limb.as_edit_of_body(edit::MoveTarget{goal}, body));
  const Pose reached = bench.editor.derived().ik->link_poses(after.q)[limb.editor().scene().tip()];
  EXPECT_LT((reached.p - limb.T_world_base() * goal.pose.p).norm(), 1e-9);
  EXPECT_EQ(limb.joints().scatter(limb.joints().gather(body.q), after.q), body.q);
}

TEST(LimbPages, AreSavedAsADocument) {
  Bench bench(preset_scene("quadruped"));
  bench.open("working");
  const Result<std::string> pdf = derivation_pdf(bench);
  ASSERT_TRUE(pdf) << refusal(pdf);
  EXPECT_THAT(*pdf, testing::StartsWith("%PDF"));
  EXPECT_TRUE(bench.editor.scene().body);
}

TEST(LoopPages, FollowTheWorkingMode) {
  Bench bench(preset_scene("delta"));
  std::set<double> areas;
  for (const int mode : {0, 7}) {
    bench.apply(bench.editor.take_branch(mode));
    bench.open("working");
    const JointVector motors = bench.editor.scene().q(bench.editor.derived().mechanism()->motors());
    EXPECT_LT((bench.state_of<DerivationState>().derivation.value().q.value() - motors).norm(), 1e-9);
    bench.open("workspace");
    areas.insert(report_of_pages(bench)["map_area"].get<double>());
  }
  EXPECT_EQ(areas.size(), 2U);
}

TEST(LoopPages, SayWhichLinkOfAFourBarTurns) {
  const auto words = [](std::vector<double> lengths) {
    return describe_four_bar({MechanismSpec::Kind::FourBar, std::move(lengths)});
  };
  EXPECT_THAT(words({1, 0.4, 1.1, 0.75}), testing::HasSubstr("the crank turns right round"));
  EXPECT_THAT(words({0.4, 1, 1.1, 0.75}), testing::HasSubstr("both turn"));
  EXPECT_THAT(words({2, 0.9, 1, 0.8}), testing::HasSubstr("no link turns"));
  EXPECT_THAT(words({1, 0.4, 1, 0.4}), testing::HasSubstr("change point"));
}

TEST(StewartPlatform, DrawsItsOtherAssemblyModesAndOffersThemToAClick) {
  Bench bench(preset_scene("stewart"));
  bench.apply(edit::SetMode{Mode::Forward});
  const int modes = count(bench.context().result.branches);
  ASSERT_GT(modes, 2);
  std::set<int> layers;
  for (const Solid& solid : bench.picture().solids) layers.insert(solid.layer);
  EXPECT_EQ(count(layers), modes);
  EXPECT_EQ(
      std::ranges::count_if(bench.handles(), [](const Handle& handle) { return handle.name.starts_with("Ghost"); }),
      modes - 1);
}

}  // namespace
}  // namespace iklab
