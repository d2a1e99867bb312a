#include "app/cli/program.h"

#include <cstdio>
#include <iostream>

#include "app/cli/window_command.h"
#include "app/platform/terminal.h"

namespace iklab {

int run_program(int argc, char** argv) {
  join_terminal();
  std::ios::sync_with_stdio(false);  // lets standard input say how much of it is waiting
  try {
    return run_command_line(argc, argv, [](const WindowOptions& options) {
      Result<int> status = run_window(options);
      if (!status) alert_unless_in_terminal(status.error().message);
      return status;
    });
  } catch (const std::exception& error) {
    std::fprintf(stderr, "iklab: %s\n", error.what());
    alert_unless_in_terminal(error.what());
    return kExitBadInput;
  }
}

}  // namespace iklab
