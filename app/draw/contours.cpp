#include "app/draw/contours.h"

#include <set>

namespace iklab {
namespace {

/// Douglas and Peucker's method. It adds the points between `first` and `last` that the line cannot do without.
void keep_corners(const Outline& line, size_t first, size_t last, Outline& kept) {
  constexpr float kTolerance = 0.8F;  // just enough to take the steps out of a slope
  const Outline chord = {line[first], line[last]};
  size_t furthest = first;
  float distance = kTolerance;
  for (size_t i = first + 1; i < last; ++i) {
    if (const float here = distance_to(chord, line[i]); here > distance) {
      distance = here;
      furthest = i;
    }
  }
  if (furthest == first) return;
  keep_corners(line, first, furthest, kept);
  kept.push_back(line[furthest]);
  keep_corners(line, furthest, last, kept);
}

/// Walks round the region with it on the right, from the left side of the sample `start`. Each left side that it
/// passes is given to `pass`.
template <class Inside, class Pass>
Outline walk_round(glm::ivec2 start, const Inside& is_inside, const Pass& pass) {
  const glm::ivec2 up(0, -1), first = start - up;
  Outline line;
  glm::ivec2 corner = first, way = up;
  do {
    line.push_back(Pixel(corner) + Pixel(way) / 2.0F);
    corner += way;
    if (way == up) pass(corner);
    const glm::ivec2 right(-way.y, way.x);
    if (!is_inside(corner + (way + right - 1) / 2)) {
      way = right;
    } else if (is_inside(corner + (way - right - 1) / 2)) {
      way = -right;
    }
  } while (corner != first || way != up);
  line.push_back(line[0]);
  Outline kept = {line[0]};
  keep_corners(line, 0, line.size() - 1, kept);
  return kept;
}

}  // namespace

std::map<InkGrid::Sample, std::vector<Outline>> contours_of(const InkGrid& grid) {
  using Sample = InkGrid::Sample;
  const auto at = [&](glm::ivec2 p) {
    const bool is_on_grid = p.x >= 0 && p.y >= 0 && p.x < grid.width && p.y < grid.height;
    return is_on_grid ? grid.samples[p.y * grid.width + p.x] : Sample();
  };
  // Every outline has a left side somewhere, where a sample differs from the one before it.
  std::vector<glm::ivec2> changes;
  std::set<Sample> levels;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const Sample here = at({x, y});
      if (here.ink == 0 || here == at({x - 1, y})) continue;
      changes.emplace_back(x, y);
      levels.insert(here);
    }
  }
  std::map<Sample, std::vector<glm::ivec2>> starts;
  for (const glm::ivec2 p : changes) {
    const Sample here = at(p), before = at(p - glm::ivec2(1, 0));
    auto level = before.ink == here.ink ? levels.upper_bound(before) : levels.lower_bound({here.ink, 0});
    for (; level != levels.end() && *level <= here; ++level) starts[*level].push_back(p);
  }

  std::map<Sample, std::vector<Outline>> contours;
  std::vector<Sample> passed(grid.samples.size());
  for (const auto& entry : starts) {
    const Sample level = entry.first;
    const auto is_inside = [&](glm::ivec2 p) { return at(p).ink == level.ink && at(p).tone >= level.tone; };
    const auto pass = [&](glm::ivec2 p) { passed[p.y * grid.width + p.x] = level; };
    for (const glm::ivec2 start : entry.second) {
      if (passed[start.y * grid.width + start.x] == level) continue;
      if (Outline outline = walk_round(start, is_inside, pass); outline.size() > 2)
        contours[level].push_back(std::move(outline));
    }
  }
  return contours;
}

}  // namespace iklab
