#pragma once

// A plot as plain data: the window draws it, and it is written as PNG and CSV.

#include "app/draw/draw_list.h"
#include "core/math/units.h"

namespace iklab {

struct PlotAxis {
  std::string label;
  Unit unit = kPlain;
  Interval range{0, 1};  ///< in metres or radians
  bool logarithmic = false;

  /// "θ₂ (°)".
  [[nodiscard]] std::string title() const;
  /// From 0 at the start of the range to 1 at its end.
  [[nodiscard]] double share(double value) const;
};

struct Series {
  enum class Style { Line, Dashed, Dots, Rings, Region };  ///< the pieces of a region are convex outlines
  std::string name;
  Colour colour;
  Style style = Style::Line;
  float width = 1.6F;  ///< of a line, or the radius of a dot, in points
  std::vector<std::vector<Vec2>> pieces;
  bool in_legend = true;
};

struct Swatch {
  std::string label;
  Colour colour;
};

struct Plot {
  std::string title;
  PlotAxis x, y;
  /// A map is square, and has its legend at its side, or under it if that leaves it larger.
  std::shared_ptr<const Bitmap> map;
  bool square = false;
  bool has_legend = true;
  std::vector<Swatch> swatches;
  std::vector<Series> series;
  /// A map's cells as CSV. Without it the series are written.
  std::function<std::string()> cells;
};

/// Where a plot's axes are on the screen.
struct PlotFrame {
  PlotFrame(const Plot& plot, const Rect& whole_, float scale_);
  Rect whole, area;
  bool has_legend_below = false;
  float scale;
  PlotAxis x, y;

  [[nodiscard]] Pixel place(const Vec2& value) const;
  [[nodiscard]] Vec2 value(Pixel pixel) const;
};

[[nodiscard]] Marks plot_marks(const Plot& plot, const PlotFrame& frame, const Palette& palette,
                               const MeasureText& measure);
/// A legend of swatches alone, downward from `corner`.
[[nodiscard]] Marks legend_marks(const std::vector<Swatch>& swatches, Pixel corner, float scale,
                                 const Palette& palette);
[[nodiscard]] std::string plot_csv(const Plot& plot);
/// An axis as a column's heading, and a value in that column.
[[nodiscard]] std::string csv_heading(const PlotAxis& axis);
[[nodiscard]] std::string csv_value(const PlotAxis& axis, double value);

}  // namespace iklab
