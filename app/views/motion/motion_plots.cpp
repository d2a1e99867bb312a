#include "app/views/motion/motion_plots.h"

#include <fmt/format.h>

#include "core/ik/serial/wording.h"
#include "core/io/exports/motion_exports.h"
#include "core/motion/servo_loop.h"

namespace iklab {
namespace {

/// A curve through `samples` points, thinned to what a plot can show. Each stretch keeps its lowest and its highest.
std::vector<Vec2> thinned(int samples, const std::function<Vec2(int)>& sample) {
  const int stride = 1 + samples / 400;
  std::vector<Vec2> points;
  for (int first = 0; first < samples; first += stride) {
    Vec2 low = sample(first), high = low;
    for (int i = first + 1; i < std::min(first + stride, samples); i += 1 + stride / 32) {
      const Vec2 p = sample(i);
      if (p.y() < low.y()) low = p;
      if (p.y() > high.y()) high = p;
    }
    points.push_back(low.x() < high.x() ? low : high);
    if (low != high) points.push_back(low.x() < high.x() ? high : low);
  }
  return points;
}

/// The joints that share a plot: the chosen one, or all revolute ones, since a prismatic joint has another unit.
std::vector<int> plotted_joints(const FrameContext& context, const MotionState& state) {
  if (state.settings.joint >= 0) return {state.settings.joint};
  std::vector<int> joints;
  for (const bool is_prismatic : {false, true}) {
    for (const int i : carrying_joints(context)) {
      if (context.chain.variables[i].is_prismatic == is_prismatic) joints.push_back(i);
    }
    if (!joints.empty()) break;
  }
  return joints;
}

/// The samples from `first` up to `end`.
struct SampleRun {
  int first, end;
};

/// A curve for each of those joints, with a piece for each of the `runs`.
Plot joints_plot(const FrameContext& context, const MotionState& state, const std::string& label, int order,
                 const std::vector<SampleRun>& runs, const std::function<Vec2(int sample, int joint)>& value) {
  const std::vector<int> joints = plotted_joints(context, state);
  Plot plot{"The joints' " + label,
            {"time", kSecond, {0, std::max(state.result->duration(), 0.1)}},
            {label, per_second(context.scene.units.of_joint(context.chain.variables[joints[0]].is_prismatic), order)}};
  const std::vector<int> carrying = carrying_joints(context);
  for (const int joint : joints) {
    const auto place = static_cast<int>(std::ranges::find(carrying, joint) - carrying.begin());
    Series& curve = plot.series.emplace_back(Series{driven_symbol(context, joint), context.palette.branch(place)});
    for (const SampleRun& run : runs)
      curve.pieces.push_back(thinned(run.end - run.first, [&](int i) { return value(run.first + i, joint); }));
  }
  return plot;
}

void add_level(Plot& plot, const std::string& name, double level, Colour colour) {
  plot.series.push_back({name,
                         colour,
                         Series::Style::Dashed,
                         1,
                         {{{plot.x.range.min, level}, {plot.x.range.max, level}}},
                         !name.empty()});
}

void add_limit_levels(const FrameContext& context, const MotionState& state, const JointVector& limits, bool both_ways,
                      Plot& plot) {
  std::vector<double> levels;
  for (const int joint : plotted_joints(context, state)) {
    if (std::count(levels.begin(), levels.end(), limits[joint]) > 0) continue;
    add_level(plot, levels.empty() ? "limit" : "", limits[joint], context.palette.bad);
    if (both_ways) add_level(plot, "", -limits[joint], context.palette.bad);
    levels.push_back(limits[joint]);
  }
}

/// Fits the upright axis to the curves, and marks `now`.
Plot finished(Plot plot, const FrameContext& context, std::optional<double> now) {
  Interval range{INFINITY, -INFINITY};
  for (const Series& series : plot.series) {
    for (const std::vector<Vec2>& piece : series.pieces) {
      for (const Vec2& p : piece) range = {std::min(range.min, p.y()), std::max(range.max, p.y())};
    }
  }
  if (range.min > range.max) range = {0, 1};
  const double margin = std::max(0.06 * range.width(), 1e-5);
  plot.y.range = {range.min - margin, range.max + margin};
  if (now)
    plot.series.push_back({"now",
                           context.palette.text,
                           Series::Style::Line,
                           1.2F,
                           {{{*now, plot.y.range.min}, {*now, plot.y.range.max}}},
                           false});
  return plot;
}

PlotAxis distance_axis(const FrameContext& context, const MotionState& state) {
  return {"along the path",
          context.scene.units.length,
          {0, std::max(state.result->motion.sampled_path.along.back(), 1e-6)}};
}

double distance_now(const MotionState& state) {
  const MotionResult& result = *state.result;
  return value_among(result.motion.sampled_path.along, result.s_at(state.settings.time));
}

}  // namespace

Unit per_second(const Unit& unit, int order) {
  constexpr std::array<std::array<std::string_view, 3>, 6> kSymbols = {{{"m", "m/s", "m/s²"},
                                                                        {"cm", "cm/s", "cm/s²"},
                                                                        {"mm", "mm/s", "mm/s²"},
                                                                        {"in", "in/s", "in/s²"},
                                                                        {"°", "°/s", "°/s²"},
                                                                        {"rad", "rad/s", "rad/s²"}}};
  for (const auto& symbols : kSymbols) {
    if (order > 0 && symbols[0] == unit.symbol)
      return {symbols[order], Dimension::Number, unit.in_si, std::max(0, unit.decimals - 1)};
  }
  return unit;
}

Plot timing_plot(const FrameContext& context, const MotionState& state, int order) {
  const std::shared_ptr<const MotionResult>& result = state.result;
  const Trajectory& timed = *result->motion.trajectory;
  Plot plot = joints_plot(context, state, std::array{"position", "speed", "acceleration"}[order], order,
                          {{0, timed.q.size()}}, [&](int tick, int joint) {
                            return Vec2(tick * Trajectory::kTick, order == 0   ? timed.q.at(tick, joint)
                                                                  : order == 1 ? timed.speed(tick, joint)
                                                                               : timed.acceleration(tick, joint));
                          });
  if (order > 0)
    add_limit_levels(context, state,
                     order == 1 ? result->motion.motion_limits.speed : result->motion.motion_limits.acceleration, true,
                     plot);
  plot.has_legend = order == 0;
  plot.cells = [result, scene = context.scene] { return trajectory_csv(scene, *result->motion.trajectory); };
  return finished(plot, context, state.settings.time);
}

Plot demand_plot(const FrameContext& context, const MotionState& state) {
  const Motion& motion = state.result->motion;
  const JointPath& joint_path = motion.joint_path;
  const auto along = [&](int i) { return value_among(motion.sampled_path.along, joint_path.s_values[i]); };
  // In a joint move, or a turn on the spot, the tool has no speed to keep. The curves have a gap there.
  std::vector<SampleRun> guided;
  for (int i = 0; i + 1 < joint_path.q.size(); ++i) {
    if (along(i + 1) <= along(i) || is_joint_move(motion.sampled_path.ahead_of(joint_path.s_values[i + 1]).travel))
      continue;
    if (guided.empty() || guided.back().end != i) guided.push_back({i, i});
    ++guided.back().end;
  }
  Plot plot = joints_plot(context, state, "speed needed", 1, guided, [&](int i, int joint) {
    const double from = along(i), to = along(i + 1);
    return Vec2((from + to) / 2, motion.motion_limits.tool_speed *
                                     std::abs(joint_path.q.at(i + 1, joint) - joint_path.q.at(i, joint)) / (to - from));
  });
  plot.title = "The joint speeds that a steady tool would need";
  plot.x = distance_axis(context, state);
  add_limit_levels(context, state, motion.motion_limits.speed, false, plot);
  return finished(plot, context, distance_now(state));
}

Plot tool_speed_plot(const FrameContext& context, const MotionState& state) {
  const MotionResult& result = *state.result;
  const std::vector<Vec3>& tool = result.wanted.tool;
  Plot plot{
      "The tool's speed", distance_axis(context, state), {"tool's speed", per_second(context.scene.units.length, 1)}};
  plot.series.push_back(
      {"timed", context.palette.accent, Series::Style::Line, 2, {thinned(count(tool) - 1, [&](int tick) {
         return Vec2(value_among(result.motion.sampled_path.along, result.motion.trajectory->s_values[tick]),
                     (tool[tick + 1] - tool[tick]).norm() / Trajectory::kTick);
       })}});
  add_level(plot, "asked for", result.motion.motion_limits.tool_speed, context.palette.good);
  return finished(plot, context, distance_now(state));
}

Plot move_plot(const FrameContext& context, const MotionState& state, int move) {
  const JointSeries& q = state.result->comparisons[move].trajectory.q;
  return finished(joints_plot(context, state, "position", 0, {{0, q.size()}},
                              [&](int tick, int joint) { return Vec2(tick * Trajectory::kTick, q.at(tick, joint)); }),
                  context, state.settings.time);
}

Plot step_plot(const FrameContext& context, const MotionState& state) {
  constexpr double kSeconds = 1;
  const StepResponse response = step_response(
      context.scene.path.joint(state.settings.joint < 0 ? carrying_joints(context)[0] : state.settings.joint).motor,
      to_radians(20), kSeconds);
  Plot plot{"The response to a step", {"time", kSecond, {0, kSeconds}}, {"step response", context.scene.units.angle}};
  const std::optional<double> settled = response.settling_time();
  plot.series.push_back(
      {fmt::format("overshoot {:.0f}%, {}", 100 * response.overshoot(),
                   settled ? fmt::format("settles in {:.2f} s", *settled) : "does not settle"),
       context.palette.velocity,
       Series::Style::Line,
       2,
       {thinned(count(response.angles), [&](int i) { return Vec2(i * response.seconds_apart, response.angles[i]); })}});
  add_level(plot, "wanted", response.size, context.palette.muted);
  return finished(plot, context, std::nullopt);
}

Plot tracking_plot(const FrameContext& context, const MotionState& state) {
  const MotionResult& result = *state.result;
  const std::vector<Vec2> errors = thinned(std::min(count(result.real.tool), count(result.wanted.tool)), [&](int tick) {
    return Vec2(tick * Trajectory::kTick, (result.real.tool[tick] - result.wanted.tool[tick]).norm());
  });
  double worst = 0;
  for (const Vec2& error : errors) worst = std::max(worst, error.y());
  Plot plot{"How far the tool is from where it should be",
            {"time", kSecond, {0, std::max(result.duration(), 0.1)}},
            {"tool's error", context.scene.units.length}};
  plot.series.push_back({"at worst " + format_gap(worst, context.scene.units.length),
                         context.palette.velocity,
                         Series::Style::Line,
                         1.6F,
                         {errors}});
  return finished(plot, context, state.settings.time);
}

Plot planner_plot(const FrameContext& context, const MotionState& state, const JointSpaceMaps& maps,
                  const PlannedMove& planned) {
  const auto& shaded = maps.joint_space;
  const JointPlane plane =
      shaded ? shaded->map.plane : JointPlane(context.chain, context.view.plotted_joints, context.q);
  const Palette& palette = context.palette;
  Plot plot = joint_plane_plot(context, plane);
  plot.title = "The planner's trees in joint space";
  if (shaded) {
    plot.map = shaded->bitmap;
    std::copy_if(
        shaded->legend.begin(), shaded->legend.end(), std::back_inserter(plot.swatches), [](const Swatch& swatch) {
          return swatch.label.find("collid") != std::string::npos || swatch.label.find("limit") != std::string::npos;
        });
  }
  plot.series = {{"from the start", palette.accent, Series::Style::Line, 1.3F},
                 {"from the goals", palette.warning, Series::Style::Line, 1.3F},
                 {"start and goals", palette.text, Series::Style::Dots, 4.5F, {{}}, false}};
  const double growth = state.settings.growth;
  for (int i = 0; i < count(planned.nodes); ++i) {
    const PlannedMove::Node& node = planned.nodes[i];
    if (node.parent < 0) plot.series[2].pieces[0].push_back(plane.place(planned.configurations[i]));
    if (node.parent < 0 || i > std::min(growth * count(planned.nodes), 4000.0)) continue;
    for (auto& piece : wrapped_path(plane, {planned.configurations[node.parent], planned.configurations[i]}))
      plot.series[node.from_goal ? 1 : 0].pieces.push_back(std::move(piece));
  }
  // A long edge is cut up, so that it is drawn the way round that it goes.
  const auto joint_path_through = [&](const std::vector<JointVector>& corners) {
    std::vector<JointVector> joint_path;
    for (size_t i = 1; i < corners.size(); ++i) {
      for (int k = 0; k <= 16; ++k) joint_path.emplace_back(corners[i - 1] + (corners[i] - corners[i - 1]) * k / 16);
    }
    return wrapped_path(plane, joint_path);
  };
  if (growth >= 1) {
    plot.series.push_back(
        {"the path found", palette.text, Series::Style::Dashed, 1.6F, joint_path_through(planned.rough)});
    plot.series.push_back({"smoothed", palette.good, Series::Style::Line, 3, joint_path_through(planned.smooth)});
  }
  plot.series.push_back({"the arm", palette.text, Series::Style::Rings, 7, {{plane.place(context.q)}}});
  return plot;
}

}  // namespace iklab
