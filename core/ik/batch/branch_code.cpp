#include "core/ik/batch/branch_code.h"

#include <cassert>

namespace iklab {
namespace {

/// The first word of a name, the second and the third are the digits of its code, in this base.
constexpr int kWordBase = 36;
/// The codes from here on are letters.
constexpr int kFirstLetter = kWordBase * kWordBase * kWordBase;

constexpr auto kBranchWords = std::to_array<std::string_view>({"",
                                                               "front",
                                                               "back",
                                                               "overhead",
                                                               "hanging",
                                                               "raised",
                                                               "sideways",
                                                               "knee-forward",
                                                               "knee-back",
                                                               "knee-locked",
                                                               "elbow-up",
                                                               "elbow-down",
                                                               "elbow-right",
                                                               "elbow-left",
                                                               "elbow-straight",
                                                               "elbow-folded",
                                                               "extended",
                                                               "reversed",
                                                               "retracted",
                                                               "wrist-unflipped",
                                                               "wrist-flipped",
                                                               "wrist-straight",
                                                               "tool-outward",
                                                               "tool-inward",
                                                               "tool-vertical",
                                                               "shoulder-unflipped",
                                                               "shoulder-flipped",
                                                               "shoulder-between",
                                                               "shoulder-forward",
                                                               "shoulder-back",
                                                               "shoulder-upright",
                                                               "elbow-flexed",
                                                               "elbow-reversed",
                                                               "wrist-sideways"});
static_assert(kBranchWords.size() <= kWordBase);

}  // namespace

BranchCode code_of(const Bends& bends, int slot) {
  int code = bends.empty() ? kFirstLetter + slot : 0;
  for (int i = bends.size() - 1; i >= 0; --i) {
    const auto place =
        std::find(kBranchWords.begin(), kBranchWords.end(), bends[i].words[bends[i].side()]) - kBranchWords.begin();
    assert(place < count(kBranchWords));
    code = code * kWordBase + static_cast<int>(place);
  }
  return static_cast<BranchCode>(code);
}

std::string branch_name(BranchCode code, std::string_view separator) {
  if (code >= kFirstLetter) return Branch{.slot = code - kFirstLetter}.name();
  std::string name;
  for (int rest = code; rest > 0; rest /= kWordBase)
    name.append(name.empty() ? "" : separator).append(kBranchWords[rest % kWordBase]);
  return name;
}

}  // namespace iklab
