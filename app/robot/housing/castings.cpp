#include "app/robot/housing/castings.h"

#include "app/draw/primitives.h"

namespace iklab {
namespace {

class Foundry {
  using Kind = Station::Kind;
  using Style = ArmPlan::Style;

 public:
  Foundry(const ArmPlan& plan, bool has_jaws) : plan_(plan), last_(count(plan.stations) - 1), has_jaws_(has_jaws) {}

  std::vector<Casting> cast() {
    for (link_ = 0; link_ <= last_; ++link_) {
      const Station& own = plan_.stations[link_];
      switch (own.kind) {
        case Kind::Roll: collar(own); break;
        case Kind::Hinge: own.is_forked ? knuckle(own) : plan_.style == Style::Plates ? servo(own) : hinge(own); break;
        default: slider(own);
      }
      beam(own);
    }
    return std::move(castings_);
  }

 private:
  void add(const Prism& prism, const Pose& pose, Finish finish, int link) {
    castings_.push_back({link, finish, solid_of(prism)});
    castings_.back().solid.pose = pose;
  }

  /// `bevel` is a share of the radius.
  void drum(const Vec3& from, const Vec3& to, double radius, Finish finish, double bevel = 0.2, double end_radius = 0) {
    const double length = (to - from).norm();
    if (!(length > 1e-3 * radius)) return;
    add({{{Vec2::Zero(), radius}}, length / 2, bevel * radius, end_radius > 0 ? end_radius / radius : 1},
        {frame_with_z((to - from) / length), (from + to) / 2}, finish, link_);
  }

  /// Round at both ends, and flat to `normal`.
  void slab(const Vec3& from, const Vec3& to, const Vec3& normal, const Vec2& radii, double half_thickness,
            Finish finish) {
    const double length = (to - from).norm();
    const Vec3 x = (to - from) / length, z = across(x, normal).normalized();
    const double smaller = std::max(radii.minCoeff(), radii.maxCoeff() - 0.8 * length);
    add({{{Vec2::Zero(), std::max(radii[0], smaller)}, {{length, 0}, std::max(radii[1], smaller)}},
         half_thickness,
         0.55 * half_thickness},
        {(Mat3() << x, z.cross(x), z).finished(), from}, finish, link_);
  }

  void block(const Pose& pose, const Vec3& half, Finish finish, int link) {
    const double corner = 0.25 * half.minCoeff(), x = half.x() - corner, y = half.y() - corner;
    add({{{{x, y}, corner}, {{-x, y}, corner}, {{-x, -y}, corner}, {{x, -y}, corner}}, half.z(), corner}, pose, finish,
        link);
  }

  [[nodiscard]] double tube_radius(const Station& station) const {
    return station.radius * (station.kind == Kind::Roll && &station == plan_.stations.data() ? 1
                             : plan_.style == Style::Round                                   ? 0.88
                                                                                             : 0.74);
  }

  void collar(const Station& own) {
    const double radius = tube_radius(own) * (link_ == 0 && plan_.style == Style::Plates ? 1.5 : 1);
    const Vec3 step = own.radius * own.axis.direction;
    const bool is_ring = plan_.style == Style::Round;
    drum(own.exit - (is_ring ? 0.14 : 0.24) * step, own.exit + (is_ring ? 0.14 : 0.24) * step,
         (is_ring ? 1.04 : 1.1) * radius, Finish::Trim, 0.1);
  }

