#include "app/platform/terminal.h"

namespace iklab {

// A page has no terminal. Its script shows what is written to standard error.

void join_terminal() {}
void alert_unless_in_terminal(const std::string& /*message*/) {}
bool is_terminal(std::FILE* /*stream*/) { return false; }
std::optional<std::string> read_standard_input(int /*milliseconds*/) { return std::nullopt; }

}  // namespace iklab
