#pragma once

#include "core/ik/lanes/eigenvalues.h"
#include "core/ik/lanes/geometry.h"

namespace iklab::IKLAB_LANES {

/// The products x₄ⁱ x₅ʲ (i, j ≤ 2) at index 3i + j, up to a common factor.
using NineMonomials = std::array<Lanes, 9>;

/// `RaghavanRothPencil`, reduced to a Hessenberg matrix whose eigenvalues are x₃. Each x is tan(q/2).
///
/// The lanes must eliminate in one order, so each pivot is the entry that suits them best together.
class Pencil {
 public:
  explicit Pencil(const Links& links);

  /// The smallest pivot met, or about the inverse of the largest entry left. It is near zero if the pencil is singular.
  /// It is zero if a pivot did not suit the lane.
  [[nodiscard]] const Lanes& score() const { return score_; }
  [[nodiscard]] const Hessenberg& matrix() const { return matrix_; }
  /// Those of the solution whose joint 3 is this real eigenvalue.
  [[nodiscard]] NineMonomials monomials_at(const Lanes& x) const;

 private:
  Lanes score_ = 1;
  Hessenberg matrix_;
  std::array<Lanes, kRoots> inverse_subdiagonal_;
  std::array<NineMonomials, kRoots> monomials_;  ///< what each entry of an eigenvector adds to them
};

}  // namespace iklab::IKLAB_LANES
