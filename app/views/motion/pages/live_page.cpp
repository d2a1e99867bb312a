#include "app/views/motion/motion.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

void port_controls(Commands& commands, MotionState& state) {
  HardwareLink& hardware = *state.hardware;
  ui::section("1. Put the listener on the board");
  if (ui::button("Export the listener…", Emphasis::Plain,
                 "A small program for MicroPython or Arduino. It says which wire goes to which pin."))
    commands.show_export_dialog("listen-python");
  ui::section("2. Connect");
  if (hardware.arm) {
    if (!ui::button("Disconnect", Emphasis::Plain, "The arm holds where it is")) return;
    hardware.arm.reset();
    return hardware.jog.clear();
  }
  const bool entered = ui::text_input("Port", hardware.port, ui::room() - px(168), hardware.ports->example());
  ImGui::SameLine();
  if (ui::begin_menu("ports", ui::button("Find", Emphasis::Menu, "The boards that are plugged in", true, px(68)),
                     220)) {
    const std::vector<std::string> ports = hardware.ports->list();
    for (const std::string& port : ports) hardware.port = ui::menu_item(port) ? port : hardware.port;
    if (ports.empty()) ui::caption("No board is plugged in.");
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (ui::button("Connect", Emphasis::Primary, {}, !hardware.port.empty(), ui::room()) ||
      (entered && !hardware.port.empty())) {
    state.settings.playing = false;
    commands.later([link = state.hardware](Host& host) { link->connect(host); });
  }
  ui::caption(
      "Each servo leaps to its place when it is first switched on, so put the real arm near the one on screen, and "
      "keep clear. Esc stops it.");
}

void stream_controls(MotionState& state) {
  ui::section("Targets from a script");
  if (!state.hardware->input)
    return ui::caption("To follow a camera or a joystick, print x, y, z lines into iklab --stream.");
  StreamSettings& settings = state.hardware->feed.settings;
  ui::caption(counted(state.hardware->targets, "target") +
              (state.hardware->input->has_ended() ? " came, and the input has ended." : " so far."));
  settings.smoothing =
      std::clamp(ui::number({"Stream smoothing", "smoothing", kSecond, 0.005, ui::share(2)}, settings.smoothing)
                     .value_or(settings.smoothing),
                 0.0, 60.0);
  ImGui::SameLine();
  settings.scale = ui::number({"Stream scale", "scale", kPlain, 0.005}, settings.scale).value_or(settings.scale);
}

void jog_row(const FrameContext& context, Commands& commands, MotionState& state, int index) {
  const ServoBank& bank = state.hardware->arm->bank();
  const ChainServo fitted = bank.servos[index];
  const Servo& servo = fitted.servo;
  double& pulse = state.hardware->jog[index];
  const double angle = servo.angle_at(pulse);
  const std::string number = std::to_string(index + 1);
  ImGui::BeginChild(("jog " + number).c_str(), {ui::room() - px(110), px(28)});
  if (const auto moved = ui::slider(
          {"Jog " + number, driven_symbol(context, fitted.variable), kDegree, 0, 0, "This servo's own angle"}, angle,
          servo.range))
    pulse = servo.pulse_at(servo.range.clamp(*moved));
  ImGui::EndChild();
  ImGui::SameLine();
  // A closed chain cannot be put with every joint at zero, so a whole robot is matched as it stands.
  const bool is_whole = context.scene.body.has_value();
  const double zero = is_whole ? angle - servo.gain() * fitted.drive(context.q) : angle;
  const bool is_set = !bank.guessed[fitted.variable] && std::abs(servo.zero - zero) < 1e-9;
  const std::string label = is_whole ? is_set ? "✓ Matched" : "It matches" : is_set ? "✓ Zero" : "Zero is here";
  if (!ui::button(
          label + "##Zero " + number, Emphasis::Plain,
          is_whole ? "The real joint is now as the one on screen" : "The real joint is now as the model's is at zero",
          true, ui::room()))
    return;
  Servo zeroed = servo;
  zeroed.zero = zero;
  commands.edit(edit::SetServo{fitted.variable, zeroed});
}

void jog_controls(const FrameContext& context, Commands& commands, MotionState& state) {
  HardwareLink& hardware = *state.hardware;
  ui::section("3. Find each servo's zero");
  if (!hardware.arm) return ui::caption("Once connected, you can jog the servos one at a time.");
  if (ui::toggle("Jog by hand", !hardware.jog.empty(),
                 "The real arm follows these sliders, and not the arm on screen")) {
    hardware.jog = hardware.jog.empty() ? hardware.arm->pacer().pulses() : std::vector<double>();
    for (int i = 0; i < count(hardware.jog); ++i)
      hardware.jog[i] = hardware.jog[i] != 0 ? hardware.jog[i] : hardware.arm->bank().outputs[i].pulse_us.middle();
    hardware.arm->hold();
  }
  if (hardware.jog.empty())
    return ui::caption("The real arm follows the target that you drag, and any path that you play.");
  if (!hardware.arm->recalibrate(context.scene)) return;

  if (!context.scene.body &&
      ui::button("Show the model at zero", Emphasis::Link, "Jog the real arm until it looks like this"))
    commands.edit(edit::SetJoints{context.chain.zeros()});
  for (int i = 0; i < count(hardware.arm->bank().servos); ++i) jog_row(context, commands, state, i);
  ui::caption("If a joint turns the wrong way, say so under Servos, on the left.");
}

void live_panel(const FrameContext& context, Commands& commands, MotionState& state) {
  if (state.result) motion_transport(context, state, ui::room());
  if (kInBrowser)
    return ui::paragraph(
        "A real arm, and targets from a script, need the desktop program for Windows, macOS or Linux. Save the scene, "
        "or copy its link, and open it there. Here, Export still writes programs for your board.",
        ui::palette().text);
  columns(
      0.48F * ui::room(),
      [&] {
        port_controls(commands, state);
        if (!context.scene.body) stream_controls(state);
      },
      [&] { jog_controls(context, commands, state); });
}

}  // namespace

MotionPageType live_page() {
  return {.info = {"live", "Live", "A real arm follows the one on screen"},
          .make = make_page<PanelPage<MotionState, live_panel>>,
          .order = 6};
}

}  // namespace iklab
