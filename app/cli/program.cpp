#include "app/cli/program.h"

#include <cstdio>
#include <iostream>

#include "app/cli/window_command.h"

namespace iklab {

int run_program(int argc, char** argv) {
  std::ios::sync_with_stdio(false);  // lets standard input say how much of it is waiting
  try {
    return run_command_line(argc, argv, run_window);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "iklab: %s\n", error.what());
    return kExitBadInput;
  }
}

}  // namespace iklab
