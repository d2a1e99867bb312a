#pragma once

#include <mutex>

#include "core/collision/link_solids.h"
#include "core/collision/stand_ins.h"

namespace iklab {

/// What a robot's shape is made from.
struct ShapeSpec {
  std::shared_ptr<const Robot> robot;
  int base = 0, tip = 0;
  double thickness = CollisionWorld().thickness;  ///< of the rods that stand in, in arm sizes
  Holding holding = Holding::Nothing;
  /// Every joint moves, and so does the base, in the world's frame. A configuration is then a whole body's.
  bool is_whole = false;
  std::vector<int> standing;  ///< the links that a whole body stands on, which are meant to meet a floor
  bool operator==(const ShapeSpec&) const = default;
};

/// The whole robot as solids that the chain's joints move. Joints off the chain rest, as they are drawn. A whole body
/// has no joints off its chain.
class RobotShape {
 public:
  /// Links that move as one. Body 0 is all that stands still with the base.
  struct Body {
    int parent = -1;
    Axis axis{Vec3::UnitZ(), Vec3::Zero(), false};  ///< that it moves on, in the base frame at q = 0
    int variable = 0;
    double multiplier = 0;
    int joint = -1;       ///< the last of the chain's moving joints that carries it
    bool stands = false;  ///< a whole body stands on it
  };
  enum class Role {
    Own,     ///< one of the robot's own shapes
    Limb,    ///< a rod that stands in for part of the chain, or for its jaws
    Branch,  ///< a rod that stands in for a link off the chain
  };
  struct Part {
    CollisionSolid solid;  ///< in the base frame at q = 0
    int link;
    int body;
    int start_body;  ///< where its core starts. It is another only for a rod that a prismatic joint extends.
    Role role = Role::Own;
    Interval along;  ///< for a rod: from where to where along the arm it lies

    [[nodiscard]] bool stands_in() const { return role != Role::Own; }
  };
  using PartPair = std::array<int, 2>;

  RobotShape(ShapeSpec spec, RobotSolids solids);

  [[nodiscard]] const ShapeSpec& spec() const { return spec_; }
  [[nodiscard]] const RobotSolids& solids() const { return solids_; }
  [[nodiscard]] const Robot& robot() const { return *spec_.robot; }
  [[nodiscard]] const Chain& chain() const { return chain_; }
  [[nodiscard]] const std::vector<LinkSolids>& links() const { return solids_.links; }
  [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] double rod_radius() const { return spec_.thickness * chain_.size / 2; }
  /// Whether the last joint carries the part.
  [[nodiscard]] bool is_in_hand(const Part& part) const { return bodies_[part.body].joint + 1 == count(chain_.joints); }
  [[nodiscard]] bool is_fixed_to_tool(const Part& part) const { return part.start_body == tool_body_; }

  /// The points on which the robot may be standing: under its first joint, at the heights where a base often ends.
  [[nodiscard]] const std::array<Vec3, 3>& feet() const { return feet_; }
  /// How deep the tool point is in the parts that move with it. It is negative between open fingers.
  [[nodiscard]] double tool_depth() const { return tool_depth_; }

  struct Placement {
    std::vector<Pose> motions;  ///< of each body, from where it is at q = 0
    std::vector<PlacedSolid> parts;
    Vec3 tool;
  };
  [[nodiscard]] Placement placed_at(const JointVector& q) const;
  /// For each variable, how fast a point of `body` that is now at `p` moves along `direction`.
  [[nodiscard]] JointVector rates_along(const Placement& placement, int body, const Vec3& p,
                                        const Vec3& direction) const;
  /// While the joints go steadily from `a` to `b`, a part comes no more than this nearer to another, or with −1, to
  /// anything that stands still.
  [[nodiscard]] double travel_bound(int part, int other_part, const JointVector& a, const JointVector& b) const;

  /// The parts that can hit each other, the one further from the base first. That leaves out neighbours, and links
  /// that touch in every configuration.
  [[nodiscard]] const std::vector<PartPair>& self_pairs() const;

 private:
  /// Returns each link's body.
  std::vector<int> find_bodies(const Robot& moved, int base, const std::vector<Pose>& link_poses);
  void add_stand_ins(const std::vector<int>& body_of, const std::vector<Pose>& link_poses);
  void add_bones(const std::vector<int>& body_of, const std::vector<Pose>& link_poses);
  void measure_parts();
  [[nodiscard]] std::vector<PartPair> find_self_pairs() const;

  ShapeSpec spec_;
  RobotSolids solids_;
  Chain chain_;
  Vec3 p_base_tool_;  ///< at q = 0
  int tool_body_ = 0;
  std::vector<Body> bodies_;
  std::vector<Part> parts_;
  std::array<Vec3, 3> feet_ = {Vec3::Zero(), Vec3::Zero(), Vec3::Zero()};
  double tool_depth_ = 0;
  mutable std::once_flag has_pairs_;
  mutable std::vector<PartPair> self_pairs_;
};

/// The shape that `spec` describes. The last few are kept, since a drag asks for the same one in every frame.
/// It is null if a mesh is not ready and `loading` does not wait.
[[nodiscard]] std::shared_ptr<const RobotShape> robot_shape(const ShapeSpec& spec, Loading loading = Loading::Wait);

}  // namespace iklab
