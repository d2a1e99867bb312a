#include <fmt/format.h>

#include "app/robot/panels/panels.h"
#include "app/views/motion/motion.h"
#include "app/views/motion/motion_plots.h"
#include "core/ik/serial/wording.h"
#include "core/motion/servo_loop.h"
#include "core/scene/scene_motion.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

/// What to try when the path cannot be finished.
const char* advice_on(const FrameContext& context, const Motion& motion) {
  if (context.derived.tree() != nullptr) return "Move the path, or pose the body nearer to it.";
  if (context.scene.body) return "Move the path, or click a working mode's name on the Timeline.";
  if (motion.sampled_path.is_drawing && context.analysis->fingertips && !context.chain.plane)
    return "Choose what is to be the pen, under Path.";
  return context.scene.path.branch.empty()
             ? "No branch gets further. Move the base or the path."
             : "That is on the branch that you chose. Click its name again for the best one.";
}

std::string how_it_is_followed(const FrameContext& context, const BranchCurve& first) {
  if (context.derived.tree() != nullptr) return "By " + first.name + ", while the other targets hold.";
  if (!context.scene.body) return "Starting on " + first.name + ", with no jump.";
  if (context.derived.mechanism()->turns()) return "With no type II singularity on the way.";
  return "In the working mode " + first.name + ", with no type II singularity on the way.";
}

void verdict_panel(const FrameContext& context, MotionState& state) {
  const Palette& p = ui::palette();
  const MotionResult* result = state.result.get();
  if (result == nullptr) return ui::paragraph("Checking the path…", p.muted, TextStyle::Title);
  if (result->error) {
    ui::paragraph(context.scene.body ? "✕ It cannot finish" : "✕ The arm cannot finish", p.bad, TextStyle::Title);
    ui::paragraph(*result->error, p.text);
    ui::caption(advice_on(context, result->motion));
  } else {
    ui::paragraph(fmt::format("✓ Followed in {:.1f} s", result->duration()), p.good, TextStyle::Title);
    if (const BranchCurve* curve = result->curve_at(0)) ui::caption(how_it_is_followed(context, *curve));
  }
  for (const std::string& remark : result->remarks) ui::paragraph(remark, p.warning, TextStyle::Small);
}

void joint_choice(const FrameContext& context, MotionState& state) {
  int& joint = state.settings.joint;
  const auto name = [&](int i) -> std::string {
    if (i < 0 || i >= context.chain.dof()) return context.derived.mechanism() != nullptr ? "All motors" : "All joints";
    return driven_symbol(context, i) + "  " + context.chain.variables[i].name;
  };
  if (!ui::begin_menu("paced joint",
                      ui::button(name(joint) + "##Paced joint", Emphasis::Menu,
                                 "The joint that is plotted, and that these numbers are for", true, ui::room()),
                      240))
    return;
  std::vector<int> offered = context.derived.ik->independent_columns();
  offered.insert(offered.begin(), -1);
  for (const int i : offered)
    joint = ui::menu_item(fmt::format("{}##Pace joint {}", name(i), i + 1), {}, {}, i == joint) ? i : joint;
  ImGui::EndPopup();
}

/// For the chosen joint, or for all that are of the first one's kind.
void change_motion_limits(const FrameContext& context, Commands& commands, MotionState& state,
                          const std::function<void(JointMotionLimits&)>& change, bool of_any_kind) {
  Path path = context.scene.path;
  const int chosen = state.settings.joint;
  path.joints.resize(context.chain.dof());
  const bool is_first_prismatic = context.chain.variables[carrying_joints(context)[0]].is_prismatic;
  for (const int i : context.derived.ik->independent_columns()) {
    if (chosen >= 0 ? i == chosen : of_any_kind || context.chain.variables[i].is_prismatic == is_first_prismatic)
      change(path.joints[i]);
  }
  change_path(context, commands, path);
}

