#include "app/robot/housing/stations.h"

#include <algorithm>

#include "core/ik/serial/bends.h"
#include "core/kinematics/forward.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// Axes whose angle has a smaller sine are built as if they were parallel.
constexpr double kAboutParallel = 0.3;

class ArmPlanner {
  using Kind = Station::Kind;
  using Style = ArmPlan::Style;

 public:
  ArmPlanner(const Chain& chain, bool has_jaws)
      : chain_(chain), home_(kinematics_at(chain, chain.zeros())), last_(home_.axes.size() - 1), has_jaws_(has_jaws) {}

  ArmPlan plan() {
    for (int i = 0; i <= last_; ++i) add_station(i);
    choose_style();
    choose_radii();
    for (int i = 0; i <= last_; ++i) at(i).kind = kind_of(i);
    mark_lopsided();
    for (int i = 0; i < last_; ++i) {
      if (at(i).kind == Kind::Roll) place_collar(i);
    }
    place_hand();
    for (int i = 1; i < last_; ++i) {
      if (at(i).kind == Kind::Boom && skew(at(i - 1).axis, at(i).axis) < kAboutParallel) lift_sleeve(i);
    }
    for (int first = 0, end = 0; first < last_; first = end + 1) {
      for (end = first; are_parallel(end, end + 1);) ++end;
      if (end > first) stagger(first, end);
    }
    // An arm whose first axis is level is held from the side, clear of its column.
    Station& first = at(0);
    if (first.kind == Kind::Hinge && !is_upright(0))
      first.entry = first.exit + 3.2 * first.radius * first.axis.direction;
    plan_.mount = first.entry;
    return plan_;
  }

 private:
  Station& at(int i) { return plan_.stations[i]; }
  [[nodiscard]] bool is_revolute(int i) const { return i >= 0 && i <= last_ && !home_.axes[i].is_prismatic; }
  [[nodiscard]] bool is_upright(int i) const { return std::abs(home_.axes[i].direction.z()) > 0.7; }
  [[nodiscard]] bool are_parallel(int i, int j) const {
    return is_revolute(i) && is_revolute(j) && skew(home_.axes[i], home_.axes[j]) < kAboutParallel;
  }
  [[nodiscard]] Vec3 next_entry(int i) { return i < last_ ? at(i + 1).entry : home_.tool.p; }
  [[nodiscard]] double neck(int i) { return (at(i).exit - at(i).entry).norm(); }

  /// A revolute joint starts out entered and left at the feet of its common normals with its neighbours.
  void add_station(int i) {
    const Axis& axis = home_.axes[i];
    const auto foot_toward = [&](int other, const Vec3& otherwise) {
      if (!is_revolute(other) || are_parallel(i, other)) return otherwise;
      const Vec3 foot = foot_of_common_normal(axis, home_.axes[other]);
      return (foot - axis.point).norm() < chain_.size ? foot : otherwise;
    };
    Station station{.axis = axis, .entry = axis.point, .exit = axis.point};
    if (!axis.is_prismatic) {
      station.exit = foot_toward(i + 1, axis.nearest_to(i < last_ ? home_.axes[i + 1].point : home_.tool.p));
      station.entry = foot_toward(i - 1, axis.point);
    } else if (usual_range(chain_, chain_.joints[i].variable).middle() * chain_.joints[i].multiplier < 0) {
      station.axis.direction *= -1;
    }
    plan_.stations.push_back(station);
  }

  void choose_style() {
    const bool is_all_revolute = std::ranges::none_of(home_.axes, &Axis::is_prismatic);
    if (!is_all_revolute || chain_.plane) return;
    if (chain_.dof() >= 7) {
      plan_.style = Style::Round;
    } else if (chain_.dof() == 6 && last_ == 5 && !common_point({home_.axes.begin() + 3, 3}, chain_.size)) {
      plan_.style = Style::Tubes;
    } else if (chain_.dof() <= 5 && is_upright(0) && are_parallel(1, 2) && !is_upright(1)) {
      plan_.style = Style::Plates;
    }
  }

  /// A joint is as stout as what it carries is long.
  void choose_radii() {
    std::vector<double> beyond(last_ + 2, 0);
    for (int i = last_; i >= 0; --i) {
      const Interval range = usual_range(chain_, chain_.joints[i].variable);
      const double travel = is_revolute(i) ? 0 : 0.45 * std::max(std::abs(range.min), std::abs(range.max));
      beyond[i] = beyond[i + 1] + travel + (next_entry(i) - at(i).exit).norm() + (i > 0 ? neck(i) : 0);
    }
    plan_.reach = std::max(beyond[0], 0.3 * chain_.size);
    const double stoutness =
        std::min(1.0, 8.0 / (last_ + 1)) * (chain_.plane || (chain_.dof() < 4 && plan_.style == Style::Slabs)
                                                ? 0.6
                                                : std::array{0.92, 0.76, 0.84, 0.9}[static_cast<int>(plan_.style)]);
    for (int i = 0; i <= last_; ++i) at(i).radius = stoutness * (0.034 * plan_.reach + 0.038 * beyond[i]);
  }

