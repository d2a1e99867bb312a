#include "app/draw/svg.h"
#include "core/editor/editor.h"
#include "core/io/scene/presets.h"
#include "tests/app/bench.h"

namespace iklab {
namespace {

TEST(Camera, ARayThroughAPointsPixelPassesThroughThePoint) {
  for (const char* name : {"planar-2r", "puma560"}) {
    Bench bench(preset_scene(name));
    const Vec3 p(0.3, -0.2, 0);
    bench.view.camera.zoom(1.7, {400, 300});
    const Ray ray = bench.view.camera.ray(bench.view.camera.project(p));
    EXPECT_LT(across(ray.direction, p - ray.origin).norm(), 1e-5);
  }
}

TEST(Handles, TheTargetStaysUnderThePointer) {
  for (const char* name : {"planar-2r", "puma560"}) {
    Bench bench(preset_scene(name));
    const Pixel before = bench.view.camera.project(bench.context().target());
    bench.drag("Target", {-40, 25});
    EXPECT_LT(glm::distance(bench.view.camera.project(bench.context().target()), before + Pixel(-40, 25)), 0.01);
  }
}

TEST(Handles, AnArrowAPlaneAndARingEachChangeOnlyTheirOwnFreedom) {
  Bench bench(preset_scene("puma560"));
  const auto change = [&](const char* handle) {
    const Pose before = bench.editor.scene().target().goal.pose;
    bench.drag(handle, {20, 15});
    const Pose after = bench.editor.scene().target().goal.pose;
    const Vec6 moved = (Vec6() << after.p - before.p, rotation_vector(before.R.transpose() * after.R)).finished();
    std::string which;
    for (int i = 0; i < 6; ++i) which += std::abs(moved[i]) > 1e-9 ? '1' : '0';
    return which;
  };
  EXPECT_EQ(change("Arrow y"), "010000");
  EXPECT_EQ(change("Plane xz"), "101000");
  EXPECT_EQ(change("Ring z"), "000001");
}

TEST(Handles, DraggingTheElbowOfAPandaLeavesTheToolWhereItIs) {
  Bench bench(preset_scene("panda"));
  const ChainKinematics before = kinematics_at(bench.context().chain, bench.editor.scene().q);
  bench.drag("Elbow", {-40, 10});
  const ChainKinematics after = kinematics_at(bench.context().chain, bench.editor.scene().q);
  EXPECT_GT((after.axes[3].point - before.axes[3].point).norm(), 0.03);
  EXPECT_LT(pose_gap(after.tool, before.tool), 1e-9);
}

TEST(Reshaping, HandlesChangeTheArmAndLeaveItsJoints) {
  Bench bench(preset_scene("planar-2r"));
  bench.view.tool = Tool::Reshape;
  const auto metre = static_cast<float>(1 / bench.view.camera.metres_per_pixel(Vec3::Zero()));
  bench.drag("End of link 1", {0.5F * metre, 30});
  bench.drag("Tool point", {0, -0.25F * metre});
  bench.drag("Base", {0, metre});
  const Chain& chain = bench.editor.derived().chain();
  EXPECT_LT((tool_pose(chain, chain.zeros()).p - Vec3(2.75, -1, 0)).norm(), 1e-9);
  EXPECT_EQ(bench.editor.scene().q, joints_in_degrees(chain, {0, 90}));
  bench.drag("Lower limit 2", {0, 48});  // from 48 points right of the elbow, to as far below
  EXPECT_NEAR(to_degrees(bench.editor.derived().chain().variables[1].limits->min), -45, 1e-9);

  Bench spatial(preset_scene("puma560"));
  spatial.view.tool = Tool::Reshape;
  const Layout before = layout_of(spatial.editor.scene().arm());
  spatial.drag("Axis 2", {0, -25});
  const Layout after = layout_of(spatial.editor.scene().arm());
  for (int i = 0; i < 6; ++i) EXPECT_EQ(skew(before.axes[i], after.axes[i]) > 0.1, i == 1);
}

TEST(Reshaping, ClickingALinkMakesItTheTip) {
  Bench bench(preset_scene("ur5"));
  bench.view.tool = Tool::PickTip;
  bench.drag("Pick link4", {0, 0});
  EXPECT_LT((bench.editor.scene().q - preset_scene("ur5").q.head(4)).norm(), 1e-9);
}

TEST(Pictures, AnSvgKeepsNamesAsText) {
  Bench bench(*edited(preset_scene("planar-2r"), edit::RenameRobot{"</title><script>"}));
  EXPECT_THAT(bench.svg({400, 300}),
              testing::AllOf(HasSubstr("&lt;/title&gt;&lt;script&gt;"), HasSubstr(">elbow-up</text>")));
}

TEST(Pictures, NameTheBranchesTheBrokenLimitAndTheGap) {
  Bench bench(preset_scene("planar-2r"));
  EXPECT_THAT(bench.labels(), testing::AllOf(HasSubstr("elbow-up\n"), HasSubstr("elbow-down\n"), HasSubstr("Drag me")));
  bench.apply(edit::SwitchLimits{true});
  EXPECT_THAT(bench.labels(), HasSubstr("elbow-up · θ₂ is 90.0° too low"));
  bench.apply(edit::MoveTarget{{translation({2.1, 0, 0})}});
  EXPECT_THAT(bench.labels(), HasSubstr("0.100 m short"));
}

TEST(Storm, RandomDragsAndEditsKeepEverythingFiniteAndUndoRestoresTheFirstScene) {
  Rng rng(1);
  for (const Preset& preset : arm_presets()) {
    Bench bench(preset.scene());
    const Scene first = bench.editor.scene();
    for (int action = 0; action < 40; ++action) {
      const int joint = rng.below(count(bench.context().chain.joints));
      const std::vector<Edit> edits = {edit::InsertJoint{joint},
                                       edit::RemoveJoint{joint},
                                       edit::SetJointPrismatic{joint, rng.chance(0.5)},
                                       edit::SetLinkLength{joint, rng.chance(0.3) ? 0 : rng.uniform(0, 1)},
                                       edit::SwitchLimits{rng.chance(0.5)},
                                       edit::SetTask{kTaskKinds[rng.below(5)]},
                                       edit::SetMode{rng.chance(0.3) ? Mode::Forward : Mode::Inverse},
                                       edit::SetJoints{bench.context().chain.zeros()}};
      bench.view.tool = rng.chance(0.3) ? Tool::Reshape : Tool::Explore;
      const Handles handles = bench.handles();
      if (rng.chance(0.5)) {
        bench.drag(handles[rng.below(count(handles))], Pixel(rng.uniform(-200, 200), rng.uniform(-200, 200)));
      } else {
        bench.apply(edits[rng.below(count(edits))]);
      }
      ASSERT_TRUE(bench.editor.scene().q.allFinite() &&
                  std::isfinite(bench.editor.derived().analysis->dexterity.clearance))
          << preset.name << " action " << action;
      ASSERT_THAT(bench.labels(), testing::Not(HasSubstr("nan")));
    }
    while (bench.editor.document().can_undo()) bench.editor.undo();
    EXPECT_TRUE(bench.editor.scene() == first);
  }
}

}  // namespace
}  // namespace iklab