int shown_joint(const FrameContext& context, const MotionState& state) {
  return state.settings.joint < 0 ? carrying_joints(context)[0]
                                  : std::min(state.settings.joint, context.chain.dof() - 1);
}

void timing_fields(const FrameContext& context, Commands& commands, MotionState& state) {
  Path path = context.scene.path;
  const MotionLimits motion_limits = motion_limits_of(path, *context.scene.robot, context.chain);
  const auto rate = [](const char* label, const char* prefix, const Unit& unit, const char* tip, double value) {
    const std::optional<double> changed = ui::number({label, prefix, unit, value / 200, 0, tip}, value);
    return changed && ImGui::IsMouseDown(0) ? std::max(*changed, value / 2) : changed;
  };
  ui::section("Timing");
  if (const auto profile = ui::segmented(
          {{"Trapezoidal", "Full acceleration, cruise, full braking: the quickest, with a jolt at each change"},
           {"Smooth", "The acceleration rises and falls gradually"}},
          static_cast<int>(path.profile), ui::room()))
    path.profile = static_cast<Profile>(*profile);
  path.tool_speed = rate("Tool speed", "the tool goes at", per_second(context.scene.units.length, 1),
                         "On lines and curves, wherever the joints can keep up. A joint move goes as fast as they can.",
                         motion_limits.tool_speed)
                        .value_or(path.tool_speed);
  change_path(context, commands, path);
  joint_choice(context, state);
  const int joint = shown_joint(context, state);
  const Unit& unit = context.scene.units.of_joint(context.chain.variables[joint].is_prismatic);
  if (const auto speed = rate("Joint speed", "speed up to", per_second(unit, 1), "The joint's limit of speed",
                              motion_limits.speed[joint]))
    change_motion_limits(
        context, commands, state, [&](JointMotionLimits& changed) { changed.speed = *speed; }, false);
  if (const auto acceleration = rate("Joint acceleration", "acceleration up to", per_second(unit, 2),
                                     "The joint's limit of acceleration", motion_limits.acceleration[joint]))
    change_motion_limits(
        context, commands, state, [&](JointMotionLimits& changed) { changed.acceleration = *acceleration; }, false);
}

void motor_fields(const FrameContext& context, Commands& commands, MotionState& state) {
  const Motor motor = context.scene.path.joint(shown_joint(context, state)).motor;
  const auto field = [&](const char* label, const char* prefix, const Unit& unit, double per_point, const char* tip,
                         double Motor::*part, double least = 0) {
    if (const auto value = ui::number({label, prefix, unit, per_point, 0, tip}, motor.*part))
      change_motion_limits(
          context, commands, state, [&](JointMotionLimits& changed) { changed.motor.*part = std::max(*value, least); },
          true);
  };
  ui::section("Controller");
  joint_choice(context, state);
  int current = -1;
  for (int i = 0; i < 3; ++i) current = tuned(motor, static_cast<Tuning>(i)) == motor ? i : current;
  if (const auto tuning = ui::segmented({{"Overshoot", "Too little damping: it rings"},
                                         {"Lag", "Too weak a push: it trails, and cuts corners"},
                                         {"Well tuned", "Stiff, and just damped enough"}},
                                        current, ui::room()))
    change_motion_limits(
        context, commands, state,
        [&](JointMotionLimits& changed) { changed.motor = tuned(changed.motor, static_cast<Tuning>(*tuning)); }, true);
  field("Gain P", "P, on the error", {"", Dimension::Number, 1, 2}, 0.05, "Torque for each radian of error: a spring",
        &Motor::kp);
  field("Gain I", "I, on its sum", {"", Dimension::Number, 1, 1}, 0.3, "Torque that builds up while an error lasts",
        &Motor::ki);
  field("Gain D", "D, on the speed", kPlain, 0.001, "Torque against the joint's speed: a damper", &Motor::kd);
  if (ui::toggle("Anti-windup", motor.anti_windup, "The error's sum stops growing while the motor is at full torque"))
    change_motion_limits(
        context, commands, state, [&](JointMotionLimits& changed) { changed.motor.anti_windup = !motor.anti_windup; },
        true);
  ui::section("Motor");
  const Unit torque{"N m", Dimension::Number, 1, 3};
  field("Inertia", "inertia", {"kg m²", Dimension::Number, 1, 4}, 2e-5, "Of all that it turns", &Motor::inertia, 1e-4);
  field("Most torque", "most torque", torque, 0.005, "Beyond this it saturates", &Motor::max_torque, 1e-3);
  field("Friction", "friction", torque, 5e-4, "The same at any speed", &Motor::friction);
  field("Drag", "drag", {"N m s", Dimension::Number, 1, 3}, 5e-4, "Friction that grows with the speed",
        &Motor::viscous);
  field("Resolution", "sensor's step", {"°", Dimension::Angle, kDegree.in_si, 2}, 1e-4,
        "The least angle that it can tell", &Motor::resolution);
}

