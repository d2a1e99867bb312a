#pragma once

#include "app/frame/overlay.h"

namespace iklab {

/// With its camera and its colours, and nothing in it.
[[nodiscard]] DrawList blank_picture(const FrameContext& context);

/// A circle round each joint of the solid robot, and in a plane of its ghosts, which labels keep off.
[[nodiscard]] std::vector<Disc> joint_spots(const FrameContext& context);

/// The whole picture of the scene, with what the overlays add. `lit` names the handle under the pointer.
[[nodiscard]] DrawList compose(const FrameContext& context, const Overlays& overlays, const Handles& handles,
                               const std::string& lit, const MeasureText& measure);

}  // namespace iklab
