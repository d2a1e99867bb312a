#pragma once

#include <cstdint>

#include "core/ik/serial/tracking.h"

namespace iklab {

/// A branch's name in two bytes, so that millions of solutions need no strings. Equal names have equal codes.
using BranchCode = std::uint16_t;

/// `slot` gives the letter of a branch that has no bends.
[[nodiscard]] BranchCode code_of(const Bends& bends, int slot);
using BranchWords = FixedVector<std::string_view, 3>;
[[nodiscard]] BranchWords words_of(BranchCode code);
/// What `Branch::name` gives.
[[nodiscard]] std::string branch_name(BranchCode code, std::string_view separator = " ");

}  // namespace iklab
