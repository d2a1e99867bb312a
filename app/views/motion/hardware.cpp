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
  // With servos that are only guessed at, the configuration on screen could be anywhere on the real arm.
  if (arm->bank().guessed.none()) return;
  for (const ServoBank::Output& output : arm->bank().outputs) jog.push_back(output.pulse_us.middle());
}

void HardwareLink::drive(const FrameContext& context) {
  if (!arm) return;
  refusal.clear();
  if (context.view.owner != Owner::User || context.scene.body || context.shown.is_demonstration) {
    refusal = "what is on screen is only a demonstration";
    arm->hold();
  } else if (!jog.empty()) {
    arm->jog(jog);
  } else if (!context.collisions.shape) {
    refusal = "the robot's meshes are still loading";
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
