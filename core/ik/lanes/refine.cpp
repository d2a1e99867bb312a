#include "core/ik/lanes/refine.h"

namespace iklab::IKLAB_LANES {
namespace {

using Six = std::array<Lanes, 6>;

struct Twist {
  Point angular, linear;
};

IKLAB_INLINE Lanes twist_dot(const Twist& a, const Twist& b) {
  return dot(a.angular, b.angular) + dot(a.linear, b.linear);
}

/// The columns of the loop's space Jacobian. It gives the twist that would close the loop.
Twist linearise(const Links& links, const std::array<Turn, 6>& turns, std::array<Twist, 6>& columns) {
  columns[0] = {{0, 0, 1}, {0, 0, 0}};
  Frame frame = turns[0] * links[0];
  for (int i = 1; i < 6; ++i) {
    columns[i] = {frame.z, cross(frame.p, frame.z)};
    frame = frame * turns[i] * links[i];
  }
  return {0.5 * Point{frame.z.y - frame.y.z, frame.x.z - frame.z.x, frame.y.x - frame.x.y}, -1 * frame.p};
}

/// (JᵀJ)⁻¹ as Wᵀ D W, where W is lower triangular with ones on its diagonal. It needs no pivoting, in which lanes
/// differ.
class NormalInverse {
 public:
  explicit NormalInverse(const std::array<Twist, 6>& columns) {
    std::array<Six, 6> normal;
#pragma GCC unroll 6
    for (int i = 0; i < 6; ++i) {
      for (int j = 0; j <= i; ++j) normal[i][j] = twist_dot(columns[i], columns[j]);
    }
#pragma GCC unroll 6
    for (int k = 0; k < 6; ++k) {
      diagonal_[k] = 1 / normal[k][k];
      for (int i = k + 1; i < 6; ++i) {
        const Lanes multiple = normal[i][k] * diagonal_[k];
        for (int j = k + 1; j <= i; ++j) normal[i][j] -= multiple * normal[j][k];
        for (int j = 0; j < k; ++j) lower_[i][j] -= multiple * lower_[k][j];
        lower_[i][k] = -multiple;
      }
    }
  }

  [[nodiscard]] Six times(Six v) const {
#pragma GCC unroll 6
    for (int i = 5; i >= 0; --i) {
      for (int j = 0; j < i; ++j) v[i] += lower_[i][j] * v[j];
      v[i] = v[i] * diagonal_[i];
    }
#pragma GCC unroll 6
    for (int j = 0; j < 6; ++j) {
      for (int i = j + 1; i < 6; ++i) v[j] += lower_[i][j] * v[i];
    }
    return v;
  }

  /// The sum of 1/σ² over the singular values of J.
  [[nodiscard]] Lanes trace() const {
    Lanes sum = 0;
#pragma GCC unroll 6
    for (int i = 0; i < 6; ++i) {
      Lanes row = 1;
      for (int j = 0; j < i; ++j) row += lower_[i][j] * lower_[i][j];
      sum += row * abs(diagonal_[i]);
    }
    return sum;
  }

 private:
  std::array<Six, 6> lower_;
  Six diagonal_;
};

}  // namespace

Mask refine(const Links& links, double furthest, Proposals::Proposal& proposal, Lanes& furthest_moved) {
  constexpr double kLeastSingularValue = 2e-4;  // twenty times that of a closure which counts as singular
  constexpr double kLastStep = 1e-7;            // the next gap is of the order of the step squared
  constexpr int kMaxSteps = 7;
  Lanes moved = 0;
  Mask is_regular = every_lane();
  for (int step = 0; step < kMaxSteps; ++step) {
    std::array<Twist, 6> columns;
    const Twist gap = linearise(links, proposal.turns, columns);
    const NormalInverse inverse(columns);
    Six pull;
    for (int i = 0; i < 6; ++i) pull[i] = twist_dot(columns[i], gap);
    const Six change = inverse.times(pull);
    Lanes longest = 0;
    for (int i = 0; i < 6; ++i) {
      proposal.turns[i] = proposal.turns[i] + turn_of_tangent(0.5 * change[i]);
      longest = max(longest, abs(change[i]));
    }
    moved += longest;
    is_regular = is_regular & (inverse.trace() < 1 / (kLeastSingularValue * kLeastSingularValue));
    if (!any(proposal.found & is_regular & (longest > kLastStep) & (moved < furthest))) break;
  }
  furthest_moved = max(furthest_moved, only(proposal.found, moved));
  return proposal.found & ~(is_regular & (moved < furthest));
}

}  // namespace iklab::IKLAB_LANES
