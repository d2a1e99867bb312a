// What makes a chain a machine that someone can build: its servos, masses and gripper, and poses to remember.

#include "app/robot/panels/panels.h"
#include "core/ik/serial/wording.h"
#include "core/model/level_tool.h"
#include "core/model/reshape.h"
#include "core/motion/servo_bank.h"
#include "core/scene/level_gripper.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

constexpr Unit kWhole{"", Dimension::Number, 1, 0};

/// A section that stays folded until it is asked for.
bool unfolded(const std::string& title, bool& open, const std::string& tip) {
  if (ui::section(title, (open ? "Hide##" : "Show##") + title, tip)) open = !open;
  return open;
}

void coupling_fields(const FrameContext& context, int variable, Servo& servo) {
  if (variable == 0 || context.scene.body) return;
  const std::string before = joint_symbol(context.chain, variable - 1);
  if (ui::toggle("Parallelogram with " + before + "##Servo coupled", !servo.coupled_to.empty(),
                 "A servo on the base that works this joint through a rod sets the link's angle from the base, so it "
                 "must add the joint before"))
    servo.coupled_to = servo.coupled_to.empty() ? context.chain.variables[variable - 1].name : "";
  if (!servo.coupled_to.empty())
    servo.coupling =
        ui::number({"Servo coupling", "adds " + before + " times", {"", Dimension::Number, 1, 2}, 0.01}, servo.coupling)
            .value_or(servo.coupling);
}

void servo_settings(const FrameContext& context, Commands& commands, int variable, const Servo& fitted) {
  Servo servo = fitted;
  const auto edit_number = [](const std::string& label, const std::string& prefix, const Unit& unit, double per_point,
                              int columns, double& value, const std::string& tip) {
    value = ui::number({"Servo " + label, prefix, unit, per_point, ui::share(columns), tip}, value).value_or(value);
  };
  edit_number("zero", "at " + joint_symbol(context.chain, variable) + " = 0 it reads", kDegree, 0, 1, servo.zero,
              "The servo's angle when the joint is at zero");
  servo.reversed = ui::toggle("Turns the other way##Servo reversed", servo.reversed,
                              "Whether the servo's angle falls as the joint's rises") != servo.reversed;
  edit_number("ratio", "gear ratio", {"", Dimension::Number, 1, 2}, 0.01, 1, servo.ratio,
              "How far the servo turns for each degree of the joint");
  ui::section("Permitted range");
  const std::string range_tip = "Where the servo may go. It counts as a limit, and changes no pulse.";
  edit_number("from", "from", kDegree, 0, 2, servo.range.min, range_tip);
  ImGui::SameLine();
  edit_number("to", "to", kDegree, 0, 1, servo.range.max, range_tip);
  if (ImGui::IsMouseDown(0)) servo.range = {servo.travel.clamp(servo.range.min), servo.travel.clamp(servo.range.max)};
  ui::section("Calibration");
  Interval travel = servo.travel;
  const std::string travel_tip = "One end of the servo's whole travel and its pulse, as its data sheet gives them";
  const auto edit_pulse = [&](const std::string& label, double& microseconds) {
    const ui::Field field{"Servo " + label, "pulse", kMicrosecond, 2e-6, ui::share(1), travel_tip};
    if (const auto seconds = ui::number(field, microseconds * 1e-6)) microseconds = std::round(*seconds * 1e9) / 1e3;
  };
  edit_number("first angle", "at", kDegree, 0, 2, travel.min, travel_tip);
  ImGui::SameLine();
  edit_pulse("first pulse", servo.pulse_us.min);
  edit_number("last angle", "at", kDegree, 0, 2, travel.max, travel_tip);
  ImGui::SameLine();
  edit_pulse("last pulse", servo.pulse_us.max);
  if (!(travel == servo.travel)) servo.set_travel(travel);
  ui::section("Wiring");
  double channel = servo.channel;
  edit_number("channel", context.chain.wiring == Wiring::Pins ? "pin" : "channel", kWhole, 0.05, 1, channel,
              "Its channel on a PCA9685, or the board's pin that its signal wire goes to");
  servo.channel = static_cast<int>(std::clamp(std::round(channel), 0.0, 63.0));
  coupling_fields(context, variable, servo);
  if (!(servo == fitted)) commands.edit(edit::SetServo{variable, servo});
  if (ui::menu_item("Remove this servo")) commands.edit(edit::SetServo{variable, std::nullopt});
}

