// Handles that change the arm itself. Its joints keep their values meanwhile, so that what is dragged stays under
// the pointer; the target follows the tool.

#include "app/frame/handle.h"
#include "app/robot/handles/handles.h"
#include "app/robot/picture/annotations.h"
#include "core/ik/serial/wording.h"
#include "core/model/reshape.h"

namespace iklab {
namespace {

/// Makes handles from the chain's frames at zero, and where its links have taken them now.
class ShapeHandles {
 public:
  ShapeHandles(const FrameContext& context, Handles& handles)
      : context_(context),
        handles_(handles),
        layout_(layout_of(context.scene.arm())),
        poses_(context.derived.ik->link_poses(context.scene.q)) {}

  void add_all() {
    const int n = count(layout_.joints);
    for (int i = 0; i + 1 < n; ++i) link_end(i);
    // A hand that pitches stays in its own plane, if that can be seen, so that the arm keeps its closed form.
    const Axis& last = context_.arm.bones.back().axis;
    const bool pitches = !last.is_prismatic &&
                         last.radius_to(context_.arm.tool.p).norm() > 1e-6 * context_.chain.size &&
                         std::abs(last.direction.dot(context_.facing())) > 0.3;
    point(n, "Tool point", "Drag to move the tool point on its link", context_.arm.tool.p,
          pitches ? last.direction : context_.facing(), R_zero_now(n - 1));
    link_end(n - 1);
    point(0, "Base", "Drag to move the whole arm", context_.arm.bones[0].axis.point, context_.facing(),
          Mat3::Identity());
    for (int i = 0; i < n && !context_.flat(); ++i) axis_tip(i);
    add_limits();
  }

  void add_limits() {
    for (int i = 0; i < context_.chain.dof(); ++i) limit_ends(i);
  }

  /// It slides over the floor, and has a second knob for its height.
  void add_base() {
    const Vec3 first = context_.arm.bones[0].axis.point, up = heading_frame(context_.chain).col(2);
    point(0, "Base", "Drag to move the whole arm", first, up, Mat3::Identity());
    if (context_.chain.plane) return;
    point(0, "Base height", "Drag to raise or lower the whole arm", first - context_.metres(34, first) * up, up,
          Mat3::Identity());
    handles_.back().freedom = Handle::Freedom::AlongLine;
    handles_.back().colour = context_.palette.axis(2);
    handles_.back().stem = context_.camera.project(first);
  }

 private:
  /// Takes a direction in the link after joint `index`, as it lies now, to how it lies with every joint at zero.
  [[nodiscard]] Mat3 R_zero_now(int index) const {
    if (index < 0) return Mat3::Identity();
    return layout_.frames[index].R * poses_[context_.scene.robot->joints[layout_.joints[index]].child].R.transpose();
  }

  void knob(std::string name, std::string hint, const Vec3& at, Handle::Freedom freedom, const Vec3& direction,
            Colour colour, std::function<Edit(const DragDelta&)> change) {
    handles_.push_back(
        {.name = std::move(name),
         .hint = std::move(hint),
         .freedom = freedom,
         .origin = at,
         .direction = direction,
         .shape = Handle::Shape::Knob,
         .outline = {context_.camera.project(at)},
         .reach = context_.px(11),
         .colour = colour,
         .edits = [change = std::move(change), q = context_.scene.q](const DragDelta& drag, const FrameContext&) {
           return std::vector<Edit>{change(drag), edit::SetJoints{q}};
         }});
  }

  /// A round length of about a pixel or two, so that a drag lands on numbers that a person would type.
  [[nodiscard]] double step() const {
    const double unit = context_.scene.units.length.in_si;
    return unit * std::pow(10, std::round(std::log10(context_.metres(1.5F, context_.camera.centre) / unit)));
  }

  void link_end(int index) {
    const Vec3 link = link_vector(layout_, context_.chain, index);
    if (link.norm() < 1e-9 * context_.chain.size) return;
    const Vec3 along = R_zero_now(index).transpose() * link.normalized();
    const std::string number = std::to_string(index + 1);
    // The last link's end is the tool point, which has a knob of its own.
    const Vec3 at =
        context_.arm.bones[index].link.back() -
        (index + 1 == count(layout_.joints) ? std::min(context_.metres(26, context_.arm.tool.p), link.norm() / 2) : 0) *
            along;
    knob("End of link " + number, "Drag to make link " + number + " longer or shorter", at, Handle::Freedom::AlongLine,
         along, context_.palette.warning, [index, along, length = link.norm(), step = step()](const DragDelta& drag) {
           return edit::SetLinkLength{index, step * std::max(1.0, std::round((length + drag.shift.dot(along)) / step))};
         });
  }

  void point(int frame, std::string name, std::string hint, const Vec3& at, const Vec3& normal,
             const Mat3& R_zero_now) {
    knob(std::move(name), std::move(hint), at, Handle::Freedom::InPlane, normal, context_.palette.text,
         [layout = layout_, frame, R_zero_now, step = step()](const DragDelta& drag) {
           Layout moved = layout;
           moved.move_from(frame, translation(step * (R_zero_now * drag.shift / step).array().round()));
           return edit::PlaceFrames{moved.frames};
         });
  }

