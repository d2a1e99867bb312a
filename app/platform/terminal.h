#pragma once

#include <cstdio>
#include <optional>
#include <string>

namespace iklab {

/// Connects the standard streams, on a system where a program with a window starts without them.
void join_terminal();
/// Shows the message in a box, if there is no standard error for the user to see it on.
void alert_unless_in_terminal(const std::string& message);

/// Whether a person is at the other end, and not a file or a pipe.
[[nodiscard]] bool is_terminal(std::FILE* stream);

/// What comes on standard input within the time; nothing once it has ended.
[[nodiscard]] std::optional<std::string> read_standard_input(int milliseconds);

}  // namespace iklab
