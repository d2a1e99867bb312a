#pragma once

#include <array>
#include <string_view>

#include "app/draw/draw_list.h"

namespace iklab {

// The program's own fonts, for the window and for the pictures that are written with no window.

struct Typeface {
  std::string_view name;
  float points;  ///< the height of a line
};

/// In the order of `TextStyle`.
inline constexpr std::array<Typeface, 9> kTypefaces = {{{"regular", 17},
                                                        {"regular", 15},
                                                        {"bold", 17},
                                                        {"bold", 15},
                                                        {"bold", 20},
                                                        {"mono", 15},
                                                        {"italic", 17},
                                                        {"regular", 12},
                                                        {"italic", 12}}};

/// One of those names, or "symbols", which has the signs that the others lack.
[[nodiscard]] std::string_view font_file(std::string_view name);

// Lengths are in heights of a line, with y up from the baseline.

struct Glyph {
  /// A move or a line has only its `end`. A cubic curve has two control points too.
  struct Step {
    enum class Kind { Move, Line, Curve };
    Kind kind;
    Pixel end, first_control{0}, second_control{0};
  };
  float advance = 0;
  std::vector<Step> outline;
};

[[nodiscard]] Glyph glyph_of(char32_t letter, TextStyle style);

struct LineMetrics {
  float height;    ///< in pixels
  float baseline;  ///< in pixels below the top
  float em;        ///< the font's size as SVG gives it
};

/// `scale` is pixels per point.
[[nodiscard]] LineMetrics line_metrics(TextStyle style, float scale);
[[nodiscard]] MeasureText text_measure(float scale);

}  // namespace iklab
