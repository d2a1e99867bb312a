#include "app/studies/learning_plots.h"

#include <fmt/format.h>

#include "app/studies/coach.h"
#include "app/studies/study_plots.h"
#include "core/kinematics/differential.h"

namespace iklab {

Plot learning_curve(const Stage& stage) {
  const Progression& progression = stage.view.findings.schooling->progression;
  const bool acts = progression.examples.empty();
  Plot plot{acts ? "The reward" : "The loss",
            {"step", kPlain, {0, static_cast<double>(progression.steps)}},
            {acts ? "reward for an attempt" : "loss", kPlain, {acts ? -1 : 0.1, acts ? 0.0 : 1.0}, !acts}};
  plot.series = {{acts ? "reward" : "loss", stage.palette.velocity, Series::Style::Line, 2, {{}}, false}};
  for (const Progression::Point& point : progression.curve) {
    plot.series[0].pieces[0].emplace_back(point.step, point.loss);
    plot.y.range = {std::min(plot.y.range.min, acts ? 1.05 * point.loss : std::max(0.8 * point.loss, 1e-9)),
                    std::max(plot.y.range.max, 1.1 * point.loss)};
  }
  return plot;
}

Plot trials_plot(const Stage& stage) {
  const Progression& progression = stage.view.findings.schooling->progression;
  Plot plot{"How the trials went",
            {"step", kPlain, {0, static_cast<double>(progression.steps)}},
            {"trials", {"%", Dimension::Number, 0.01, 0}, {0, 1}}};
  plot.series = {{"reached", stage.palette.good, Series::Style::Line, 2, {{}}},
                 {"collided", stage.palette.bad, Series::Style::Dashed, 2, {{}}}};
  for (const Progression::Point& point : progression.curve) {
    plot.series[0].pieces[0].emplace_back(point.step, point.reached);
    plot.series[1].pieces[0].emplace_back(point.step, point.collided);
  }
  return plot;
}

Plot error_map_plot(const Stage& stage) {
  const std::shared_ptr<const Shaded<ErrorMap>>& shaded = stage.view.findings.errors;
  const Slice& slice = shaded->map.slice;
  Plot plot = slice_plot(stage, slice);
  plot.title = "The network's error";
  plot.map = shaded->bitmap;
  plot.swatches = shaded->legend;
  plot.series.erase(plot.series.begin());
  plot.cells = [shaded, x = plot.x, y = plot.y] {
    const Grid<float>& grid = shaded->map.grid;
    std::string text = fmt::format("{},{},error (share of reach)\n", csv_heading(x), csv_heading(y));
    for (int i = 0; i < count(grid.cells); ++i) {
      if (grid.cells[i] >= 0)
        text +=
            fmt::format("{},{},{:.4g}\n", csv_value(x, std::lerp(x.range.min, x.range.max, grid.middle(i % grid.size))),
                        csv_value(y, std::lerp(y.range.min, y.range.max, grid.middle(i / grid.size))), grid.cells[i]);
    }
    return text;
  };
  return plot;
}

Plot examples_plot(const Stage& stage, bool in_joint_space) {
  const Schooling& schooling = *stage.view.findings.schooling;
  const Model& model = *schooling.model;
  const JointPlane plane =
      stage.chain.dof() > 1 ? JointPlane(stage.chain, stage.view.study.joints, stage.q) : JointPlane();
  const Slice slice{{heading_frame(stage.chain), model.centre}, 1.05 * model.reach};
  Plot plot = in_joint_space ? joint_plane_plot(stage, plane) : slice_plot(stage, slice);
  const auto place = [&](const JointVector& q) {
    return in_joint_space ? plane.place(q) : Vec2((slice.frame.R.transpose() * tool_pose(stage.chain, q).p).head<2>());
  };
  plot.title = in_joint_space ? "The data, in joint space" : "The data, in the workspace";
  plot.has_legend = false;
  plot.series = {{"det J above 0", stage.palette.branch(0), Series::Style::Dots, 2.4F, {{}}},
                 {"det J below 0", stage.palette.branch(1), Series::Style::Dots, 2.4F, {{}}}};
  const Task task = stage.derived.able_solver().task();
  for (const JointVector& q : schooling.progression.examples)
    plot.series[signed_manipulability(stage.chain, task, q) < 0 ? 1 : 0].pieces[0].push_back(place(q));
  if (in_joint_space) add_branch_dots(stage, place, plot);
  for (const Guesses::Guess& guess : stage.view.findings.guesses->all)
    plot.series.push_back(
        {"the network", stage.palette.velocity, Series::Style::Rings, 8, {{place(guess.proposal.q)}}});
  return plot;
}

}  // namespace iklab
