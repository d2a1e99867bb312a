#pragma once

// Which units a typed DH table is in, from its header, the user's choice, its notes and its values.

#include "core/formats/dh_rows.h"

namespace iklab {

/// False if nothing names the unit, so that metres are assumed.
bool choose_length_unit(const TypedTable& typed, const DhHints& hints, DhReading& result);
void choose_angle_unit(const TypedTable& typed, const DhHints& hints, DhReading& result);

}  // namespace iklab
