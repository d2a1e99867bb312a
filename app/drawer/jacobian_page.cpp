#include <fmt/format.h>

#include "app/drawer/drawer.h"
#include "app/studies/study_plots.h"
#include "app/viewport/overlays.h"
#include "app/widgets/formulas.h"
#include "core/kinematics/differential.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

using ui::px;

void jacobian_matrix(App& app, const PinnedRows& rows) {
  const Palette& p = ui::palette();
  const Chain& chain = app.chain();
  const float line = px(19), lead = px(28), height = line * static_cast<float>(rows.names.size() + 1);
  const float width = std::clamp((ui::room() - lead) / static_cast<float>(chain.dof()), px(42), px(62));
  ImGui::BeginChild("matrix",
                    {0, height + px(lead + width * static_cast<float>(chain.dof()) > ui::room() + 1 ? 14 : 2)}, false,
                    ImGuiWindowFlags_HorizontalScrollbar);
  const auto cell = [&](const Rect& column, int row) {
    const float top = column.min.y + line * static_cast<float>(row + 1);
    return Rect{{column.min.x, top}, {column.max.x - px(4), top + line}};
  };
  const Rect names =
      ui::area("Jacobian rows", {lead, height},
               "v is the tool's velocity, and ω how fast it turns. Only the rows that the task pins are shown.")
          .rect;
  for (int row = 0; row < rows.names.size(); ++row)
    ui::text_in(cell(names, row), 0, std::string(rows.names[row]), p.muted, TextStyle::Small);
  for (int i = 0; i < chain.dof(); ++i) {
    ImGui::SameLine(0, 0);
    const ui::Area column =
        ui::area("Column " + std::to_string(i + 1), {width, height},
                 "How the tool moves when only " + joint_symbol(chain, i) + " moves, at unit speed");
    if (column.hovered) app.view.hovered_joint = chain.joint_of(i);
    if (app.last_hovered_joint == chain.joint_of(i)) ui::box(column.rect, faded(p.highlight, 0.13F));
    ui::text_in(cell(column.rect, -1), 1, "J" + subscript(i + 1), p.text, TextStyle::SmallBold);
    for (int row = 0; row < rows.names.size(); ++row) {
      const double value =
          rows.J(row, i) / (row < rows.angular || chain.variables[i].slides ? 1 : app.scene().units.length.in_si);
      ui::text_in(cell(column.rect, row), 1,
                  with_minus(format_fixed(value, std::abs(value) >= 99.95   ? 0
                                                 : std::abs(value) >= 9.995 ? 1
                                                 : width > px(50)           ? 3
                                                                            : 2)),
                  std::abs(value) < 1e-9 ? faded(p.muted, 0.6F) : p.text, TextStyle::Small);
    }
  }
  const float top = names.min.y + line, right = ImGui::GetItemRectMax().x - 0.5F;
  for (const auto& [x, serif] : {std::pair{names.max.x - px(2) + 0.5F, px(4)}, std::pair{right, -px(4)}})
    ui::draw_marks({Stroke{{{x + serif, top}, {x, top}, {x, names.max.y}, {x + serif, names.max.y}}, p.text, px(1)}},
                   names);
  ImGui::EndChild();
}

/// A bar to either side for each joint. `usual` is the value that fills a quarter of the way.
void joint_bars(App& app, const JointVector& values, bool forces, double usual) {
  const Palette& p = ui::palette();
  for (int i = 0; i < values.size(); ++i) {
    const bool slides = app.chain().variables[i].slides;
    const Unit& unit = app.scene().units.of_joint(slides);
    const ui::Area row = ui::area("Effort " + std::to_string(i + 1), {ui::room(), px(17)});
    ui::gap(-6);
    if (row.hovered) app.view.hovered_joint = app.chain().joint_of(i);
    const double share = values[i] * (forces ? app.chain().unit(i) : 1 / app.chain().unit(i)) / (4 * usual);
    const float half = (row.rect.size().x - px(110)) / 2;
    const Pixel zero(row.rect.min.x + px(26) + half, row.rect.centre().y);
    ui::draw_marks({Stroke{{zero - Pixel(half, 0), zero + Pixel(half, 0)}, p.border, px(1)},
                    Fill{capsule(zero, zero + Pixel(half * std::clamp(share, -1.0, 1.0), 0), px(3.5F)),
                         std::abs(share) > 1 ? p.bad : p.good}},
                   row.rect);
    ui::text_in(row.rect, 0, joint_symbol(app.chain(), i),
                app.last_hovered_joint == app.chain().joint_of(i) ? p.highlight : p.muted, TextStyle::Small);
    const double shown = forces ? values[i] : values[i] / unit.in_si;
    ui::text_in(
        row.rect, 1,
        with_minus(format_fixed(shown, std::abs(shown) < 10 ? 2 : 0)) +
            (forces ? (slides ? " N" : " N·m") : fmt::format("{}{}/s", unit == kDegree ? "" : " ", unit.symbol)),
        p.text, TextStyle::Small);
  }
  ui::gap(6);
}

