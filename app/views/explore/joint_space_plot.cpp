#include "app/views/explore/joint_space_plot.h"

#include "app/views/plots.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

bool bead_may_be_at(const FrameContext& context, JointVector q) {
  return (!context.scene.limits_on || choose_turns(context.chain, q)) &&
         !(context.collisions.collider && context.collisions.collider->collides(q));
}

void add_self_motion(const FrameContext& context, const JointSpaceMaps& state, const JointPlane& plane, Plot& plot) {
  Series allowed{"tool stays still", context.palette.velocity, Series::Style::Line, 2.2F},
      cut{"not allowed", faded(context.palette.velocity, 0.45F), Series::Style::Line, 1};
  for (const std::vector<JointVector>& curve : state.self_motion->curves) {
    for (size_t start = 0, end = 0; start + 1 < curve.size(); start = end) {
      const bool within = bead_may_be_at(context, curve[start]);
      while (end + 1 < curve.size() && bead_may_be_at(context, curve[end]) == within) ++end;
      for (auto& piece :
           wrapped_path(plane, {curve.begin() + static_cast<long>(start), curve.begin() + static_cast<long>(end) + 1}))
        (within ? allowed : cut).pieces.push_back(std::move(piece));
    }
  }
  if (!cut.pieces.empty()) plot.series.push_back(std::move(cut));
  plot.series.push_back(std::move(allowed));
}

}  // namespace

Plot joint_space_plot(const FrameContext& context, const JointSpaceMaps& state, const std::deque<TrailPoint>& trail) {
  const Shaded<JointSpaceMap>& shaded = *state.joint_space;
  const JointPlane& plane = shaded.map.plane;
  Plot plot = joint_plane_plot(context, plane);
  plot.map = shaded.bitmap;
  plot.swatches = shaded.legend;
  Series singular{"singular", context.palette.bad, Series::Style::Line, 1.4F};
  for (const auto& [from, to] : shaded.map.singular) singular.pieces.push_back({from, to});
  if (!singular.pieces.empty()) plot.series.push_back(std::move(singular));
  if (state.self_motion) add_self_motion(context, state, plane, plot);

  // The arm never was between the ends of a jump.
  Series path{"trail", faded(context.palette.text, 0.5F), Series::Style::Line, 1.2F};
  std::vector<JointVector> run;
  for (size_t i = 0; i < trail.size(); ++i) {
    run.push_back(trail[i].q);
    if (i + 1 < trail.size() && !trail[i + 1].is_jump()) continue;
    for (auto& piece : wrapped_path(plane, std::exchange(run, {}))) path.pieces.push_back(std::move(piece));
  }
  plot.series.push_back(std::move(path));
  add_branch_dots(
      context, [&](const JointVector& q) { return plane.place(q); }, plot);
  plot.series.push_back(
      {"the arm", context.palette.text, Series::Style::Rings, 7.5F, {{plane.place(context.scene.q)}}});
  return plot;
}

std::optional<JointVector> slide_bead(const FrameContext& context, const JointSpaceMaps& state, const PlotFrame& frame,
                                      Pixel pointer, bool may_jump, float reach) {
  const JointPlane& plane = state.joint_space->map.plane;
  const Vec2 wanted = frame.value(pointer);
  const auto pixels_off = [&](const JointVector& q) {
    Vec2 off = plane.place(q) - wanted;
    for (int k = 0; k < 2; ++k) off[k] = plane.wraps[k] ? wrap_angle(off[k]) : off[k];
    return glm::distance(frame.place(wanted + off), frame.place(wanted));
  };
  // Curves cross in the plot where they do not in joint space, so a press on the bead itself stays on its curve.
  const bool jumps = may_jump && pixels_off(context.scene.q) > reach;
  const std::vector<JointVector>* curve = nullptr;
  int at = 0;
  double least = jumps ? reach : INFINITY;
  for (const std::vector<JointVector>& candidate : state.self_motion->curves) {
    for (int i = 0; i < count(candidate); ++i) {
      const double distance = jumps ? pixels_off(candidate[i])
                                    : configuration_difference(context.chain, context.scene.q, candidate[i]).norm();
      if (distance >= least || (jumps && !bead_may_be_at(context, candidate[i]))) continue;
      least = distance;
      curve = &candidate;
      at = i;
    }
  }
  if (curve == nullptr) return std::nullopt;
  // Go along the curve for as long as that comes nearer, looking a few steps ahead to get over a flat stretch.
  const int n = count(*curve);
  for (const int way : {1, -1}) {
    for (int ahead = 1; ahead <= 6; ++ahead) {
      const int next = ((at + way * ahead) % n + n) % n;
      const bool is_gap = configuration_distance(context.chain, (*curve)[next], (*curve)[(next - way + n) % n]) >
                          3 * SelfMotionCurves::kSpacing;
      if (is_gap || (!bead_may_be_at(context, (*curve)[next]) && bead_may_be_at(context, (*curve)[at]))) break;
      if (pixels_off((*curve)[next]) > pixels_off((*curve)[at]) - 1e-3F) continue;
      at = next;
      ahead = 0;
    }
  }
  return turns_near(context.chain, (*curve)[at], context.scene.q, context.scene.limits_on);
}

}  // namespace iklab
