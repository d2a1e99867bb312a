#include "app/draw/draw_list.h"

#include <glm/common.hpp>

namespace iklab {

std::array<Vec3, 8> Solid::corners() const {
  std::array<Vec3, 8> all;
  for (int i = 0; i < 8; ++i)
    all[i] = pose * Vec3(bounds.corner(static_cast<Eigen::AlignedBox3d::CornerType>(i)).cwiseProduct(scale));
  return all;
}

std::vector<const DrawList*> DrawList::pictures() const {
  std::vector<const DrawList*> all = {this};
  for (const DrawList& tile : tiles) all.push_back(&tile);
  return all;
}

Rect DrawList::bounds_of_solids() const {
  const Rect& view = camera.rect;
  Rect box{view.max, view.min};
  for (const Solid& solid : solids) {
    const Rect own = camera.bounds_of(solid.corners());
    box = {glm::min(box.min, own.min - 2.0F), glm::max(box.max, own.max + 2.0F)};
  }
  const Pixel corner = glm::clamp(glm::floor(box.min), view.min, view.max);
  return {corner, glm::clamp(glm::ceil(box.max), corner, view.max)};
}

std::string elided(std::string text, float width, TextStyle style, const MeasureText& measure) {
  for (std::string kept = text.substr(0, 400); !kept.empty() && measure(text, style).x > width;) {
    while (kept.size() > 1 && (kept.back() & 0xC0) == 0x80) kept.pop_back();
    kept.pop_back();
    text = kept + "…";
  }
  return text;
}

float distance_to(const Outline& line, Pixel p) {
  float least = line.empty() ? INFINITY : glm::distance(line[0], p);
  for (size_t i = 1; i < line.size(); ++i) {
    const Pixel along = line[i] - line[i - 1];
    const float share =
        glm::clamp(glm::dot(p - line[i - 1], along) / std::max(glm::dot(along, along), 1e-6F), 0.0F, 1.0F);
    least = std::min(least, glm::distance(line[i - 1] + share * along, p));
  }
  return least;
}

Outline spots_on(const Outline& line) {
  Outline spots;
  for (const float share : {0.5F, 0.75F, 0.25F, 0.9F, 0.1F, 0.62F, 0.38F}) {
    const float at = share * static_cast<float>(line.size() - 1);
    const auto before = static_cast<size_t>(at);
    spots.push_back(
        glm::round(glm::mix(line[before], line[std::min(before + 1, line.size() - 1)], at - std::floor(at))));
  }
  return spots;
}

Outline capsule(Pixel a, Pixel b, float radius) {
  constexpr int kSteps = 10;
  const double heading = std::atan2(b.y - a.y, b.x - a.x);
  Outline points;
  for (const auto& [end, from] : {std::pair{b, heading - kPi / 2}, std::pair{a, heading + kPi / 2}}) {
    for (int i = 0; i <= kSteps; ++i)
      points.push_back(end + radius * Pixel(std::cos(from + kPi * i / kSteps), std::sin(from + kPi * i / kSteps)));
  }
  return points;
}

Outline rounded(const Rect& rect, float radius) {
  constexpr int kSteps = 5;
  const Outline centres = corners_of({rect.min + radius, rect.max - radius});
  Outline points;
  for (int corner = 0; corner < 4; ++corner) {
    for (int i = 0; i <= kSteps; ++i) {
      const double angle = kPi / 2 * (2 + corner + static_cast<double>(i) / kSteps);
      points.push_back(centres[corner] + radius * Pixel(std::cos(angle), std::sin(angle)));
    }
  }
  return points;
}

Outline arc(const Camera& camera, const Vec3& centre, const Vec3& axis, const Vec3& radius, double sweep) {
  const double pixels = radius.norm() / camera.metres_per_pixel(centre);
  const int steps = static_cast<int>(std::clamp(std::abs(sweep) * std::sqrt(pixels), 2.0, 400.0));
  const Vec3 sideways = axis.cross(radius);
  Outline points;
  for (int i = 0; i <= steps; ++i)
    points.push_back(
        camera.project(centre + std::cos(sweep * i / steps) * radius + std::sin(sweep * i / steps) * sideways));
  return points;
}

void add_arrow(Marks& marks, Pixel from, Pixel to, Colour colour, float width) {
  const float length = glm::distance(from, to), head = std::min(4.5F * width, length);
  if (length < 1) return;
  const Pixel along = (to - from) / length, aside = 0.45F * head * Pixel(-along.y, along.x), neck = to - head * along;
  marks.emplace_back(Stroke{{from, neck}, colour, width});
  marks.emplace_back(Fill{{to, neck + aside, neck - aside}, colour});
}

std::vector<std::array<Pixel, 2>> dashes(const Stroke& stroke, const Rect& visible) {
  std::vector<std::array<Pixel, 2>> pieces;
  const float period = 1.8F * stroke.dash, reach = glm::length(visible.size());
  float phase = 0;
  for (size_t i = 0; i + (stroke.closed ? 0 : 1) < stroke.points.size(); ++i) {
    const Pixel from = stroke.points[i], along = stroke.points[(i + 1) % stroke.points.size()] - from;
    const float length = glm::length(along);
    if (length < 1e-3F) continue;
    // Only the stretch near the view is cut up, however far the line runs.
    const float nearest = glm::dot(visible.centre() - from, along) / length;
    const int first = static_cast<int>(std::max(0.0F, nearest - reach) / period);
    for (int k = first; static_cast<float>(k) * period - phase < std::min(length, nearest + reach); ++k) {
      const float start = static_cast<float>(k) * period - phase, end = std::min(start + stroke.dash, length);
      if (end > 0) pieces.push_back({from + along * (std::max(start, 0.0F) / length), from + along * (end / length)});
    }
    phase = std::fmod(phase + length, period);
  }
  return pieces;
}

void add_marks(Marks& marks, Marks more, Pixel shift) {
  const auto move_all = [&](Outline& points) {
    for (Pixel& p : points) p += shift;
  };
  for (Mark& mark : more) {
    if (auto* stroke = std::get_if<Stroke>(&mark)) move_all(stroke->points);
    if (auto* fill = std::get_if<Fill>(&mark)) move_all(fill->points);
    if (auto* image = std::get_if<Image>(&mark)) move_all(image->lattice);
    if (auto* disc = std::get_if<Disc>(&mark)) disc->centre += shift;
    if (auto* label = std::get_if<Label>(&mark)) label->top_left += shift;
    marks.push_back(std::move(mark));
  }
}

}  // namespace iklab
