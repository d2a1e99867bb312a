#pragma once

namespace iklab {

/// How long the window's maps take from an edit to their first and their last picture.
void print_map_times();

}  // namespace iklab
