#pragma once

#include "app/frame/host.h"
#include "app/live/live_arm.h"
#include "app/live/target_stream.h"

namespace iklab {

/// What connects the window to the world: a real arm, and a script's targets.
struct HardwareLink {
  SerialPorts* ports = nullptr;
  std::string port;
  std::unique_ptr<LiveArm> arm;
  std::string refusal;      ///< why the real arm holds still
  std::vector<double> jog;  ///< each servo's pulse, while they are driven by hand
  /// The working mode and the assembly mode that a real closed chain has been driven in.
  std::optional<std::pair<int, int>> driven_modes;

  std::unique_ptr<InputLines> input;
  TargetFeed feed;
  int targets = 0;
  std::optional<Scene> own_scene;  ///< the user's, as it was when it was last on screen
  bool is_easing = false;          ///< the scene's target is still on its way to the script's

  void connect(Host& host);
  /// Sends the real arm to where the solid one is, if that is safe.
  void drive(const FrameContext& context);
  /// Whether it is still on its way to where a playback starts.
  [[nodiscard]] bool is_catching_up() const;
  [[nodiscard]] std::string describe_arm() const;
  /// Moves the scene's target as the script says.
  void read_targets(const FrameContext& context, Commands& commands, double seconds);

 private:
  /// Why a real closed chain must not be sent where the one on screen is, if it must not.
  [[nodiscard]] std::string closed_chain_refusal(const FrameContext& context);
};

}  // namespace iklab
