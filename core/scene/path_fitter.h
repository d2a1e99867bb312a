// Finding where a robot can follow a drawing or an example, by trying places and sizes.
#pragma once

#include "core/scene/scene_motion.h"

namespace iklab {

/// A place to lay a sheet of paper, and how the tool stands on it.
struct PaperPlacement {
  Pose paper;
  Target pen;
};

class PathFitter {
 public:
  virtual ~PathFitter() = default;

  /// What the tool holds to along the path.
  [[nodiscard]] virtual TaskKind task() const = 0;
  /// The length that a path's size is a share of.
  [[nodiscard]] virtual double size() const = 0;
  /// The places to try, likeliest first.
  [[nodiscard]] virtual std::vector<PaperPlacement> sheets() const = 0;
  [[nodiscard]] virtual bool can_follow(const std::vector<Waypoint>& points, const Collider* collider) const = 0;
  [[nodiscard]] virtual std::optional<std::vector<Waypoint>> past_singularity() const = 0;
};

/// For a scene with a closed chain or a whole body, which must outlive it.
[[nodiscard]] std::unique_ptr<PathFitter> body_fitter(const Scene& scene);

/// A four-bar's rocker goes one way and back, as far as it can with room to spare.
[[nodiscard]] std::optional<std::vector<Waypoint>> rocker_swing(const Scene& scene);

}  // namespace iklab
