#include "core/ik/batch/branch_code.h"

#include <cassert>

namespace iklab {
namespace {

/// The first word of a name, the second and the third are the digits of its code, in this base.
constexpr int kWordBase = 36;
/// The codes from here on are letters.
constexpr int kFirstLetter = kWordBase * kWordBase * kWordBase;
/// An answer has at most 32 solutions, and each takes the slot of an earlier one or else the lowest that is free.
constexpr int kMostLetters = 64;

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

BranchWords words_of(BranchCode code) {
  static const std::vector<std::string> kLetters = [] {
    std::vector<std::string> letters(kMostLetters);
    for (int slot = 0; slot < kMostLetters; ++slot) letters[slot] = Branch{.slot = slot}.name();
    return letters;
  }();
  if (code >= kFirstLetter) return {kLetters.at(code - kFirstLetter)};
  BranchWords words;
  for (int rest = code; rest > 0; rest /= kWordBase) words.push_back(kBranchWords.at(rest % kWordBase));
  return words;
}

std::string branch_name(BranchCode code, std::string_view separator) {
  std::string name;
  for (const std::string_view word : words_of(code)) name.append(name.empty() ? "" : separator).append(word);
  return name;
}

}  // namespace iklab
