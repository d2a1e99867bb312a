#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "app/draw/draw_list.h"

namespace iklab {

/// A grid of samples, row by row from the top, each with an ink in one of its tones.
struct InkGrid {
  struct Sample {
    std::uint16_t ink = 0;  ///< 0 for none
    std::uint16_t tone = 0;
    auto operator<=>(const Sample&) const = default;  // NOLINT(modernize-use-nullptr): it sees the comparison with 0
  };
  int width = 0, height = 0;
  std::vector<Sample> samples;
};

/// For each ink and tone, the outlines of the samples that have that ink in that tone or a higher one. Painted in
/// order, they give the grid's picture with no seams between the tones. A sample is one unit wide.
[[nodiscard]] std::map<InkGrid::Sample, std::vector<Outline>> contours_of(const InkGrid& grid);

}  // namespace iklab
