#include <future>

#include "app/draw/svg.h"
#include "app/draw/typeset.h"
#include "app/frame/background.h"
#include "app/views/explore/joint_space_plot.h"
#include "app/views/explore/workspace.h"
#include "app/views/solvers/solvers.h"
#include "core/analysis/reach_set.h"
#include "core/io/scene/presets.h"
#include "tests/app/bench.h"

namespace iklab {
namespace {

TEST(Background, KeepsOnlyTheLatestAndNeverMakesTheCallerWait) {
  Background<int> job;
  std::promise<void> started;
  const auto endless = [&](const Progress<int>& progress) {
    started.set_value();
    while (!progress.cancelled()) std::this_thread::yield();
    return 1;
  };
  EXPECT_EQ(job.ask(test_jobs(), {}, CacheKey().with(1), endless), nullptr);
  started.get_future().wait();
  const auto ask_again = [&] {
    return job.ask(test_jobs(), {}, CacheKey().with(2), [](const Progress<int>&) { return 2; });
  };
  ask_again();
  while (job.busy()) std::this_thread::yield();
  EXPECT_EQ(*ask_again(), 2);
}

TEST(Pages, EveryPageDrawsEveryPresetAtItsStartSingularAndOutOfReach) {
  for (const Preset& preset : arm_presets()) {
    SCOPED_TRACE(preset.name);
    Bench bench(preset.scene());
    const Chain chain = bench.editor.derived().chain();
    bench.apply(edit::SetReachSet{
        {TaskKind::Position, reach_pattern(chain, ReachPattern::Tray, bench.editor.scene().target().goal)}});
    for (const Edit& change : std::vector<Edit>{edit::SetMode{Mode::Inverse}, edit::SetJoints{chain.zeros()},
                                                edit::MoveTarget{{translation({9, 2, 0})}}}) {
      bench.apply(change);
      for (const char* page :
           {"working", "frames", "orientation", "jacobian", "singularity", "reach", "steps", "race"}) {
        bench.open(page);
        for (const Mark& mark : bench.picture().over) {
          const auto* stroke = std::get_if<Stroke>(&mark);
          for (const Pixel p : stroke != nullptr ? stroke->points : Outline())
            ASSERT_TRUE(std::isfinite(p.x + p.y)) << page;
        }
      }
    }
  }
}

TEST(Pages, ATermLightsItsPartOfTheConstructionAndThatPartFindsItsTerm) {
  Bench bench(preset_scene("planar-2r"));
  bench.open("working");
  EXPECT_THAT(bench.labels(), Not(HasSubstr("swing")));
  bench.view.hover.term = "swing";
  EXPECT_THAT(bench.labels(), HasSubstr("swing"));
  EXPECT_EQ(bench.open_page()->term_under(bench.context(), bench.view.camera.project({0.4, 0.4, 0})), "r");
}

TEST(Pages, AFractionStacksAndALongLineBreaksBeforeAnEqualsSign) {
  const MeasureText measure = [](const std::string& text, TextStyle) { return Pixel(10 * text.size(), 16); };
  const Typeset set =
      typeset(parse_formula(R"(a = \frac{\term{top}{1}}{\term{bottom}{22}} = 0.045)"), 500, {}, 1, measure);
  EXPECT_LE(set.terms[0].second.max.y, set.terms[1].second.min.y);
  EXPECT_NEAR(set.terms[0].second.centre().x, set.terms[1].second.centre().x, 0.01);
  EXPECT_GT(typeset(parse_formula("a = 1234 = 5678"), 90, {}, 1, measure).size.y, 32);
}

TEST(Pages, TheMapFollowsALimitAndIsWrittenOut) {
  Scene scene = preset_scene("planar-2r");
  scene.limits_on = true;
  Bench bench(scene);
  bench.open("workspace");
  EXPECT_NEAR(bench.state_of<WorkspaceState>().workspace->map.allowed_area(), 3 * kPi, 0.02);  // radii 1 to 2
  bench.apply(edit::SetLimits{1, Interval{0, kPi / 2}});
  bench.open("workspace");
  EXPECT_NEAR(bench.state_of<WorkspaceState>().workspace->map.allowed_area(), 2 * kPi, 0.02);
  const std::string csv = plot_csv(workspace_plot(bench.context(), bench.state_of<WorkspaceState>()));
  EXPECT_TRUE(csv.starts_with("x (m),y (m),solutions,allowed\n"));
  EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), 512 * 512 + 1);
  EXPECT_THAT(bench.svg({400, 400}), HasSubstr("shape-rendering"));
}

TEST(Pages, TheBeadSlidesWithTheToolStillAndStopsAtALimit) {
  RobotWithChain arm = planar_arm({1, 1, 1});
  arm.robot.joints[0].type = JointType::Revolute;
  arm.robot.joints[0].limits = Interval{-0.5, 0.5};
  Bench bench(scene_for(arm));
  bench.apply(edit::SetTask{TaskKind::Position});
  bench.apply(edit::SetJoints{Vec3(0, 1.2, 1)});
  JointSpaceMaps maps;
  bench.map_joint_space(maps);
  const Plot plot = joint_space_plot(bench.context(), maps, bench.editor.trail());
  const PlotFrame frame(plot, {{0, 0}, {600, 400}}, 1);
  const std::optional<JointVector> q = slide_bead(bench.context(), maps, frame, frame.place({2, 0}), false, 9);
  ASSERT_TRUE(q);
  EXPECT_NEAR((*q)[0], 0.475, 0.026);
  EXPECT_LT((tool_pose(bench.editor.derived().chain(), *q).p - bench.editor.scene().target().goal.pose.p).norm(), 1e-9);
}

TEST(Pages, MovingTheBaseMendsAReachStudy) {
  Bench bench(preset_scene("planar-2r"));
  const auto reached = [&] {
    Json report;
    bench.open_page()->report(bench.context(), report);
    return report["sites_reached"];
  };
  bench.apply(edit::SetReachSet{{TaskKind::Position, {{"far", {translation({2.3, 0, 0})}}}}});
  bench.open("reach");
  EXPECT_EQ(reached(), 0);
  bench.drag("Base", {100, 0});
  bench.open("reach");
  EXPECT_EQ(reached(), 1);
}

TEST(Runs, AreReplayedMoveByMoveAndWrittenOut) {
  Bench bench(preset_scene("planar-3r"));
  bench.state_of<SolversState>().run.method = method_named("ccd");
  bench.open("steps");
  const JointVector guess = bench.state_of<SolversState>().run.guess;
  bench.state_of<SolversState>().run.at = 1.0 / 3;
  EXPECT_EQ(bench.context().q.head<2>(), guess.head<2>());
  EXPECT_NE(bench.context().q[2], guess[2]);
  EXPECT_THAT(bench.labels(), HasSubstr("pivot"));
  const std::string csv = iterates_csv(bench.context(), bench.state_of<SolversState>());
  EXPECT_TRUE(csv.starts_with("step,j1 (deg),j2 (deg),j3 (deg),position error (m),"));
  EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), bench.state_of<SolversState>().playback->run.steps + 2);
}

TEST(Obstacles, AreResizedByTheirHandles) {
  Bench bench(preset_scene("planar-3r"));
  bench.apply(edit::SetWorld{{{{Obstacle::Kind::Sphere, {{-0.9, 1.1, 0}}, Vec3::Constant(0.12)}}}});
  bench.drag("Obstacle 1 radius", {40, 0});
  EXPECT_GT(bench.editor.scene().world.obstacles[0].size.x(), 0.2);
}

}  // namespace
}  // namespace iklab