  void axis_tip(int index) {
    const Axis& axis = context_.arm.bones[index].axis;
    const Vec3 reach = context_.metres(58, axis.point) * axis.direction;
    const std::string number = std::to_string(index + 1);
    knob("Axis " + number, "Drag to tilt the axis of joint " + number + "; it snaps to x, y and z", axis.point + reach,
         Handle::Freedom::InPlane, context_.facing(), context_.palette.velocity,
         [layout = layout_, index, reach, R = R_zero_now(index - 1)](const DragDelta& drag) {
           Vec3 direction = (R * (reach + drag.shift)).normalized();
           if (direction.cwiseAbs().maxCoeff() > 0.997) direction = direction.array().round();
           std::vector<Pose> frames = layout.frames;
           frames[index].R = rotation_between(layout.axes[index].direction, direction) * frames[index].R;
           return edit::PlaceFrames{frames};
         });
    handles_.back().stem = context_.camera.project(axis.point);
    handles_.back().joint = index;
  }

  void limit_ends(int variable) {
    const std::optional<Interval> limits = own_limits(context_.scene, context_.chain, variable);
    const int index = context_.chain.joint_of(variable);
    const Axis& axis = context_.arm.bones[index].axis;
    if (!limits || (!axis.is_prismatic && limits->width() >= kTurn)) return;
    for (const bool upper : {false, true}) {
      const double value = upper ? limits->max : limits->min, round = axis.is_prismatic ? step() : to_radians(1);
      const Vec3 at =
          axis.point + (axis.is_prismatic
                            ? Vec3(value * axis.direction)
                            : Vec3(limit_arc_radius(context_, index) *
                                   (rotation_about(axis.direction, value) * context_.arm.angle_origin(index))));
      knob((upper ? "Upper limit " : "Lower limit ") + std::to_string(variable + 1),
           "Drag to move this limit of " + joint_symbol(context_.chain, variable), at,
           axis.is_prismatic ? Handle::Freedom::AlongLine : Handle::Freedom::AboutAxis, axis.direction,
           context_.palette.good, [=](const DragDelta& drag) {
             const double moved =
                 round *
                 std::round((value + (axis.is_prismatic ? drag.shift.dot(axis.direction) : drag.angle)) / round);
             return edit::SetLimits{variable, upper ? Interval{limits->min, std::max(moved, limits->min)}
                                                    : Interval{std::min(moved, limits->max), limits->max}};
           });
      handles_.back().origin = axis.point;
    }
  }

  const FrameContext& context_;
  Handles& handles_;
  Layout layout_;
  std::vector<Pose> poses_;
};

}  // namespace

void add_shape_handles(const FrameContext& context, Handles& handles) { ShapeHandles(context, handles).add_all(); }

void add_limit_handles(const FrameContext& context, Handles& handles) { ShapeHandles(context, handles).add_limits(); }
void add_base_handles(const FrameContext& context, Handles& handles) { ShapeHandles(context, handles).add_base(); }

Handle tool_point_picker(const FrameContext& context) {
  return {.name = "Pick the tool point",
          .hint = "Click the hand where the tool point is to be · drag to orbit · wheel to zoom",
          .outline = {context.camera.rect.centre()},
          .reach = glm::length(context.camera.rect.size()),
          .edits = [](const DragDelta& drag, const FrameContext& now) {
            const std::optional<Pose> point =
                now.collisions.shape
                    ? point_on_hand(*now.collisions.shape, now.q, drag.ray.origin, drag.ray.direction.normalized())
                    : std::nullopt;
            return point ? std::vector<Edit>{edit::SetToolPoint{*point}} : std::vector<Edit>();
          }};
}

void add_link_pickers(const FrameContext& context, Handles& handles) {
  constexpr int kMaxPickers = 500;
  const Robot& robot = *context.scene.robot;
  const bool as_tip = context.view.tool == Tool::PickTip;
  const std::vector<Pose> poses = context.derived.ik->link_poses(context.scene.q);
  std::vector<int> order = Tree(robot).joints_from_root;
  // Of links at one place, the outermost makes the best tip, and the innermost the best base.
  if (as_tip) std::reverse(order.begin(), order.end());
  order.resize(std::min(count(order), kMaxPickers));
  for (const int j : order) {
    const int link = as_tip ? robot.joints[j].child : robot.joints[j].parent;
    handles.push_back({.name = "Pick " + robot.links[link].name,
                       .hint = "Click to make \"" + robot.links[link].name + "\" the " + (as_tip ? "tip" : "base"),
                       .shape = Handle::Shape::Knob,
                       .outline = {context.camera.project(poses[link].p)},
                       .reach = context.px(16),
                       .colour = context.palette.accent,
                       .edits = [link, as_tip](const DragDelta&, const FrameContext& now) {
                         return std::vector<Edit>{choose_end(now.scene, link, as_tip)};
                       }});
  }
  // The body of a link, from its own frame to the next, can be clicked too.
  for (const int j : order) {
    const int link = robot.joints[j].parent;
    handles.push_back({.name = "Body of " + robot.links[link].name,
                       .hint = "Click to make \"" + robot.links[link].name + "\" the " + (as_tip ? "tip" : "base"),
                       .outline = context.project({poses[link].p, poses[robot.joints[j].child].p}),
                       .reach = context.px(40),
                       .edits = [link, as_tip](const DragDelta&, const FrameContext& now) {
                         return std::vector<Edit>{choose_end(now.scene, link, as_tip)};
                       }});
  }
}

}  // namespace iklab
