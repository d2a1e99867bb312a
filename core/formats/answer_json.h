#pragma once

#include "core/solve/tracking.h"

namespace iklab {

/// Text as a JSON string, quotes included.
[[nodiscard]] std::string json_text(std::string_view text);

/// An answer on one line, in metres and radians at full precision. `branches` are its solutions, identified.
[[nodiscard]] std::string answer_json(const Chain& chain, const Answer& answer, const Branches& branches,
                                      bool limits_on);

}  // namespace iklab
