#include "app/viewport/overlays.h"
#include "core/kinematics/differential.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

/// How long a unit of each kind of quantity is drawn, in metres.
double drawn_unit(const Stage& stage, bool forces, bool angular) {
  if (forces) return 0.02 * stage.chain.size;
  if (angular) return 0.22 * stage.chain.size;
  // A velocity is the tool's travel in about a quarter of a second; longer where the arrows are the subject.
  const double seconds =
      (stage.view.study.topic == Topic::Differential ? 0.6 : 0.32) * std::pow(std::max(2, stage.chain.dof()), -0.35);
  const double fastest = geometric_jacobian(stage.chain, posture_at(stage.chain, stage.q)).bottomRows<3>().norm();
  return std::min(seconds, 0.6 * stage.chain.size / std::max(fastest, 1e-12));
}

bool shows_angular(const Stage& stage) {
  return stage.view.study.topic == Topic::Differential && stage.view.study.angular && !stage.chain.plane;
}

Vec3 probe_arrow(const Stage& stage) {
  const Vec3 arrow = stage.chain.size * stage.view.study.probe;
  return stage.chain.plane ? across(stage.chain.plane->z(), arrow) : arrow;
}

}  // namespace

void draw_ellipsoid(const Stage& stage, Picture& picture) {
  const bool angular = shows_angular(stage),
             forces = stage.view.study.topic == Topic::Differential && stage.view.study.forces;
  const double size = stage.chain.size;
  Ellipsoid ellipsoid = velocity_ellipsoid(geometric_jacobian(stage.chain, posture_at(stage.chain, stage.q)), angular);
  // Where the tool cannot move, the arm bears any force. That axis is cut short.
  for (double& radius : ellipsoid.radii)
    radius = forces ? std::min(0.6 * size, (angular ? 0.2 : 0.05 * size) * size / (radius + 1e-12))
                    : radius * drawn_unit(stage, false, angular);
  const Mat3 axes = ellipsoid.directions * ellipsoid.radii.asDiagonal();
  const Vec3& centre = stage.arm.tool.p;
  const auto ellipse = [&](const Vec3& a, const Vec3& b) {
    Outline points;
    for (int i = 0; i < 56; ++i)
      points.push_back(stage.camera.project(centre + std::cos(kTurn * i / 56) * a + std::sin(kTurn * i / 56) * b));
    return points;
  };
  const Colour colour = forces ? stage.palette.warning : stage.palette.velocity;
  if (stage.chain.plane) {
    const Outline outline =
        ellipse(axes.col(0), ellipsoid.radii[1] * stage.chain.plane->z().cross(ellipsoid.directions.col(0)));
    picture.over.emplace_back(Fill{outline, faded(colour, 0.2F)});
    picture.over.emplace_back(Stroke{outline, faded(colour, 0.55F), stage.px(1), true});
    return;
  }
  for (int i = 0; i < 3; ++i)
    picture.over.emplace_back(
        Stroke{ellipse(axes.col(i), axes.col((i + 1) % 3)), faded(colour, 0.55F), stage.px(1), true});
  picture.solids.push_back({Solid::Shape::Sphere,
                            {ellipsoid.directions, centre},
                            ellipsoid.radii.cwiseMax(1e-3 * size),
                            faded(colour, 0.25F),
                            102});
}

Vec6 wanted_at_tool(const Stage& stage) {
  Vec6 wanted = Vec6::Zero();
  wanted.segment<3>(shows_angular(stage) ? 0 : 3) =
      probe_arrow(stage) / drawn_unit(stage, stage.view.study.forces, shows_angular(stage));
  return wanted;
}

void draw_jacobian(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const bool angular = shows_angular(stage), forces = stage.view.study.forces;
  const Jacobian J = geometric_jacobian(stage.chain, posture_at(stage.chain, stage.q));
  const Vec3& tool = stage.arm.tool.p;
  const Pixel from = stage.camera.project(tool), wanted = stage.camera.project(tool + probe_arrow(stage));
  add_arrow(marks, from, wanted, stage.palette.good, stage.px(3));
  labels.add(marks, wanted, stage.px(10), wanted - from,
             forces ? (angular ? "wanted moment" : "wanted force") : (angular ? "wanted spin" : "wanted velocity"),
             stage.palette.good, TextStyle::Bold);
  const double unit = drawn_unit(stage, false, angular);
  for (int i = 0; i < stage.chain.dof(); ++i) {
    const bool lit = stage.view.hovered_joint == stage.chain.joint_of(i);
    const Pixel to = stage.camera.project(tool + unit * stage.chain.unit(i) * J.col(i).segment<3>(angular ? 0 : 3));
    const Colour colour = lit ? stage.palette.highlight : stage.palette.text;
    const Axis& axis = stage.arm.bones[stage.chain.joint_of(i)].axis;
    // A turn moves the tool square to its lever, and as fast as the lever is long.
    if (lit && !angular && !axis.slides)
      marks.emplace_back(
          Stroke{stage.project({axis.nearest_to(tool), tool}), colour, stage.px(1.5F), false, stage.px(5)});
    add_arrow(marks, from, to, colour, stage.px(lit ? 3 : 1.8F));
    if (lit || (glm::distance(from, to) > stage.px(12) && stage.chain.dof() <= 8))
      labels.add(marks, to, stage.px(3), to - from + Pixel(0.01F, 0), "J" + subscript(i + 1), colour,
                 TextStyle::SmallBold);
  }
}

