// Which parts of a robot count when they touch each other.

#include "core/collision/robot_shape.h"
#include "core/model/limits.h"

namespace iklab {

std::vector<RobotShape::PartPair> RobotShape::find_self_pairs() const {
  // The legs of a closed chain are joined, and those of a planar one pass over each other.
  if (!robot().loops.empty()) return {};
  // A body with no parts, such as the cross of a universal joint, keeps nothing apart.
  std::vector<bool> has_parts(bodies_.size());
  for (const Part& part : parts_) has_parts[part.body] = true;
  const auto are_neighbours = [&](const Part& outer, const Part& inner) {
    int parent = bodies_[outer.body].parent;
    while (parent > 0 && !has_parts[parent]) parent = bodies_[parent].parent;
    // Rods that are this near along the arm meet at the joints between them, however many those are.
    const double apart = std::max(outer.along.min - inner.along.max, inner.along.min - outer.along.max);
    const bool are_rods_of_an_arm = outer.stands_in() && inner.stands_in() && !spec_.is_whole;
    return parent == inner.body || (are_rods_of_an_arm && apart <= 3.5 * rod_radius());
  };
  // A link's own shapes are kept or left out together. Each rod that stands in is judged alone.
  const auto group_of = [&](int part) { return parts_[part].stands_in() ? -1 - part : parts_[part].link; };
  std::map<std::array<int, 2>, std::vector<PartPair>> groups;
  for (int a = 0; a < count(parts_); ++a) {
    for (int b = 0; b < count(parts_) && parts_[a].body > 0; ++b) {
      if (parts_[a].body > parts_[b].body && !are_neighbours(parts_[a], parts_[b]))
        groups[{group_of(a), group_of(b)}].push_back({a, b});
    }
  }
  constexpr int kSamples = 100;
  Rng rng(1);
  std::vector<PartPair> pairs;
  for (int sample = 0; sample < kSamples && !groups.empty(); ++sample) {
    const Placement placement = placed_at(random_joints(chain_, rng, true));
    const auto touches = [&](const PartPair& pair) {
      Nearest nearest({.cutoff = 0, .wants_depth = false});
      placement.parts[pair[0]].approach_to(placement.parts[pair[1]], nearest);
      return nearest.best().distance < 0;
    };
    std::erase_if(groups, [&](const auto& group) {
      if (std::any_of(group.second.begin(), group.second.end(), touches)) return false;
      pairs.insert(pairs.end(), group.second.begin(), group.second.end());
      return true;
    });
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

const std::vector<RobotShape::PartPair>& RobotShape::self_pairs() const {
  std::call_once(has_pairs_, [&] { self_pairs_ = find_self_pairs(); });
  return self_pairs_;
}

}  // namespace iklab