void effort_column(App& app, const Posture& posture) {
  StudySettings& study = app.view.study;
  const bool spatial = !app.chain().plane;
  if (const auto chosen = ui::segmented(
          {{"Velocity", "The joint speeds that a velocity of the tool takes, and the velocity ellipsoid"},
           {"Force",
            "The torques that a push of the tool takes, and the force ellipsoid: long where the velocity's is short"}},
          study.forces ? 1 : 0, spatial ? ui::share(2) : ui::room()))
    study.forces = *chosen == 1;
  if (spatial) {
    ImGui::SameLine();
    if (const auto chosen = ui::segmented(
            {{"Linear", "Moving or pushing along a line"}, {"Angular", "Turning or twisting about an axis"}},
            study.angular ? 1 : 0, ui::room()))
      study.angular = *chosen == 1;
  }
  const Vec6 wanted = wanted_at_tool(stage_of(app));
  const bool angular = wanted.tail<3>().isZero(0) && study.angular;
  const Units& units = app.scene().units;
  Jacobian J = geometric_jacobian(app.chain(), posture);
  if (study.forces) {
    ui::formulas(
        {fmt::format(R"(\tau = J^\mathsf{{T}}F \quad\text{{for {:.1f} {}}})", wanted.norm(), angular ? "N·m" : "N")});
    return joint_bars(app, torques_for(J, wanted), true, 3 * (angular ? 1 : app.chain().size));
  }
  // What the task pins and was not asked to move must stay still.
  const Task task = app.derived().able_solver().task();
  if (!angular) J = task_jacobian(app.chain(), task, posture);
  if (angular && task.kind != TaskKind::Pose) J.bottomRows<3>().setZero();
  const JointSpeeds found = speeds_for(J, wanted);
  ui::formulas({fmt::format(R"(\text{{speeds}} = J^{{{}}}{} \quad\text{{for {}/s}})",
                            task.dimension() == app.chain().dof() ? "-1" : "+", angular ? "\\omega" : "v",
                            format_quantity(wanted.norm(), angular ? units.angle : units.length, -1))});
  joint_bars(app, found.speeds, false, 1.5);
  if (found.missed.norm() > 1e-4 * wanted.norm())
    ui::paragraph(fmt::format("✕ No joint speeds give {:.0f}% of it.", 100 * found.missed.norm() / wanted.norm()),
                  ui::palette().bad, TextStyle::Small);
}

void measure_row(const std::string& name, const std::string& value, const std::string& tip) {
  const Rect row = ui::area(name, {ui::room() - px(4), px(17)}, tip).rect;
  ui::gap(-5);
  ui::text_in(row, 0, name, ui::palette().muted, TextStyle::Small);
  ui::text_in(row, 1, value, ui::palette().text, TextStyle::Small);
}

void dexterity_rows(const Dexterity& dexterity) {
  measure_row("Condition number, in arm sizes",
              dexterity.clearance < 1e-9 ? "∞" : fmt::format("{:.3g}", 1 / dexterity.clearance),
              "The greatest singular value over the least: 1 if the tool moves as easily every way, and infinite at a "
              "singularity. Lengths are in arm sizes here, and in metres in the σ bars, so their ratio can differ.");
  measure_row("Manipulability, in arm sizes",
              dexterity.manipulability < 1e-12 ? "0" : fmt::format("{:.3g}", dexterity.manipulability),
              "The product of the singular values, which goes as the volume of the velocity ellipsoid. Lengths are in "
              "arm sizes.");
  ui::gap(5);
}

}  // namespace

void jacobian_page(App& app) {
  const Posture posture = posture_at(app.chain(), app.scene().q);
  const Task task = app.derived().able_solver().task();
  columns(
      std::min(px(340), 0.44F * ui::room()),
      [&] {
        jacobian_matrix(app, pinned_rows(app.chain(), task, posture.tool, task_jacobian(app.chain(), task, posture)));
        ui::caption("Each column is one joint's arrow at the tool, in " + std::string(app.scene().units.length.symbol) +
                    " and radians. Drag the green knob to ask for a " +
                    (app.view.study.forces ? "force." : "velocity."));
        dexterity_rows(app.derived().dexterity);
      },
      [&] { effort_column(app, posture); });
}

void singularity_page(App& app) {
  const Palette& p = ui::palette();
  const Dexterity& dexterity = app.derived().dexterity;
  const bool is_at = dexterity.clearance < kSingular;
  const auto words = [&] {
    for (const Diagnosis& diagnosis : app.derived().diagnoses) {
      const std::string name = diagnosis.kind == Diagnosis::Kind::Dependent
                                   ? ""
                                   : (diagnosis.name == "elbow" ? "an " : "a ") + diagnosis.name + " singularity";
      const bool is_clear = dexterity.clearance >= Dexterity::kNearSingular;
      ui::paragraph(name.empty() || is_clear ? std::string(dexterity.verdict()) : (is_at ? "At " : "Near ") + name,
                    is_clear ? p.good
                    : is_at  ? p.bad
                             : p.warning,
                    TextStyle::Bold);
      ui::caption((is_at                       ? "Here "
                   : is_clear && !name.empty() ? "The closest to failing is the " + diagnosis.name + ". It fails where "
                                               : "At the nearest singularity, ") +
                  diagnosis.reason + ".");
    }
    dexterity_rows(dexterity);
    if (!app.in_lesson() && ui::button("Take me to the nearest one", ui::Emphasis::Plain,
                                       "Move the joints by the least amount that makes the arm singular", !is_at)) {
      const auto q = nearest_singularity(app.derived().able_solver(), app.scene().q, app.scene().limits_on);
      if (q) app.edits.emplace_back(edit::SetJoints{*q});
      if (!q)
        ui::context().remark = app.scene().limits_on ? "No singularity was found within the joint limits."
                                                     : "No singularity was found for this arm.";
    }
  };
  columns(0.58F * ui::room(), words, [&] {
    plot_view(app, "Dexterity", dexterity_plot(stage_of(app), app.bench.trail()), "Move the arm, and the plot runs");
  });
}

}  // namespace iklab