  /// It reaches from the link before it to its own, with a cap on each end.
  void hinge(const Station& own) {
    const double r = own.radius, neck = (own.exit - own.entry).norm();
    const Vec3 way = neck > 0.05 * r ? Vec3((own.exit - own.entry) / neck) : own.axis.direction;
    const double overhang = r * (plan_.style == Style::Slabs ? kSlabThickness + 0.04 : 1.1);
    // A neck that leads straight into the next housing ends inside that.
    const Vec3 onward = (link_ < last_ ? plan_.stations[link_ + 1].entry : plan_.hand) - own.exit;
    const bool ends_inside = neck > r && onward.norm() < 0.5 * r;
    const bool stands_on_column = link_ == 0 && std::abs(way.z()) > 0.7;
    const Vec3 back = own.entry - (plan_.style == Style::Slabs && neck > 2 * r ? 1.15 * r : overhang) * way;
    const Vec3 front = own.exit + (ends_inside ? 0 : overhang) * way;
    const double bevel = plan_.style == Style::Round ? 0.6 : 0.25;
    if (plan_.style == Style::Tubes && neck > 1.5 * r) {
      const Vec3 seam = own.entry + (ends_inside ? std::min(1.15 * r, neck - 0.1 * r) : neck / 2) * way;
      drum(back, seam, r, Finish::Shell, bevel);
      drum(seam - 0.12 * r * way, seam + 0.1 * r * way, 0.96 * r, Finish::Trim, 0.05);
      drum(seam, front, ends_inside ? 0.85 * r : r, Finish::Shell, bevel);
    } else {
      drum(back, front, r, Finish::Shell, bevel);
    }
    const double cap = r * (plan_.style == Style::Tubes ? 0.84 : 0.66);
    if (!ends_inside)
      drum(front - 0.3 * r * way, front + (own.is_lopsided ? 0.6 : 0.12) * r * way, cap, Finish::Accent);
    if (!stands_on_column)
      drum(back + 0.3 * r * way, back - (own.is_lopsided ? 0.03 : 0.12) * r * way, cap,
           own.is_lopsided ? Finish::Trim : Finish::Accent);
  }

  void servo(const Station& own) {
    const double r = own.radius;
    const Vec3& way = own.axis.direction;
    const Vec3 toward = across(way, plan_.stations[std::max(link_ - 1, 0)].exit - own.exit);
    const Vec3 x = toward.norm() > 0.1 * r ? toward.normalized() : way.unitOrthogonal();
    block({(Mat3() << x, way.cross(x), way).finished(), own.exit + 0.45 * r * x}, r * Vec3(1.05, 0.58, 0.72),
          Finish::Trim, link_ - 1);
    drum(own.entry, own.exit, 0.5 * r, Finish::Trim);
    const double half = std::max(plate_gap(link_), link_ > 1 ? plate_gap(link_ - 1) : 0) + 0.26 * r;
    drum(own.exit - half * way, own.exit + half * way, 0.5 * r, Finish::Accent);
  }

  /// Pairs of plates are wide and narrow by turns, so that each fits inside the one before.
  [[nodiscard]] double plate_gap(int link) const {
    return std::max(plan_.stations[link].radius, plan_.stations[std::max(link - 1, 0)].radius) *
           (link % 2 == 1 ? 1.12 : 0.82);
  }

  /// What turns between the prongs of a fork.
  void knuckle(const Station& own) {
    const Vec3 step = own.radius * own.axis.direction;
    drum(own.exit - 0.56 * step, own.exit + 0.56 * step, 0.85 * own.radius, Finish::Shell);
  }

  /// Two prongs, and the motor on only one of them: which side that is on tells a flipped wrist from the other.
  void fork(const Station& own, const Station& wrist) {
    const double r = wrist.radius;
    const Vec3 step = r * wrist.axis.direction, root = own.exit + 0.9 * r * (wrist.entry - own.exit).normalized();
    drum(own.exit, root, tube_radius(own), Finish::Shell);
    drum(root - 0.8 * step, root + 0.8 * step, 0.6 * r, Finish::Shell);
    for (const double side : {-0.82, 0.82})
      slab(root + side * step, wrist.entry + side * step, step, {0.72 * r, 0.98 * r}, 0.22 * r, Finish::Shell);
    drum(wrist.entry + step, wrist.entry + 3 * step, 0.86 * r, Finish::Accent);
    drum(wrist.entry + 2.9 * step, wrist.entry + 3.4 * step, 0.6 * r, Finish::Trim);
  }

