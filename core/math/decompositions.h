#pragma once

#include <optional>

#include "core/math/types.h"

namespace iklab {

/// J = U diag(sigma) Vᵀ, largest first. Beyond the number of joints, `sigma` and the columns of V are zero.
struct Svd {
  Mat6 U;
  Vec6 sigma;
  Eigen::Matrix<double, Eigen::Dynamic, 6, 0, kMaxJoints, 6> V;

  [[nodiscard]] int rank(double tolerance) const { return static_cast<int>((sigma.array() > tolerance).count()); }
};

[[nodiscard]] Svd decompose(const Jacobian& J);

/// The step Jᵀ (J Jᵀ + damping I)⁻¹ e. Its cost grows in proportion to the joints.
[[nodiscard]] JointVector damped_step(const Jacobian& J, const Vec6& e, double damping);

/// The step J⁺ e of least length, taking no account of directions whose singular value is below `cutoff`.
[[nodiscard]] JointVector pseudoinverse_step(const Jacobian& J, const Vec6& e, double cutoff);

/// An orthonormal basis that grows one vector at a time (Gram–Schmidt): it tells which columns are independent.
class Span {
 public:
  /// Adds `v` if it sticks out of the span by more than `tolerance`, and says whether it did.
  bool add(const Vec6& v, double tolerance);
  [[nodiscard]] double distance(const Vec6& v) const { return remainder(v).norm(); }
  [[nodiscard]] int dimension() const { return dimension_; }

 private:
  [[nodiscard]] Vec6 remainder(Vec6 v) const;

  Mat6 basis_ = Mat6::Zero();
  int dimension_ = 0;
};

/// The number of independent columns, by taking the one that sticks out most, again and again.
[[nodiscard]] int rank(const Jacobian& J, double tolerance);

/// The determinant of the top left `size` × `size` block.
[[nodiscard]] double determinant(Mat6 block, int size);

/// The damped step for any damping, down to none, where it is the pseudoinverse's.
[[nodiscard]] JointVector least_squares_step(const Jacobian& J, const Vec6& e, double damping);

}  // namespace iklab
