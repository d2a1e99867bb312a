#include "app/views/motion/hardware.h"

namespace iklab {

void HardwareLink::connect(Host& host) {
  Result<std::unique_ptr<LiveArm>> connected =
      LiveArm::connect(std::string(trimmed(port)), host.scene(), *ports, host.platform().jobs);
  if (!connected) {
    host.show_error(connected.error());
    return;
  }
  arm = std::move(*connected);
  driven_modes.reset();
  // With servos that are only guessed at, the configuration on screen could be anywhere on the real arm.
  if (arm->bank().guessed.none()) return;
  for (const ServoBank::Output& output : arm->bank().outputs) jog.push_back(output.pulse_us.middle());
}

std::string HardwareLink::closed_chain_refusal(const FrameContext& context) {
  const Mechanism* mechanism = context.derived.mechanism();
  if (mechanism == nullptr) return "";
  if (context.is_scenes_arm() && context.result.active < 0) return "the target is out of reach";
  if (mechanism->dexterity(context.q).type_2 < Dexterity::kAlmostSingular)
    return "at a type II singularity, its motors would lose their hold";
  const std::pair modes(mechanism->working_slot(context.q), mechanism->assembly_slot(context.q));
  if (!driven_modes) driven_modes = modes;
  return modes == driven_modes
             ? ""
             : "this is another mode than it was connected in; put it there by hand, and connect again";
}

void HardwareLink::drive(const FrameContext& context) {
  if (!arm) return;
  refusal.clear();
  if (context.view.owner != Owner::User || context.shown.is_demonstration) {
    refusal = "what is on screen is only a demonstration";
    arm->hold();
  } else if (!jog.empty()) {
    arm->jog(jog);
  } else if (!context.collisions.shape) {
    refusal = "the robot's meshes are still loading";
    arm->hold();
  } else if (refusal = closed_chain_refusal(context); !refusal.empty()) {
    arm->hold();
  } else {
    // Off the path there is no paper, and the tool holds nothing.
    const Collider* collider =
        (context.is_playback() ? context.collisions.path_collider : context.collisions.collider).get();
    const Result<> followed = arm->follow(context.scene, collider, context.q, context.shown.closure);
    if (!followed) refusal = followed.error().message;
  }
}

bool HardwareLink::is_catching_up() const {
  return arm && arm->pacer().state() < Pacer::State::Following && refusal.empty() && jog.empty();
}

std::string HardwareLink::describe_arm() const {
  const Pacer pacer = arm->pacer();
  if (pacer.state() == Pacer::State::Lost) return pacer.error() + " The real arm holds still.";
  if (pacer.state() == Pacer::State::Stopped) return "The real arm is stopped.";
  if (pacer.state() == Pacer::State::Waiting) return "Waiting for the board to answer…";
  if (!refusal.empty()) return "The real arm holds still: " + refusal + ".";
  return !jog.empty()                              ? "The real arm follows the jog sliders."
         : pacer.state() == Pacer::State::Starting ? "The real arm is catching up, gently."
                                                   : "The real arm is following.";
}

void HardwareLink::read_targets(const FrameContext& context, Commands& commands, double seconds) {
  if (!input) return;
  // A lesson's arm is not the one that the script has in mind. The lines are still read, for the sake of a header.
  const bool follows = context.view.owner == Owner::User && !context.scene.body;
  if (context.view.owner == Owner::User || !own_scene) own_scene = context.scene;
  for (const std::string& line : input->take()) {
    const Result<bool> read = feed.read(line, *own_scene);
    if (read && *read) ++targets;
    if (!read && context.view.owner == Owner::User) commands.show_error(read.error());
  }
  const std::optional<FrameTarget> next = feed.advance(seconds, *own_scene);
  is_easing = next && follows && feed.is_moving();
  if (!next || !follows) return;
  if (next->task != context.scene.target().task) commands.edit(edit::SetTask{next->task});
  if (!context.inverse()) commands.edit(edit::SetMode{Mode::Inverse});
  commands.edit(edit::MoveTarget{next->goal});
}

}  // namespace iklab
