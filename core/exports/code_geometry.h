#pragma once

#include "core/exports/code_template.h"
#include "core/solve/branch_names.h"

namespace iklab {

/// If the arm is one whose textbook solution the templates hold, sets its flags, declares its dimensions in units
/// of `unit` metres, and returns its branches' names in the template's order.
[[nodiscard]] std::optional<std::vector<std::string>> declare_closed_form(const Solver& solver, double unit,
                                                                          CodeTemplate& code);

}  // namespace iklab