void hand_fields(const FrameContext& context, Commands& commands) {
  const Result<ServoBank> bank = servo_bank_of(context.scene);
  if (!bank || !bank->hand) return;
  Path path = context.scene.path;
  const bool is_pen = path.kind != Path::Kind::Waypoints;
  ui::section(is_pen ? "The pen's servo, in µs" : "The gripper's servo, in µs");
  const auto field = [](const char* label, const char* prefix, int columns, double per_point, const char* tip,
                        double value) {
    const double changed =
        ui::number({label, prefix, {"", Dimension::Number, 1, 0}, per_point, ui::share(columns), tip, true}, value)
            .value_or(value);
    if (columns > 1) ImGui::SameLine();
    return std::round(changed);
  };
  path.hand.channel = static_cast<int>(
      std::clamp(field("Hand channel", "channel", 3, 0.05, "On a PCA9685, or its pin", path.hand.channel), 0.0, 63.0));
  path.hand.open_us = field("Hand open", is_pen ? "up" : "open", 2, 2, "Its pulse, in microseconds", path.hand.open_us);
  path.hand.closed_us =
      field("Hand closed", is_pen ? "down" : "shut", 1, 2, "Its pulse, in microseconds", path.hand.closed_us);
  change_path(context, commands, path);
}

void export_buttons(const FrameContext& context, Commands& commands, MotionState& state) {
  const MotionResult* result = state.result.get();
  const bool is_whole = result != nullptr && !result->error;
  ui::section("Take it out");
  const Mechanism* mechanism = context.derived.mechanism();
  const bool has_no_servos = mechanism != nullptr && context.chain.variables[mechanism->motors()[0]].is_prismatic;
  if (ui::button("Export the program…", Emphasis::Primary,
                 has_no_servos ? "These legs slide, and a hobby servo only rotates. Export the trajectory."
                               : "For MicroPython or Arduino: it plays this on the servos",
                 is_whole && !has_no_servos, ui::room()))
    commands.show_export_dialog("play-python");
  if (ui::button("Trajectory…", Emphasis::Plain, "As CSV, or as JSON for ROS", is_whole, ui::share(2)))
    commands.show_export_dialog("trajectory-csv");
  ImGui::SameLine();
  if (ui::button("Animation…", Emphasis::Plain, "The playback as a GIF", result != nullptr && result->duration() > 0,
                 ui::room()))
    commands.show_export_dialog("gif");
}

}  // namespace

void timing_column(const FrameContext& context, Commands& commands, MotionState& state) {
  verdict_panel(context, state);
  if (context.scene.path.empty() && context.view.page != "pid") return;
  // The verdict changes its length through a drag, and the fields should not move under the pointer.
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), px(118)));
  context.view.page == "pid" ? motor_fields(context, commands, state) : timing_fields(context, commands, state);
  hand_fields(context, commands);
  export_buttons(context, commands, state);
}

}  // namespace iklab
