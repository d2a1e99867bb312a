#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/ik/batch/batch_namer.h"

namespace iklab {

/// Leaves new numbers unset, so that growing a column does not write it twice.
template <class T>
struct UnsetAllocator : std::allocator<T> {
  UnsetAllocator() = default;
  template <class Other>
  explicit UnsetAllocator(const UnsetAllocator<Other>& /*other*/) {}
  template <class Other>
  void construct(Other* place) {
    ::new (static_cast<void*>(place)) Other;
  }
};

template <class T>
using Column = std::vector<T, UnsetAllocator<T>>;

/// The answers to many targets, as plain columns that another language's arrays can share.
struct BatchAnswers {
  struct OfTarget {
    std::uint8_t status;  ///< a `Status`
    std::uint8_t method;  ///< a `Method`
    bool complete;
  };
  /// All of a `Solution` but its joints.
  struct OfSolution {
    double position_error;
    double orientation_error;
    BranchCode branch;
    std::uint8_t family_dimension;
    Exactness exactness;
    bool within_limits;
    bool singular;
    bool collides;
  };

  Column<OfTarget> targets;
  /// Target i has the solutions from `first[i]` up to `first[i + 1]`, in the order that `identify` gives them.
  Column<std::int64_t> first = Column<std::int64_t>(1, 0);
  Column<OfSolution> solutions;
  Column<double> q;  ///< each solution's joints, one solution after another

  void clear();
  void append(const IkResult& result, const BatchNamer::Names& names);
  void append(const BatchAnswers& more);
};

}  // namespace iklab