  Kind kind_of(int i) {
    const Station& own = at(i);
    if (!is_revolute(i)) {
      const bool carries_arm_on_column = i < last_ && i > 0 && skew(at(i - 1).axis, own.axis) < kAboutParallel &&
                                         at(i - 1).axis.radius_to(own.entry).norm() < own.radius;
      return is_revolute(i - 1) && !carries_arm_on_column ? Kind::Boom : Kind::Track;
    }
    if (are_parallel(i - 1, i) || are_parallel(i, i + 1)) return Kind::Hinge;
    const double after = (next_entry(i) - own.exit).norm();
    if (i == 0) return is_upright(0) && last_ > 0 ? Kind::Roll : Kind::Hinge;
    if (!is_revolute(i - 1))
      return skew(at(i - 1).axis, own.axis) < kAboutParallel && after < own.radius ? Kind::Roll : Kind::Hinge;
    // A link can run along an axis only if the common normals at both ends are short beside it.
    const bool follows_plain_hinge =
        at(i - 1).kind == Kind::Hinge && (neck(i - 1) < own.radius || are_parallel(i - 2, i - 1));
    const double aside = std::max(after, (own.entry - at(i - 1).exit).norm());
    const bool runs_along = aside < 0.45 * neck(i) + 0.3 * own.radius && (i == last_ || neck(i) > 0.18 * plan_.reach);
    return follows_plain_hinge && runs_along ? Kind::Roll : Kind::Hinge;
  }

  void mark_lopsided() {
    int wrist = -1;
    for (int i = 1; i < last_; ++i) {
      at(i).is_lopsided = at(i).kind == Kind::Hinge && at(i - 1).kind == Kind::Roll && !are_parallel(i, i + 1) &&
                          neck(i) < at(i).radius;
      if (at(i).is_lopsided && i > 1) wrist = i;
    }
    if (wrist >= 0 && plan_.style != Style::Round) at(wrist).is_forked = true;
  }

  void place_collar(int i) {
    Station& own = at(i);
    const double length = neck(i);
    const Vec3 outward = i == 0 ? Vec3(std::copysign(1.0, own.axis.direction.z()) * own.axis.direction)
                         : length > 0.5 * own.radius ? Vec3((own.exit - own.entry) / length)
                                                     : at(i - 1).axis.direction;
    double back = i == 0 ? 1.25 * own.radius : 3 * at(i + 1).radius;
    if (plan_.style == Style::Round) back = std::max(0.5 * length, i == 0 ? 2.2 * own.radius : 0);
    if (i > 0 && is_revolute(i - 1)) back = std::min(back, 0.6 * length);
    if (i == 0 && own.exit.z() > 0) back = std::min(back, 0.7 * own.exit.z());
    own.entry = own.exit -= back * outward;
  }

  /// The gripper is drawn as far back from the tool point as the last joint leaves room for.
  void place_hand() {
    Station& own = at(last_);
    // A tool on the axis of a SCARA's last joint points the way that the quill goes.
    const bool is_on_quill = own.kind == Kind::Roll && !is_revolute(last_ - 1);
    const Vec3 ahead = plan_.ahead = is_on_quill ? at(last_ - 1).axis.direction : Vec3(home_.tool.R * chain_.last_link);
    const double longest = has_jaws_ ? 2.2 * own.radius : 0;
    const bool ends_a_slide = !is_revolute(last_) || is_on_quill;
    const double room =
        std::max(0.0, ahead.dot(home_.tool.p - own.entry)) - (own.kind == Kind::Roll ? 1.6 : 1.1) * own.radius;
    plan_.hand = home_.tool.p - (ends_a_slide || !has_jaws_ ? longest : std::min(room, longest)) * ahead;
    if (own.kind == Kind::Roll) {
      own.entry = own.exit = own.axis.nearest_to(plan_.hand - 0.35 * own.radius * ahead);
    } else if (own.kind == Kind::Hinge) {
      own.exit = own.axis.nearest_to(plan_.hand);
    }
  }

  /// A SCARA's arm passes above its hand, even with the quill drawn in.
  void lift_sleeve(int i) {
    Station& own = at(i);
    const Interval range = usual_range(chain_, chain_.joints[i].variable);
    const double least_out = std::max({0.0, range.min, -range.max});
    const double hand_out = own.axis.direction.dot(at(i + 1).entry - own.entry) + least_out;
    own.entry = own.exit -= std::max(0.0, 2.2 * own.radius - hand_out) * own.axis.direction;
    at(i - 1).exit = at(i - 1).axis.nearest_to(own.entry);
  }

  /// Links between parallel axes lie side by side, so that they can fold past each other. The last is where the rest of
  /// the arm needs it, and the first stands clear of whatever carries it.
  void stagger(int first, int last) {
    const Vec3 start = at(first).entry;
    const double offset = at(first).axis.direction.dot(at(last).exit - start), width = std::abs(offset),
                 radius = at(first).radius;
    const Vec3 outward =
        at(first).axis.direction * (width > 0.3 * radius
                                        ? std::copysign(1.0, offset)
                                        : sense_along(at(first).axis.direction, {Vec3::UnitZ(), -Vec3::UnitY()}));
    const double gap =
        plan_.style == Style::Tubes || plan_.style == Style::Round ? 2.1 * radius : 2 * kSlabThickness * radius;
    const double clear = std::max(gap, first > 0 ? at(first - 1).radius + kSlabThickness * radius : 0);
    for (int i = first; i < last; ++i) {
      double out = (i - first) % 2 == 1 ? 0 : std::max(clear, (last - first) % 2 == 1 ? width + gap : 0);
      if (plan_.style == Style::Plates) out = width;
      if (first == 0 && width > gap * last) out = width - gap * (last - i);  // stacked on the column
      at(i).exit = at(i).axis.nearest_to(start + out * outward);
      at(i + 1).entry = at(i + 1).axis.nearest_to(at(i).exit);
    }
    if (first == 0 && width > gap * last) at(0).entry = at(0).exit;
  }

  const Chain& chain_;
  ChainKinematics home_;
  int last_;
  bool has_jaws_;
  ArmPlan plan_;
};

}  // namespace

ArmPlan plan_arm(const Chain& chain, bool has_jaws) { return ArmPlanner(chain, has_jaws).plan(); }

}  // namespace iklab
