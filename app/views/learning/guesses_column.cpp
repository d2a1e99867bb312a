#include <fmt/format.h>

#include "app/views/learning/learning.h"
#include "core/ik/serial/wording.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

using ui::px;

void guess_rows(const FrameContext& context, const Guesses& guesses) {
  const Units& units = context.scene.units;
  for (int i = 0; i < std::min(count(guesses.all), 6); ++i) {
    const auto& [proposal, error] = guesses.all[i];
    JointVector q = proposal.q;
    const bool is_beyond = context.scene.limits_on && !choose_turns(context.chain, q),
               collides = context.collisions.collider && context.collisions.collider->collides(q);
    const Rect row = ui::area(fmt::format("Guess {}", i + 1), {ui::room(), px(17)}).rect;
    ui::text_in(row, 0,
                format_gap(error.tail<3>().norm(), units.length) +
                    (error.head<3>().norm() > 0 ? ", " + format_gap(error.head<3>().norm(), units.angle) : "") +
                    " off" +
                    (is_beyond  ? ", beyond a limit"
                     : collides ? ", collides"
                                : ""),
                ui::palette().velocity, TextStyle::SmallBold);
    if (guesses.model->heads > 1)
      ui::text_in(row, 1, fmt::format("{:.0f}% sure", 100 * proposal.confidence), ui::palette().muted,
                  TextStyle::Small);
  }
  if (guesses.all.size() > 6) ui::caption(fmt::format("and {} more", guesses.all.size() - 6));
}

void hybrid_rows(LearningState& state, const Guesses& guesses) {
  bool& refines = state.refines;
  refines = ui::toggle("Finish by adaptive damping", refines,
                       "Hybrid: the network's answers are the starting guesses of a few steps of adaptive damping, as "
                       "in the Solvers view") != refines;
  if (!guesses.hybrid) return;
  for (const auto& [from, refined] :
       {std::pair{"From the network", &*guesses.hybrid}, {"From random starts", &*guesses.random}})
    ui::caption(refined->solutions.empty()
                    ? fmt::format("{}: nothing, after {}.", from, counted(refined->steps, "step"))
                    : fmt::format("{}: {}, the first in {}.", from, counted(count(refined->solutions), "solution"),
                                  counted(refined->steps, "step")));
}

}  // namespace

bool has_a_model(const FrameContext& context, const LearningState& state) {
  const bool has =
      state.guesses && state.guesses->fit != Fit::Foreign && state.guesses->model->dof() == context.chain.dof();
  if (!has)
    ui::caption(state.status && state.status->is_running
                    ? "Making the data…"
                    : "Press Train. The loss and a map of the error appear here as it learns.");
  return has;
}

void guesses_column(const FrameContext& context, Commands& commands, LearningState& state) {
  const Palette& p = ui::palette();
  const TrainingStatus* status = state.status.get();
  const std::optional<Guesses> guesses = state.guesses;
  const float top = ImGui::GetCursorPosY();
  if (status != nullptr && !status->error.empty()) {
    ui::paragraph("✕ It did not train", p.bad, TextStyle::Title);
    ui::paragraph("Because " + status->error + ".", p.text);
  } else if (!guesses || guesses->fit == Fit::Foreign) {
    ui::paragraph(guesses ? "That network is for another arm" : "Nothing is trained yet", p.text, TextStyle::Title);
    ui::caption("Press Train, and drag the target while it learns. The network's arm is the purple one.");
  } else {
    ui::paragraph(guesses->attempt          ? "The policy's attempt"
                  : guesses->all.size() > 1 ? "The network's guesses"
                                            : "The network's guess",
                  p.text, TextStyle::Title);
    ui::gap(-3);
    ui::caption("A guess is not a solution. Trained as: " + describe_config(guesses->model->config) + ".");
    if (guesses->fit == Fit::Stale)
      ui::paragraph("Stale: the arm has changed since it was trained. Train it again.", p.warning,
                    TextStyle::SmallBold);
    guess_rows(context, *guesses);
    if (!guesses->attempt && context.allows(Control::Extras)) hybrid_rows(state, *guesses);
    if (guesses->attempt && status != nullptr && !status->progress.curve.empty())
      ui::caption(
          fmt::format("Its trials, in pink, are shaken by noise. Of the latest, {:.0f}% reached and {:.0f}% collided.",
                      100 * status->progress.curve.back().reached, 100 * status->progress.curve.back().collided));
  }
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), top + px(!context.allows(Control::Extras) ? 0 : 170)));
  if (!context.allows(Control::Extras)) return;
  ui::section("The truth");
  solutions_panel(context, commands, ImGui::GetWindowHeight() - px(28));
}

}  // namespace iklab
