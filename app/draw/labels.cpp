#include "app/draw/labels.h"

#include <glm/common.hpp>

namespace iklab {

void LabelPlacer::avoid(const Outline& line) {
  for (size_t i = 1; i < line.size(); ++i) {
    const int steps = static_cast<int>(std::min(glm::distance(line[i - 1], line[i]) / (12 * scale_), 100.0F)) + 1;
    for (int k = 0; k <= steps; ++k)
      obstacles_.push_back(glm::mix(line[i - 1], line[i], static_cast<float>(k) / static_cast<float>(steps)));
  }
}

float LabelPlacer::crowding(const Rect& box) const {
  const Rect carded{box.min - Pixel(3 * scale_, scale_), box.max + Pixel(3 * scale_, scale_)};
  const Rect padded{box.min - 7 * scale_, box.max + 7 * scale_};
  if (box.max.x > view_.max.x || box.max.y > view_.max.y) return INFINITY;
  float cost = 0;
  for (const Rect& other : taken_) {
    if (carded.overlaps(other)) return INFINITY;
    cost += padded.overlaps(other) ? 1 : 0;
  }
  for (const Pixel obstacle : obstacles_) cost += padded.contains(obstacle) ? 1 : 0;
  return cost;
}

void LabelPlacer::add(Marks& marks, Pixel anchor, float clearance, Pixel toward, const std::string& text, Colour colour,
                      TextStyle style) {
  constexpr int kSides = 12, kRings = 9;
  constexpr float kRingStep = 20, kCostPerAttempt = 0.12F;
  last_.reset();
  if (!view_.contains(anchor)) return;
  const Pixel half = measure_(text, style) / 2.0F;
  const double preferred = std::atan2(toward.y, toward.x);
  float least = INFINITY;
  for (int attempt = 0; attempt < kSides * kRings && least > kCostPerAttempt * static_cast<float>(attempt); ++attempt) {
    // Swing further and further to either side, and then step outward.
    const int ring = attempt / kSides, swing = (attempt % kSides + 1) / 2 * (attempt % 2 == 0 ? 1 : -1);
    const Pixel side(std::cos(preferred + swing * kTurn / kSides), std::sin(preferred + swing * kTurn / kSides));
    const Pixel centre = anchor + side * (clearance + (4 + kRingStep * static_cast<float>(ring)) * scale_) +
                         half * glm::clamp(1.6F * side, -1.0F, 1.0F);
    const Pixel corner =
        glm::round(glm::max(glm::min(centre - half, view_.max - 2.0F * half - 4.0F), view_.min + 4.0F));
    const Rect box{corner, corner + 2.0F * half};
    const float cost =
        crowding(box) + glm::distance(corner, centre - half) / 20 + kCostPerAttempt * static_cast<float>(attempt);
    if (!(cost < least)) continue;
    least = cost;
    last_ = box;
  }
  if (!last_) return;
  taken_.push_back(*last_);
  const Pixel nearest = glm::clamp(anchor, last_->min - 2 * scale_, last_->max + 2 * scale_);
  if (const float gap = glm::distance(anchor, nearest); gap > clearance + 1.2F * kRingStep * scale_)
    marks.emplace_back(Stroke{
        {glm::mix(anchor, nearest, std::min(clearance, 6 * scale_) / gap), nearest}, faded(colour, 0.55F), scale_});
  marks.emplace_back(Label{last_->min, text, colour, style});
}

void LabelPlacer::back_with(Marks& marks, Colour card) const {
  if (!last_) return;
  const Rect& box = *last_;
  const Pixel left(box.min.x + 3 * scale_, box.centre().y), right(box.max.x - 3 * scale_, box.centre().y);
  marks.insert(marks.end() - 1, Fill{capsule(left, right, box.size().y / 2 + scale_), card});
}

}  // namespace iklab