void add_probe_handle(const Stage& stage, Handles& handles) {
  const Vec3 tip = stage.arm.tool.p + probe_arrow(stage);
  handles.push_back(
      {.name = "Wanted",
       .hint = "Drag to say how the tool should move or push",
       .freedom = Handle::Freedom::InPlane,
       .origin = tip,
       .direction = stage.facing(),
       .shape = Handle::Shape::Knob,
       .outline = {stage.camera.project(tip)},
       .reach = stage.px(12),
       .colour = stage.palette.good,
       .adjusts = [arrow = probe_arrow(stage), size = stage.chain.size](const Pull& pull, ViewState& view) {
         view.study.probe = (arrow + pull.shift) / size;
       }});
}

void draw_singularity(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const Dexterity& dexterity = stage.derived.dexterity;
  const bool is_at = dexterity.clearance < kSingular;
  const Colour colour = dexterity.clearance < Dexterity::kAlmostSingular ? stage.palette.bad : stage.palette.warning;
  for (const Diagnosis& diagnosis : stage.derived.diagnoses) {
    Pixel last(0);
    for (int i = 0; i < stage.chain.dof(); ++i) {
      if (!diagnosis.joints[i]) continue;
      const Axis& axis = stage.arm.bones[stage.chain.joint_of(i)].axis;
      const Vec3 reach = stage.metres(80, axis.point) * axis.direction;
      marks.emplace_back(Disc{last = stage.camera.project(axis.point), stage.px(19), Colour(0), colour, stage.px(2)});
      marks.emplace_back(
          Stroke{stage.project({axis.point - reach, axis.point + reach}), colour, stage.px(1.5F), false, stage.px(6)});
    }
    const std::string name =
        diagnosis.kind == Diagnosis::Kind::Dependent ? diagnosis.name : diagnosis.name + " singularity";
    labels.add(marks, last, stage.px(22), {-1, -1}, (is_at ? "" : "toward: ") + name, colour, TextStyle::SmallBold);
  }
  // The lost twist is in general a turn and a shift together. Draw the larger part.
  const Vec3 &tool = stage.arm.tool.p, shift = dexterity.weakest.tail<3>();
  Vec3 turn = dexterity.weakest.head<3>();
  const TaskKind task = stage.derived.able_solver().task().kind;
  if (task == TaskKind::Heading) turn = turn.x() * heading_frame(stage.chain).col(2);
  if (task == TaskKind::Elevation)
    turn = turn.x() * (stage.arm.tool.R * stage.chain.last_link).cross(Vec3::UnitZ()).normalized();
  if (shift.norm() + turn.norm() < 1e-6) return;
  const Colour ink = stage.palette.highlight;
  const bool shifts = shift.norm() > 0.6 * turn.norm();
  const Vec3 reach = stage.metres(66, tool) * (shifts ? shift : turn).normalized();
  const Outline line =
      shifts ? stage.project({tool - reach, tool + reach})
             : arc(stage.camera, tool, turn.normalized(), 0.65 * reach.norm() * turn.unitOrthogonal(), 1.6 * kPi);
  if (!shifts)
    marks.insert(marks.end(), {Stroke{line, ink, stage.px(2.4F)}, Stroke{stage.project({tool - reach, tool + reach}),
                                                                         ink, stage.px(1.2F), false, stage.px(4)}});
  const size_t back = shifts ? 1 : std::min<size_t>(2, line.size() - 1);
  add_arrow(marks, line[back], line[0], ink, stage.px(2.4F));
  add_arrow(marks, line[line.size() - 1 - back], line.back(), ink, stage.px(2.4F));
  labels.add(marks, line.back(), stage.px(6), line.back() - stage.camera.project(tool) + Pixel(0.01F, 0),
             std::string(is_at ? "lost " : "slowest ") + (shifts ? "direction" : "turn"), ink, TextStyle::SmallBold);
}

}  // namespace iklab
