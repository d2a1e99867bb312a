#include <fmt/format.h>

#include "app/views/explore/explore.h"
#include "core/derivation/formula.h"
#include "core/derivation/frames.h"
#include "core/ik/serial/singularities.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

void draw_gimbal(const FrameContext& context, LabelPlacer& labels, Marks& marks) {
  const Pose& tool = context.arm.tool;
  const Vec3 rpy = to_rpy(tool.R);
  const bool locked = angle_to_gimbal_lock(tool.R) < to_radians(5);
  const std::array<Vec3, 3> axes = {tool.x(), rotation_about(Vec3::UnitZ(), rpy.z()).col(1), Vec3::UnitZ()};
  for (int i = 2; i >= 0; --i) {
    const std::string name = std::array{"roll", "pitch", "yaw"}[i];
    const bool lit = context.view.hover.term == name || (locked && i != 1);
    const double radius = context.metres(50 + 17 * static_cast<float>(i), tool.p);
    const Colour colour = context.palette.axis(i);
    marks.emplace_back(Stroke{arc(context.camera, tool.p, axes[i], radius * axes[i].unitOrthogonal(), kTurn),
                              faded(colour, lit ? 1 : 0.7F), context.px(lit ? 4 : 2.2F)});
    const Outline spindle = context.project({tool.p - 1.3 * radius * axes[i], tool.p + 1.3 * radius * axes[i]});
    marks.emplace_back(Stroke{spindle, colour, context.px(1.2F), false, context.px(4)});
    labels.add(marks, spindle[1], context.px(2), spindle[1] - spindle[0] + Pixel(0.01F, 0), name, colour,
               TextStyle::SmallBold);
  }
  draw_frame(context, tool, 38, 1, marks);
  if (locked)
    labels.add(marks, context.camera.project(tool.p), context.px(90), {1, 0}, "roll and yaw share an axis",
               context.palette.warning, TextStyle::Bold);
}

void orientation_panel(const FrameContext& context, Commands& commands) {
  const Palette& p = ui::palette();
  const Units& units = context.scene.units;
  const Pose tool = tool_pose(context.chain, context.scene.q);
  const Eigen::Vector4d quaternion = to_quaternion(tool.R);
  const Vec3 rpy = to_rpy(tool.R), turn = rotation_vector(tool.R);
  const auto three_ways = [&] {
    ui::caption("As a matrix: the columns are the tool's axes.");
    light(commands, ui::formulas({"R = " + tex_pose(tool, units, false, true)}, context.view.last_hover.term));
    ui::caption("As a quaternion: one turn of " + format_quantity(turn.norm(), units.angle) + " about one axis.");
    ui::formulas(
        {fmt::format("(w, x, y, z) = ({}, {}, {}, {})", format_fixed(quaternion[0], 3), format_fixed(quaternion[1], 3),
                     format_fixed(quaternion[2], 3), format_fixed(quaternion[3], 3))});
    ui::caption("As three turns about the fixed x, y and z axes.");
    std::vector<std::string> angles;
    for (int i = 0; i < 3; ++i) {
      const std::string name = std::array{"roll", "pitch", "yaw"}[i];
      angles.push_back(tex_term(name, "\\text{" + name + "} = " + tex_angle(rpy[i], units)));
    }
    light(commands, ui::formulas(angles, context.view.last_hover.term));
  };
  columns(std::min(px(330), 0.42F * ui::room()), three_ways, [&] {
    const double to_lock = angle_to_gimbal_lock(tool.R);
    const bool locked = to_lock < to_radians(5),
               singular = context.analysis->dexterity.clearance < Dexterity::kAlmostSingular;
    ui::paragraph(to_lock < 1e-6 ? "Gimbal lock" : format_gap(to_lock, units.angle) + " from gimbal lock",
                  locked ? p.warning : p.text, TextStyle::Bold);
    ui::caption(
        "At a pitch of ±90°, roll and yaw turn about one line, and a tiny move makes both swing wildly. That is a "
        "fault of the three numbers: the matrix and the quaternion stay smooth.");
    ui::paragraph(
        singular ? "The arm is at a singularity too. That is a fault of its joints, and no other numbers would mend it."
                 : "The arm itself is not singular: the tool can still move every way that it could.",
        singular ? p.bad : p.good, TextStyle::Small);
    if (!ui::button("Show me gimbal lock", ui::Emphasis::Link, "Turn the joints until the tool's pitch is ±90°"))
      return;
    if (const auto q = nearest_gimbal_lock(context.chain, context.scene.q, context.scene.limits_on)) {
      commands.edit(edit::SetJoints{*q});
    } else {
      ui::context().remark =
          "From here this arm cannot point its tool's x axis straight up or down, so it meets no gimbal lock.";
    }
  });
}

class OrientationPage final : public Page {
 public:
  void present(const FrameContext& /*context*/, Presentation& shown) const override { shown.is_diagram = true; }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Annotations) draw_gimbal(context, labels, picture.over);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override { fit_diagram(context, camera, true); }
  void panel(const FrameContext& context, Commands& commands) override { orientation_panel(context, commands); }
};

}  // namespace

ExplorePageType orientation_page() {
  return {.info = {"orientation", "Orientation", "The tool's orientation as a matrix, a quaternion and three angles"},
          .make = make_page<OrientationPage>,
          .order = 3};
}

}  // namespace iklab
