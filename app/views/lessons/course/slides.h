#pragma once

#include "app/views/staged_scene.h"

namespace iklab {

inline constexpr int kSlidesVersion = 1;
inline constexpr int kMaxSlides = 200;

struct Slide : StagedScene {
  std::string caption;
  bool hides_answer = false;  ///< until it is revealed
};
using Slides = std::vector<Slide>;

[[nodiscard]] std::string slides_text(const Slides& slides);
[[nodiscard]] Result<Slides> parse_slides(std::string_view text, const std::string& file);
[[nodiscard]] Result<Slides> read_slides(const std::string& file);

}  // namespace iklab
