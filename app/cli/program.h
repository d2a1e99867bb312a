#pragma once

namespace iklab {

/// All of the program: runs the command that the arguments name, or opens the window. Returns the exit status.
[[nodiscard]] int run_program(int argc, char** argv);

}  // namespace iklab
