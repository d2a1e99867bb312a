#include "app/views/explore/loop_pages.h"

namespace iklab {

std::string_view unless_closed_chain(const Scene& scene) {
  return robot_kind_of(scene) == RobotKind::ClosedChain ? "" : "This is about a closed chain.";
}

int shown_working_slot(const FrameContext& context, int last) {
  const Mechanism& mechanism = *context.derived.mechanism();
  if (mechanism.turns()) return 0;
  if (context.result.active < 0 && last < count_working_slots(mechanism)) return last;
  return mechanism.working_slot(context.scene.q);
}

void working_mode_menu(const FrameContext& context, Commands& commands, int slot) {
  const Mechanism& mechanism = *context.derived.mechanism();
  if (count_working_slots(mechanism) == 1) return;
  const Branches& modes = context.result.branches;
  const bool clicked =
      ui::button("Working mode: " + working_mode_name(mechanism, slot, " · ") + "##Working mode", ui::Emphasis::Menu,
                 "Which way each elbow bends. Another can be taken in Inverse, while the target is in reach.",
                 context.inverse() && !modes.empty(), ui::room());
  if (!ui::begin_menu("working modes", clicked, 220)) return;
  for (int i = 0; i < count(modes); ++i) {
    if (ui::menu_item(modes[i].name(" · ") + "##Take mode " + modes[i].name(), {}, {}, i == context.result.active))
      commands.edit(context.editor.take_branch(i));
  }
  ImGui::EndPopup();
}

bool has_angular_columns_first(const FrameContext& context) {
  return context.derived.mechanism()->turns() && context.view.book == Book::LynchPark;
}

Colour colour_of(SingularityType type, const Palette& palette) {
  return type == SingularityType::TypeI ? palette.bad : palette.velocity;
}

void add_singular_points(const std::vector<LoopSweep::Crossing>& singularities, const Palette& palette,
                         const std::function<Vec2(const LoopSweep::Point&)>& place, Plot& plot) {
  for (const SingularityType type : {SingularityType::TypeI, SingularityType::TypeII}) {
    const bool is_first = type == SingularityType::TypeI;
    Series points{is_first ? "type I" : "type II",
                  colour_of(type, palette),
                  is_first ? Series::Style::Rings : Series::Style::Dots,
                  5,
                  {{}}};
    for (const LoopSweep::Crossing& crossing : singularities) {
      if (crossing.type == type) points.pieces[0].push_back(place(crossing.point));
    }
    if (!points.pieces[0].empty()) plot.series.push_back(std::move(points));
  }
}

double rocker_angle(const Mechanism& mechanism, const Vec3& p) {
  const Vec3 rocker = p - mechanism.hinge()->point;
  return std::atan2(rocker.y(), rocker.x());
}

std::function<Pose(double)> round_the_rocker(const Mechanism& mechanism) {
  const Chain& rocker = mechanism.legs()[0].limb.chain;
  return [&rocker](double angle) { return translation(tool_pose(rocker, JointVector::Constant(1, angle)).p); };
}

}  // namespace iklab
