#pragma once

#include <array>
#include <optional>

#include "core/ik/serial/bends.h"
#include "core/model/chain.h"

namespace iklab {

/// Names the branches of a seven-joint arm that is built like a human one, while one of its joints is held.
///
/// The six that are solved for are then a shoulder, an elbow and a wrist, where the axes of the shoulder meet in a
/// point and so do those of the wrist. One of the two has three axes, and the other two. The elbow alone sets the
/// distance between the two points, and each of the three parts has two ways to do its share.
///
/// The elbow can swivel to any side, so it is neither up nor down. It is flexed when the forearm swings to the front of
/// the upper arm, and reversed when it swings to the back.
class LimbNamer {
 public:
  /// Nothing for any other arm. The chain must outlive it.
  [[nodiscard]] static std::optional<LimbNamer> recognise(const Chain& chain, JointSet solved);

  [[nodiscard]] Bends bends_at(const JointVector& q) const;

 private:
  explicit LimbNamer(const Chain& chain) : chain_(&chain) {}

  /// Those of the shoulder, the elbow and the wrist.
  [[nodiscard]] Vec3 sines_at(const JointVector& q) const;

  const Chain* chain_;
  std::array<int, 6> joints_{};
  std::array<double, 6> sense_{};  ///< −1 for an axis that the names take the other way round
  int elbow_ = 0;                  ///< its place among the six
  Vec3 polarity_ = Vec3::Ones();   ///< −1 for a sine that is negative as the arm was drawn
  bool stands_ = false;            ///< its first axis is upright, so it has a front and a back
};

}  // namespace iklab