  /// A boom's sleeve is on the link before it, and a track's block on its own.
  void slider(const Station& own) {
    const Pose pose{frame_with_z(own.axis.direction), own.entry};
    const int link = own.kind == Kind::Boom ? link_ - 1 : link_;
    block(pose, own.radius * Vec3(1.05, 1.05, 1.7), Finish::Shell, link);
    block(pose, own.radius * Vec3(1.12, 1.12, 0.4), Finish::Accent, link);
  }

  /// From a joint to the next, or to the hand.
  void beam(const Station& own) {
    const Station* next = link_ < last_ ? &plan_.stations[link_ + 1] : nullptr;
    const Vec3 to = next != nullptr ? next->entry : plan_.hand;
    const Vec3 from = own.kind == Kind::Boom ? own.axis.nearest_to(to) : own.exit;
    const double length = (to - from).norm(), r = own.radius,
                 r_next = next != nullptr ? next->radius
                          : has_jaws_     ? 0.8 * r
                                          : 0.3 * r;
    if (length < 0.05 * r) return;
    if (next != nullptr && next->is_forked) return fork(own, *next);
    const Vec3& normal = own.axis.direction;
    const bool is_flat =
        own.kind == Kind::Hinge && !own.is_forked && std::abs(normal.dot(to - from)) < 0.5 * length && length > 1.5 * r;
    const bool ends_at_hinge = next != nullptr && next->kind != Kind::Roll;
    // A round end would reach over a collar or a gripper, so it stops short, and a stub of tube goes the rest of the
    // way.
    const Vec3 short_of = ends_at_hinge ? to : Vec3(to - std::min(r_next, 0.3 * length) * (to - from) / length);
    if (is_flat && plan_.style == Style::Slabs) {
      slab(from, short_of, normal, {1.4 * r, (ends_at_hinge ? 1.18 : 0.95) * r_next}, kSlabThickness * r,
           Finish::Shell);
      drum(short_of, to, 0.74 * r_next, Finish::Shell);
    } else if (is_flat && plan_.style == Style::Plates) {
      const Vec3 aside = plate_gap(link_) * normal, middle = (from + short_of) / 2;
      for (const double side : {-1.0, 1.0})
        slab(from + side * aside, short_of + side * aside, normal, {0.8 * r, 0.8 * r_next}, 0.11 * r, Finish::Shell);
      for (const Vec3& at : {middle, short_of}) drum(at - aside, at + aside, 0.34 * r_next, Finish::Trim);
      drum(short_of, to, 0.55 * r_next, Finish::Shell);
    } else {
      const double end_radius = next == nullptr                        ? 0.74 * r_next
                                : link_ == 0 && own.kind == Kind::Roll ? 0.97 * r_next
                                                                       : tube_radius(*next);
      // A tube leaves a collar along its axis, and only then bends toward where it is going.
      const auto bend_near = [&](const Station* station, const Vec3& end, const Vec3& other, double radius) -> Vec3 {
        if (station == nullptr || station->kind != Kind::Roll ||
            across(station->axis.direction, other - end).norm() < 0.1 * length)
          return end;
        Vec3 bend = end + 0.4 * (station->axis.nearest_to(other) - end);
        drum(end, bend, radius, Finish::Shell, 0.05);
        ball(bend, radius);
        return bend;
      };
      const Vec3 start = bend_near(&own, from, to, tube_radius(own));
      drum(start, bend_near(next, to, from, end_radius), tube_radius(own), Finish::Shell, 0.05, end_radius);
    }
  }

  void ball(const Vec3& centre, double radius) {
    add({{{Vec2::Zero(), radius}}, radius, radius}, translation(centre), Finish::Shell, link_);
  }

  const ArmPlan& plan_;
  int last_;
  bool has_jaws_;
  int link_ = 0;  ///< the one that is being cast
  std::vector<Casting> castings_;
};

}  // namespace

std::vector<Casting> castings_of(const ArmPlan& plan, bool has_jaws) { return Foundry(plan, has_jaws).cast(); }

}  // namespace iklab
