#pragma once

#include <string>

namespace iklab {

/// Trains with the defaults over five seeds. `part` is "2r", "3r", "panda" or "policy", or empty for all of them.
void print_learning_figures(const std::string& part);

}  // namespace iklab