void servo_row(const FrameContext& context, Commands& commands, int variable, int place) {
  const JointVector& q = context.q;
  const Chain& chain = context.chain;
  const auto fitted = std::find_if(chain.servos.begin(), chain.servos.end(),
                                   [&](const ChainServo& servo) { return servo.variable == variable; });
  const std::string label = "Servo " + std::to_string(place + 1);
  const Rect name = ui::area(label + " joint", {context.scene.body ? ui::room() - px(136) : px(104), px(28)},
                             "Joint \"" + chain.variables[variable].name + "\"")
                        .rect;
  ui::text_in(name, 0,
              joint_symbol(chain, variable) +
                  (context.scene.body ? "" : " " + with_minus(format_quantity(q[variable], context.scene.units.angle))),
              ui::palette().text);
  ImGui::SameLine();
  if (fitted == chain.servos.end()) {
    if (ui::button("Add a servo##" + label, Emphasis::Plain, "Drive this joint with a hobby servo", true, ui::room()))
      commands.edit(edit::SetServo{variable, fitting_servo(*context.scene.robot, chain, variable)});
    return;
  }
  const double angle = fitted->angle(q);
  const bool beyond = std::abs(angle - fitted->servo.range.clamp(angle)) > 1e-9;
  const bool clicked = ui::button(
      (beyond ? "✕ servo " : "servo ") + with_minus(format_quantity(angle, kDegree)) + "##" + label, Emphasis::Menu,
      "Where this servo must be. Click to set its zero, gears, range, calibration and channel.", true, ui::room());
  if (!ui::begin_menu(label, clicked, 300)) return;
  servo_settings(context, commands, variable, fitted->servo);
  ImGui::EndPopup();
}

void mass_fields(const FrameContext& context, Commands& commands) {
  const Robot& robot = *context.scene.robot;
  const int joints = count(context.chain.joints), tip = context.scene.target().link;
  const float width = ui::share(2);
  for (int i = 0; i <= joints; ++i) {
    if (i % 2 == 1) ImGui::SameLine();
    const int link = i < joints ? robot.joints[context.chain.joints[i].robot_joint].child : tip;
    const bool tool_has_no_link = i == joints && tip == robot.joints[context.chain.joints.back().robot_joint].child;
    const double mass = robot.links[link].inertial && !tool_has_no_link ? robot.links[link].inertial->mass : 0;
    const ui::Field field{
        i < joints ? "Mass " + std::to_string(i + 1) : "Payload",
        i < joints ? "m" + subscript(i + 1) : "load",
        kKilogram,
        0.005,
        width,
        i < joints ? "This link's mass. It goes into URDF and MJCF." : "The mass that the tool carries"};
    if (const auto changed = ui::number(field, mass))
      commands.edit(edit::SetMass{i, ImGui::IsMouseDown(0) ? std::max(0.0, *changed) : *changed});
  }
  const double opening = gripper_opening(robot);
  if (ui::toggle("Gripper", opening > 0,
                 "Two sliding jaws on the tool. They are drawn and exported, but are no joints of the chain."))
    commands.edit(edit::SetGripper{opening > 0 ? 0 : 0.08 * context.chain.size});
  if (opening == 0) return;
  if (const auto wider = ui::number(length_field(context, "Gripper opening", "opens to", 0), opening))
    commands.edit(edit::SetGripper{std::max(*wider, 1e-3 * context.chain.size)});
}

void level_tool_switch(const FrameContext& context, Commands& commands) {
  const bool is_level = has_level_tool(context.scene.arm());
  if (!ui::toggle("Keep the gripper level", is_level,
                  "Parallelograms hold one more link level, as on a MeArm or a palletiser. Mimic joints at the wrist "
                  "stand for them."))
    return;
  const Result<Scene> changed = with_level_tool(context.scene, !is_level);
  changed ? commands.edit(edit::ReplaceScene{*changed}) : commands.show_error(changed.error());
}

