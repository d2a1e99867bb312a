#pragma once

#include "core/ik/lanes/lanes.h"

namespace iklab::IKLAB_LANES {

inline constexpr int kRoots = 16;
/// By rows. What is below the first subdiagonal counts as zero.
using Hessenberg = std::array<std::array<Lanes, kRoots>, kRoots>;

struct Eigenvalues {
  std::array<Lanes, kRoots> real, imaginary;
  LaneSet converged;
};

/// Francis's QR iteration, as in `SmallEigenproblem`, in the `wanted` lanes.
[[nodiscard]] Eigenvalues eigenvalues_of(const Hessenberg& matrix, LaneSet wanted);

}  // namespace iklab::IKLAB_LANES
