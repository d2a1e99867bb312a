#pragma once

#include <string>
#include <vector>

#include "app/frame/context.h"

namespace iklab {

// What the list of branches, the gallery and the picture say of a branch, so that they say the same.

/// What stands beside its name. It is never colour alone.
struct BranchRemark {
  std::string text;
  std::string brief;  ///< for where that does not fit. A broken limit has only its one form.
  Colour colour;
};

/// `index` is among the result's branches.
[[nodiscard]] BranchRemark remark_on(const FrameContext& context, int index);
/// What is hit, or how much clearance there is; empty with no obstacles.
[[nodiscard]] BranchRemark contact_remark(const FrameContext& context, const Contact& contact);

/// The active one's has its whole turns.
[[nodiscard]] const JointVector& configuration_of(const FrameContext& context, int index);

/// The joints that are listed for a branch: all of a chain's, or a closed chain's motors.
[[nodiscard]] std::vector<int> listed_joints(const FrameContext& context);

/// With the unit's usual places, and with `has_sign` a degree sign.
[[nodiscard]] std::string joint_value_text(const FrameContext& context, int variable, double value, bool has_sign);

/// The name, of those that these choices can make, whose usual slot this is.
[[nodiscard]] Bends bends_in_slot(Bends bends, int slot);

/// "front · elbow-up": all but the last word of its name.
[[nodiscard]] std::string leading_words(Bends bends);

}  // namespace iklab
