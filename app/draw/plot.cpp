#include "app/draw/plot.h"

#include <fmt/format.h>

#include "core/ik/serial/wording.h"
#include "core/io/tables/table.h"

namespace iklab {
namespace {

constexpr float kLegendWidth = 150, kLegendLine = 18, kLegendLinesBelow = 3;

struct Tick {
  double value;
  std::string text;
};

/// Round values at least `least_share` of the range apart.
std::vector<Tick> ticks_of(const PlotAxis& axis, double least_share) {
  std::vector<Tick> ticks;
  if (axis.logarithmic) {
    const int first = static_cast<int>(std::ceil(std::log10(axis.range.min) - 1e-9)),
              last = static_cast<int>(std::floor(std::log10(axis.range.max) + 1e-9));
    const int step = std::max(1, static_cast<int>(std::ceil((last - first) * least_share)));
    for (int power = first; power <= last; ++power) {
      if (power % step == 0)
        ticks.push_back({std::pow(10, power), std::abs(power) <= 2 ? fmt::format("{:g}", std::pow(10, power))
                                                                   : with_minus(fmt::format("1e{}", power))});
    }
    return ticks;
  }
  const double wanted = axis.range.width() / axis.unit.in_si * least_share;
  if (!(wanted > 1e-12)) return ticks;
  const double power = std::pow(10, std::floor(std::log10(wanted))), lead = wanted / power;
  double step = power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
  if (axis.unit == kDegree && wanted > 20 && wanted <= 180) step = wanted <= 45 ? 45 : wanted <= 90 ? 90 : 180;
  const double first = std::ceil(axis.range.min / axis.unit.in_si / step - 1e-9);
  for (int i = 0; i < 60 && (first + i - 1e-9) * step * axis.unit.in_si <= axis.range.max; ++i)
    ticks.push_back({(first + i) * step * axis.unit.in_si, with_minus(format_short((first + i) * step, 8))});
  return ticks;
}

/// The parts of a line that lie inside `rect`.
std::vector<Outline> clipped(const Outline& line, const Rect& rect) {
  std::vector<Outline> parts;
  bool joined = false;
  for (size_t i = 1; i < line.size(); ++i) {
    const Pixel from = line[i - 1], along = line[i] - from;
    float enter = 0, leave = 1;
    for (int k = 0; k < 2; ++k) {
      const float rate = along[k] != 0 ? along[k] : 1e-9F, a = (rect.min[k] - 0.5F - from[k]) / rate,
                  b = (rect.max[k] + 0.5F - from[k]) / rate;
      enter = std::max(enter, std::min(a, b));
      leave = std::min(leave, std::max(a, b));
    }
    if (enter <= leave) {
      if (!joined || enter > 0) parts.push_back({from + enter * along});
      parts.back().push_back(from + leave * along);
    }
    joined = enter <= leave && leave == 1;
  }
  return parts;
}

void draw_series(const Series& series, const Outline& points, const Rect& area, float scale, const Palette& palette,
                 Marks& marks) {
  if (series.style == Series::Style::Line || series.style == Series::Style::Dashed) {
    for (Outline& part : clipped(points, area))
      marks.emplace_back(Stroke{std::move(part), series.colour, series.width * scale, false,
                                series.style == Series::Style::Dashed ? 4 * scale : 0});
    return;
  }
  if (series.style == Series::Style::Region) {
    marks.insert(marks.end(), {Fill{points, faded(series.colour, 0.45F)},
                               Stroke{points, series.colour, series.width * scale, true}});
    return;
  }
  const bool filled = series.style == Series::Style::Dots;
  for (const Pixel p : points) {
    if (Rect{area.min - 1.0F, area.max + 1.0F}.contains(p))
      marks.emplace_back(Disc{p, series.width * scale, filled ? series.colour : Colour(0),
                              filled ? palette.panel : series.colour, (filled ? 1.2F : 2) * scale});
  }
}

/// A logarithmic axis has no zero, so whatever is below its range is drawn on its bottom edge.
bool sinks_below_range(const Plot& plot) {
  for (const Series& series : plot.series) {
    for (const std::vector<Vec2>& piece : series.pieces) {
      for (const Vec2& point : piece) {
        if (plot.y.logarithmic && point.y() < plot.y.range.min) return true;
      }
    }
  }
  return false;
}

void draw_axes(const PlotFrame& frame, bool sinks, const Palette& palette, const MeasureText& measure, Marks& marks) {
  const Rect& area = frame.area;
  const float s = frame.scale;
  const auto write = [&](const std::string& text, Pixel at, Pixel anchor, Colour colour) {
    const bool fits = at.x - anchor.x * measure(text, TextStyle::Small).x >= frame.whole.min.x;
    const TextStyle style = fits ? TextStyle::Small : TextStyle::Script;
    marks.emplace_back(Label{at - anchor * measure(text, style), text, colour, style, false});
  };
  const Colour rule = faded(palette.muted, 0.16F);
  for (const Tick& tick : ticks_of(frame.x, 46 * s / area.size().x)) {
    const float x = std::floor(frame.place({tick.value, frame.y.range.min}).x) + 0.5F;
    marks.emplace_back(Stroke{{{x, area.min.y}, {x, area.max.y + 3 * s}}, rule, s});
    const float last = frame.whole.max.x - measure(tick.text, TextStyle::Small).x / 2;
    write(tick.text, {std::min(x, last), area.max.y + 3 * s}, {0.5F, 0}, palette.muted);
  }
  for (const Tick& tick : ticks_of(frame.y, 26 * s / area.size().y)) {
    const float y = std::floor(frame.place({frame.x.range.min, tick.value}).y) + 0.5F;
    marks.emplace_back(Stroke{{{area.min.x - 3 * s, y}, {area.max.x, y}}, rule, s});
    if (!sinks || y < area.max.y - 14 * s) write(tick.text, {area.min.x - 5 * s, y}, {1, 0.5F}, palette.muted);
  }
  if (sinks) write("≈ 0", {area.min.x - 5 * s, area.max.y}, {1, 0.5F}, palette.muted);
  marks.emplace_back(Stroke{corners_of({area.min - 0.5F, area.max + 0.5F}), faded(palette.muted, 0.45F), s, true});
  write(frame.x.title(), {area.centre().x, area.max.y + 18 * s}, {0.5F, 0}, palette.text);
  write(frame.y.title(), {frame.whole.min.x, area.min.y - 8 * s}, {0, 1}, palette.text);
}

}  // namespace

std::string PlotAxis::title() const { return unit.symbol.empty() ? label : fmt::format("{} ({})", label, unit.symbol); }

double PlotAxis::share(double value) const {
  if (logarithmic) return std::log(std::max(value, range.min) / range.min) / std::log(range.max / range.min);
  return range.width() > 0 ? (value - range.min) / range.width() : 0.5;
}

PlotFrame::PlotFrame(const Plot& plot, const Rect& whole_, float scale_)
    : whole(whole_), scale(scale_), x(plot.x), y(plot.y) {
  area.min = glm::round(whole.min + scale * Pixel(42, 24));
  Pixel size =
      glm::max(whole.max - scale * Pixel(plot.square && plot.has_legend ? kLegendWidth : 12, 35) - area.min, Pixel(20));
  if (plot.square) {
    // Room for a legend below does not follow its entries, which would make the map jump as they came and went.
    const Pixel above_legend = whole.max - scale * Pixel(14, 39 + kLegendLine * kLegendLinesBelow) - area.min;
    has_legend_below = plot.has_legend && std::min(above_legend.x, above_legend.y) > std::min(size.x, size.y);
    if (has_legend_below) size = above_legend;
    size = Pixel(std::min(size.x, size.y));
  }
  area.max = area.min + glm::floor(size);
}

Pixel PlotFrame::place(const Vec2& value) const {
  const auto bounded = [](double share) { return std::isnan(share) ? 0 : std::clamp(share, -100.0, 100.0); };
  return area.min + area.size() * Pixel(bounded(x.share(value.x())), 1 - bounded(y.share(value.y())));
}

Vec2 PlotFrame::value(Pixel pixel) const {
  const Pixel share = (pixel - area.min) / area.size();
  return {x.range.min + x.range.width() * share.x, y.range.min + y.range.width() * (1 - share.y)};
}

Marks legend_marks(const std::vector<Swatch>& swatches, Pixel corner, float scale, const Palette& palette) {
  Marks marks;
  for (const Swatch& swatch : swatches) {
    const Outline square = corners_of({corner + scale * Pixel(0, 2), corner + scale * Pixel(16, 14)});
    // One with no colour is a heading.
    if (swatch.colour.a > 0)
      marks.insert(marks.end(), {Fill{square, swatch.colour}, Stroke{square, faded(palette.muted, 0.3F), scale, true}});
    marks.emplace_back(Label{corner + Pixel(swatch.colour.a > 0 ? 22 * scale : 0, 0), swatch.label, palette.text,
                             swatch.colour.a > 0 ? TextStyle::Small : TextStyle::SmallBold, false});
    corner.y += std::round(kLegendLine * scale);
  }
  return marks;
}

Marks plot_marks(const Plot& plot, const PlotFrame& frame, const Palette& palette, const MeasureText& measure) {
  const Rect& area = frame.area;
  const float s = frame.scale, line = std::round(kLegendLine * s);
  Marks marks;
  if (plot.map)
    marks.emplace_back(Image{plot.map, {{area.min.x, area.max.y}, area.max, area.min, {area.max.x, area.min.y}}});
  draw_axes(frame, sinks_below_range(plot), palette, measure, marks);
  Pixel key = plot.square ? Pixel(area.max.x + 16 * s, area.min.y - 2 * s)
                          : Pixel(frame.whole.min.x + measure(plot.y.title(), TextStyle::Small).x + 18 * s,
                                  area.min.y - 23 * s);
  if (frame.has_legend_below) key = {frame.whole.min.x, area.max.y + 39 * s};
  // Under a map, the entries follow each other as words do. Returns whether there is room for one of this width.
  const auto make_room = [&](float width) {
    if (frame.has_legend_below && key.x + width > frame.whole.max.x) key = {frame.whole.min.x, key.y + line};
    return key.y + line <= frame.whole.max.y + s && (plot.square || key.x + width <= frame.whole.max.x);
  };
  const auto pass = [&](float width) {
    key += plot.square && !frame.has_legend_below ? Pixel(0, line) : Pixel(width + 12 * s, 0);
  };
  for (const Swatch& swatch : plot.swatches) {
    const float width = swatch.colour.a > 0 ? 22 * s + measure(swatch.label, TextStyle::Small).x
                                            : measure(swatch.label, TextStyle::SmallBold).x;
    if (!plot.has_legend || !make_room(width)) continue;
    add_marks(marks, legend_marks({swatch}, key, s, palette), {0, 0});
    pass(width);
  }
  // With no room for a sample beside each name, the names take the colours.
  float legend_end = key.x - 12 * s;
  for (const Series& series : plot.series)
    legend_end += series.in_legend ? 34 * s + measure(series.name, TextStyle::Small).x : 0;
  const bool is_crowded = !plot.square && legend_end > frame.whole.max.x;
  for (const Series& series : plot.series) {
    for (const std::vector<Vec2>& piece : series.pieces) {
      Outline points;
      for (const Vec2& value : piece) points.push_back(frame.place(value));
      draw_series(series, points, area, s, palette, marks);
    }
    const float width = (is_crowded ? 0 : 22 * s) + measure(series.name, TextStyle::Small).x;
    if (!series.in_legend || !plot.has_legend || !make_room(width)) continue;
    if (is_crowded) {
      marks.emplace_back(Label{key, series.name, series.colour, TextStyle::Small, false});
      key.x += width + 4 * s;
      continue;
    }
    const bool is_line = series.style == Series::Style::Line || series.style == Series::Style::Dashed;
    const Pixel middle = key + s * Pixel(8, 8);
    const Outline sample = is_line ? Outline{middle - Pixel(8 * s, 0), middle + Pixel(8 * s, 0)}
                           : series.style == Series::Style::Region ? corners_of({middle - 6 * s, middle + 6 * s})
                                                                   : Outline{middle};
    draw_series(series, sample, frame.whole, s, palette, marks);
    marks.emplace_back(Label{key + Pixel(22 * s, 0), series.name, palette.text, TextStyle::Small, false});
    pass(width);
  }
  return marks;
}

std::string csv_heading(const PlotAxis& axis) {
  return csv_text(axis.unit == kDegree ? axis.label + " (deg)" : axis.title());
}

std::string csv_value(const PlotAxis& axis, double value) {
  return fmt::format("{:.9g}", value / axis.unit.in_si + 0.0);
}

std::string plot_csv(const Plot& plot) {
  if (plot.cells) return plot.cells();
  std::string text = fmt::format("series,piece,{},{}\n", csv_heading(plot.x), csv_heading(plot.y));
  for (const Series& series : plot.series) {
    for (int piece = 0; piece < count(series.pieces); ++piece) {
      for (const Vec2& p : series.pieces[piece])
        text += fmt::format("{},{},{},{}\n", csv_text(series.name), piece + 1, csv_value(plot.x, p.x()),
                            csv_value(plot.y, p.y()));
    }
  }
  return text;
}

}  // namespace iklab
