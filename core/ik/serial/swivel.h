#pragma once

#include <optional>

#include "core/math/fixed_vector.h"
#include "core/model/chain.h"

namespace iklab {

/// The self-motion of a seven-joint arm with a spherical shoulder and a spherical wrist. The tool's pose fixes both of
/// their centres, and so the triangle of shoulder, elbow and wrist. All that is left is to turn that triangle about the
/// line from shoulder to wrist, by the swivel angle ψ. It is zero where the elbow is highest.
class Swivel {
 public:
  /// Nothing for any other arm. The chain must outlive it.
  [[nodiscard]] static std::optional<Swivel> recognise(const Chain& chain);

  /// Nothing while the arm is straight or folded, and its elbow has no side.
  [[nodiscard]] std::optional<double> angle_at(const JointVector& q) const;
  /// The configurations with the same tool pose as `q`, and its triangle turned through `by`: the shoulder can do that
  /// in two ways, and so can the wrist.
  [[nodiscard]] FixedVector<JointVector, 4> turned(const JointVector& q, double by) const;
  /// The one of those that `q` comes to continuously, whole turns included.
  [[nodiscard]] JointVector followed(JointVector q, double by) const;
  /// One turn, with its ends where the elbow seldom is: below for an arm that stands, and above for one that hangs.
  [[nodiscard]] Interval range() const { return hangs_ ? Interval{0, kTurn} : Interval{-kPi, kPi}; }

 private:
  Swivel(const Chain& chain, bool hangs) : chain_(&chain), hangs_(hangs) {}

  const Chain* chain_;
  bool hangs_;
};

}  // namespace iklab
