#include <fmt/format.h>

#include "app/robot/chosen_limb.h"
#include "app/robot/panels/body_panels.h"
#include "app/robot/panels/panels.h"
#include "app/robot/picture/shown_body.h"
#include "core/ik/parallel/mechanism_robots.h"
#include "core/ik/prioritized/rigging.h"
#include "core/model/limits.h"
#include "core/scene/scene_body.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

void body_joint_sliders(const FrameContext& context, Commands& commands) {
  const Chain& whole = context.chain;
  JointVector q = context.scene.q;
  ui::section(context.scene.body->mechanism ? "Motors" : "Joints");
  for (const int column : context.derived.ik->independent_columns()) {
    const Variable& joint = whole.variables[column];
    ui::text_in(ui::area("Name of " + joint.name, {ui::room(), px(12)}).rect, 0, joint.name, ui::palette().muted,
                TextStyle::Small);
    ui::gap(-4);
    const auto value =
        ui::slider((joint.is_prismatic ? length_field : angle_field)(context, "Joint " + joint.name, "", 0, ""),
                   q[column], usual_range(whole, column, context.scene.limits_on || joint.is_prismatic),
                   context.scene.limits_on && limit_excess(whole, column, q[column]) != 0);
    if (value) q[column] = *value;
    if (value && context.scene.limits_on) q = context.derived.body_model()->confined(q);
  }
  if (q != context.scene.q) commands.edit(edit::SetJoints{q});
}

void platform_fields(const FrameContext& context, Commands& commands) {
  const Body& body = *context.scene.body;
  FrameTarget target = context.scene.targets[0];
  const Mechanism& mechanism = *context.derived.mechanism();
  ui::section("Target, in " + units_note(context));
  if (const std::optional<Axis> hinge = mechanism.hinge()) {
    const Vec3 arm = target.goal.pose.p - hinge->point;
    if (const auto angle = ui::number(
            angle_field(context, "Rocker angle", "the rocker's angle", 0, "The tool can only go round its circle"),
            std::atan2(arm.y(), arm.x())))
      target.goal.pose.p = hinge->point + body.mechanism->lengths.back() * Vec3(std::cos(*angle), std::sin(*angle), 0);
  } else if (mechanism.plane()) {
    target.goal.pose.p.x() = ui::number(length_field(context, "Target x", "x", ui::share(2)), target.goal.pose.p.x())
                                 .value_or(target.goal.pose.p.x());
    ImGui::SameLine();
    target.goal.pose.p.y() =
        ui::number(length_field(context, "Target y", "y", 0), target.goal.pose.p.y()).value_or(target.goal.pose.p.y());
  } else {
    target.goal.pose.p =
        vector_row(length_field(context, "Target", "", 0), target.goal.pose.p).value_or(target.goal.pose.p);
  }
  if (const auto rpy = mechanism.turns() ? vector_row(angle_field(context, "Target", "", 0), to_rpy(target.goal.pose.R),
                                                      {"roll", "pitch", "yaw"})
                                         : std::nullopt)
    target.goal.pose.R = from_rpy(*rpy);
  if (target != context.scene.targets[0]) commands.edit(edit::MoveTarget{target.goal});
}

void dimension_fields(const FrameContext& context, Commands& commands) {
  Body body = *context.scene.body;
  FrameTargets targets = context.scene.targets;
  std::vector<double>& lengths = body.mechanism->lengths;
  ui::section("Dimensions");
  for (int i = 0; i < count(lengths); ++i) {
    const std::string name(length_names(body.mechanism->kind)[i]);
    const std::optional<double> value = ui::number(length_field(context, "Length of " + name, name, 0), lengths[i]);
    if (!value) continue;
    const std::optional<Axis> hinge = context.derived.mechanism()->hinge();
    const Vec3 way = hinge ? Vec3(hinge->radius_to(targets[0].goal.pose.p).normalized()) : Vec3::Zero();
    lengths[i] =
        ImGui::IsMouseDown(0) ? std::max(*value, 0.02 * *std::max_element(lengths.begin(), lengths.end())) : *value;
    // The target stays on the rocker's circle.
    if (hinge) targets[0].goal.pose.p = Vec3(lengths[0], 0, 0) + lengths.back() * way;
  }
  if (body != *context.scene.body) commands.edit(edit::SetBody{body, targets});
}

