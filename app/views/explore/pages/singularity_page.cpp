#include "app/views/explore/determinant_factors.h"
#include "app/views/explore/dexterity_plot.h"
#include "app/views/explore/explore.h"

namespace iklab {
namespace {

void diagnosis_panel(const FrameContext& context, Commands& commands, const DeterminantFactors& factors) {
  const Palette& p = ui::palette();
  const Dexterity& dexterity = context.analysis->dexterity;
  const bool is_at = dexterity.is_singular();
  const auto words = [&] {
    for (const Diagnosis& diagnosis : context.analysis->diagnoses) {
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
    dexterity_table(dexterity);
    if (context.allows(Control::Extras) &&
        ui::button("Take me to the nearest one", ui::Emphasis::Plain,
                   "Move the joints by the least amount that makes the arm singular", !is_at)) {
      const auto q = nearest_singularity(context.derived.able_solver(), context.scene.q, context.scene.limits_on);
      if (q) commands.edit(edit::SetJoints{*q});
      if (!q)
        ui::context().remark = context.scene.limits_on ? "No singularity was found within the joint limits."
                                                       : "No singularity was found for this arm.";
    }
    if (factors.worked() != nullptr)
      ui::caption("Point at a factor of det J to see where it is zero. s₁ is sin θ₁, and c₁₂ is cos(θ₁ + θ₂).");
    const std::deque<TrailPoint>& trail = context.editor.trail();
    if (std::any_of(trail.begin(), trail.end(), [](const TrailPoint& point) { return point.is_jump(); }))
      ui::caption("Where the arm jumped, the pale curves are computed along the straight joint move.");
  };
  factors.formula(context, commands, "\\det J", 1);
  columns(0.58F * ui::room(), words, [&] {
    plot_view(context, commands, "Dexterity", dexterity_plot(context, context.editor.trail()),
              "Move the arm, and the plot runs");
  });
}

class SingularityPage final : public Page {
 public:
  void update(const FrameContext& context, Executor& jobs) override {
    // A lesson may be about to ask where the singularities are.
    if (!is_open(context.view) || !context.allows(Control::Extras)) return factors_.drop();
    const Task task = context.derived.able_solver().task();
    task.dimension() == context.chain.dof() ? factors_.update(context, jobs, task) : factors_.drop();
  }
  [[nodiscard]] bool busy() const override { return factors_.busy(); }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Annotations) factors_.draw(context, labels, picture.over);
  }
  void present(const FrameContext& context, Presentation& shown) const override {
    shown.explains_singularity = !factors_.is_pointed_at(context);
    shown.is_diagram = !context.flat();
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override { fit_diagram(context, camera, true); }
  void panel(const FrameContext& context, Commands& commands) override { diagnosis_panel(context, commands, factors_); }

 private:
  DeterminantFactors factors_;
};

}  // namespace

ExplorePageType singularity_page() {
  return {.info = {.id = "singularity",
                   .title = "Singularity",
                   .tip = "Where the arm loses a direction, and how near that it is",
                   .suits_a_limb = true},
          .make = make_page<SingularityPage>,
          .order = 5};
}

}  // namespace iklab