void pose_rows(const FrameContext& context, Commands& commands) {
  std::vector<NamedPose> poses = context.scene.poses;
  for (int i = 0; i < count(poses); ++i) {
    const std::string number = std::to_string(i + 1);
    if (const auto name = ui::text_field("Pose " + number + " name", poses[i].name, ui::room() - px(92)))
      poses[i].name = *name;
    ImGui::SameLine();
    if (ui::button("Go##Go to pose " + number, Emphasis::Plain, "Put the arm in this pose", true, px(50)))
      commands.edit(edit::SetJoints{poses[i].q});
    ImGui::SameLine();
    if (ui::button("✕##Forget pose " + number, Emphasis::Quiet, "Forget this pose", true, ui::room()))
      poses.erase(poses.begin() + i--);
  }
  if (ui::button("+ Save this pose", Emphasis::Link, "Keep these joint values in the scene, under a name"))
    poses.push_back({"Pose " + std::to_string(poses.size() + 1), context.scene.q});
  if (poses != context.scene.poses) commands.edit(edit::SetPoses{poses});
}

}  // namespace

bool wiring_choice(const FrameContext& context, Commands& commands) {
  const std::optional<int> chosen = ui::segmented(
      {{"On a PCA9685",
        "A board of 16 channels, wired to the I²C pins SDA and SCL. Exported programs say which pins those are."},
       {"On the board's pins", "Each servo's signal wire goes straight to a pin of the Arduino or the Pico"}},
      static_cast<int>(context.chain.wiring), std::min(ui::room(), px(300)));
  if (chosen) commands.edit(edit::SetWiring{static_cast<Wiring>(*chosen)});
  return chosen.has_value();
}

void servos_panel(const FrameContext& context, Commands& commands) {
  const std::vector<int> driven = context.derived.ik->independent_columns();
  const auto slides = [&](int column) { return context.chain.variables[column].is_prismatic; };
  if (context.scene.body && std::ranges::all_of(driven, slides)) return;
  if (unfolded("Servos", commands.view.panels.shows_servos,
               "Hobby servos: where each one's zero is, which way it turns, and how far")) {
    for (int i = 0; i < count(driven); ++i) {
      if (!slides(driven[i])) servo_row(context, commands, driven[i], i);
    }
    if (!context.chain.servos.empty()) wiring_choice(context, commands);
    if (const Result<> sound = check_servos(context.chain); !sound)
      ui::paragraph("✕ " + sound.error().message, ui::palette().bad, TextStyle::Small);
    if (uses_serial_pins(context.chain))
      ui::paragraph(std::string(kSerialPinsWarning), ui::palette().warning, TextStyle::Small);
  }
}

void build_panel(const FrameContext& context, Commands& commands) {
  servos_panel(context, commands);
  if (unfolded("Name, masses and gripper", commands.view.panels.shows_masses,
               "What simulators need beyond the lengths")) {
    if (const auto name = ui::text_field("Robot name", context.scene.robot->name, ui::room()))
      commands.edit(edit::RenameRobot{*name});
    mass_fields(context, commands);
    level_tool_switch(context, commands);
  }
  poses_panel(context, commands);
}

void poses_panel(const FrameContext& context, Commands& commands) {
  if (unfolded("Poses", commands.view.panels.shows_poses, "Joint values that you have named, kept in the scene"))
    pose_rows(context, commands);
}

void named_length_sliders(const FrameContext& context, Commands& commands) {
  const std::vector<NamedLength>& lengths = context.scene.named_lengths;
  for (int i = 0; i < count(lengths); ++i) {
    const ui::Field field = length_field(context, "Length " + lengths[i].name, lengths[i].name, 0,
                                         "A named length of your table. Every cell that uses it follows.");
    // The view's span does not change under the drag, as the arm's size does.
    if (const auto value = ui::slider(field, lengths[i].value, {0, 2 * context.view.camera.half_span}))
      commands.edit(edit::SetNamedLength{i, *value});
  }
}

}  // namespace iklab