void balance_switch(const FrameContext& context, Commands& commands) {
  const BodyModel& model = *context.derived.body_model();
  if (!model.has_mass() || feet_among(model, context.scene.targets).empty()) return;
  Body body = *context.scene.body;
  body.balances =
      ui::toggle("Keep its balance", body.balances,
                 "The centre of mass stays over the support polygon. That comes before every target but the pins.") !=
      body.balances;
  change_body(context, commands, body);
}

void body_switches(const FrameContext& context, Commands& commands) {
  Body body = *context.scene.body;
  const BodyModel& model = *context.derived.body_model();
  ui::section("Constraints");
  const auto has_limits = [](const Variable& variable) { return variable.limits.has_value(); };
  if (std::any_of(model.whole().variables.begin(), model.whole().variables.end(), has_limits) &&
      ui::toggle("Joint limits", context.scene.limits_on, "A real joint goes only so far. (L)"))
    commands.edit(edit::SwitchLimits{!context.scene.limits_on});
  if (!body.mechanism)
    body.floats = ui::toggle("Floating base", body.floats,
                             "The first link is not bolted down: only the pins hold the body") != body.floats;
  change_body(context, commands, body);
  balance_switch(context, commands);
  commands.view.layers.ghosts =
      ui::toggle(body.mechanism ? "Other modes" : "Other branches", context.view.layers.ghosts,
                 "The other ways, as ghosts") != context.view.layers.ghosts;
  if (context.shown.is_diagram && context.view.layers.ghosts) ui::caption("Hidden while this page draws on the robot.");
}

}  // namespace

void change_body(const FrameContext& context, Commands& commands, const Body& body) {
  if (body == *context.scene.body) return;
  commands.edit(edit::SetBody{body});
}

void body_target_fields(const FrameContext& context, Commands& commands) {
  context.scene.body->mechanism ? platform_fields(context, commands) : body_targets_panel(context, commands);
}

void body_column(const FrameContext& context, Commands& commands) {
  const bool has_loops = context.scene.body->mechanism.has_value();
  if (context.scene.mode == Mode::Forward) {
    body_joint_sliders(context, commands);
  } else {
    body_target_fields(context, commands);
  }
  if (!context.allows(Control::Extras)) return balance_switch(context, commands);
  body_switches(context, commands);
  obstacles_panel(context, commands);
  if (!has_loops) return rigging_panel(context, commands);
  dimension_fields(context, commands);
  servos_panel(context, commands);
}

void take_limb_button(const FrameContext& context, Commands& commands) {
  ui::gap(6);
  if (ui::button("Take this limb on its own", Emphasis::Link,
                 "As a single chain, with its tables, maps, solvers and paths. Undo brings the body back."))
    commands.edit(take_chosen_limb(context));
}

void whole_body_offer(const FrameContext& context, Commands& commands, bool near_top) {
  const bool has_limbs = count(context.scene.robot->links) <= Body::kMaxLinks && count_limbs(*context.scene.robot) > 1;
  if (has_limbs != near_top) return;
  ui::gap(4);
  if (!ui::button(has_limbs ? "Pose the whole body" : "Several targets…",
                  has_limbs ? Emphasis::Primary : Emphasis::Link,
                  "Give any link a target or a pin, and solve them together", true, has_limbs ? ui::room() : 0))
    return;
  commands.edit(edit::TakeWholeBody{});
  commands.view.chosen_link = -1;
  commands.view.needs_framing = true;
}

}  // namespace iklab
