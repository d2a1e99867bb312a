#include <fmt/format.h>

#include <set>

#include "app/frame/background.h"
#include "app/views/solvers/solvers.h"

namespace iklab {
namespace {

using ui::px;

constexpr int kBasinMapSize = 256;

Shaded<BasinMap> shaded_basins(const BasinMap& map, const Branches& branches, const Palette& palette) {
  std::set<int> slots;
  std::vector<int> steps;
  for (const BasinCell& cell : map.grid.cells) {
    slots.insert(cell.slot);
    if (cell.slot != BasinCell::kFailed) steps.push_back(cell.steps);
  }
  // The few slowest runs would otherwise take up most of the scale.
  const auto rank = [&](double share) {
    const auto at = steps.begin() + static_cast<long>(share * static_cast<double>(steps.size()));
    std::nth_element(steps.begin(), at, steps.end());
    return steps.empty() ? 0 : *at;
  };
  const int few = rank(0.005), many = std::max(few + 1, rank(0.98));
  const auto colour = [&](int slot, int taken) {
    if (slot == BasinCell::kFailed) return mixed(palette.panel, palette.text, palette.dark ? 0.05F : 0.72F);
    const auto slowness = static_cast<float>(
        std::clamp(std::log((taken + 1.0) / (few + 1)) / std::log((many + 1.0) / (few + 1)), 0.0, 1.0));
    return mixed(slot >= 0 ? palette.branch(slot) : palette.velocity, Colour(1), 0.8F - 0.8F * slowness);
  };
  Shaded<BasinMap> shaded{map, painted(map.grid.size, [&](int x, int y) {
                            return texel_of(colour(map.grid.at(x, y).slot, map.grid.at(x, y).steps));
                          })};
  for (const Branch& branch : branches) {
    // Long names go by their dots in the list of solutions.
    if (slots.contains(branch.slot) && branches.size() <= 4 && branch.bends.size() < 2)
      shaded.legend.push_back({branch.name(), colour(branch.slot, many)});
  }
  if (shaded.legend.empty() && !slots.empty() && *slots.rbegin() >= 0)
    shaded.legend.push_back({"colours: as in the list", Colour(0)});
  if (slots.contains(BasinCell::kElsewhere))
    shaded.legend.push_back({"some solution", colour(BasinCell::kElsewhere, many)});
  if (slots.contains(BasinCell::kFailed)) shaded.legend.push_back({"gives up", colour(BasinCell::kFailed, 0)});
  if (steps.empty()) return shaded;
  shaded.legend.push_back({"Steps", Colour(0)});
  shaded.legend.push_back({fmt::format("{} or fewer", few), colour(*slots.rbegin(), few)});
  shaded.legend.push_back({fmt::format("{} or more", many), colour(*slots.rbegin(), many)});
  return shaded;
}

void basins_panel(const FrameContext& context, Commands& commands, SolversState& state, bool is_refining) {
  if (context.chain.dof() < 2) return ui::caption("Basins are shown for two joints.");
  if (!can_run(context, state)) return;
  plot_and_controls(
      std::min(px(300), 0.3F * ui::room()), context.chain.dof() > 2 ? 110 : 56,
      [&] { path_view(context, commands, state, "Basins", true); },
      [&] {
        joint_pair_menus(context, commands);
        ui::caption(
            "Each point is a starting guess, coloured by where the method ends from it. Paler is quicker. Click one to "
            "replay it.");
        if (context.chain.dof() > 2) ui::caption("The other joints start as in the guess.");
        if (is_refining) ui::caption("Refining…");
      });
}

class BasinsPage final : public RunPage {
 public:
  using RunPage::RunPage;

  void update(const FrameContext& context, Executor& jobs) override {
    if (is_open(context.view)) state_.record_runs(context, SolversState::Runs::One);
    if (!is_open(context.view) || !state_.playback || context.chain.dof() < 2) {
      state_.basins = job_.drop();
      return;
    }
    const std::shared_ptr<const SerialSolver> solver(context.derived.ik, &context.derived.solver());
    const JointPlane plane(context.chain, context.view.plotted_joints, state_.run.guess);
    const auto map = [solver, plane, target = context.scene.target().goal, branches = true_solutions(context.derived),
                      run = state_.run, dark = context.view.dark](const Progress<Shaded<BasinMap>>& progress) {
      const auto shade = [&](const BasinMap& made) { return shaded_basins(made, branches, palette_of(dark)); };
      return shade(map_basins(*solver, target, branches, *run.method, run.steps, plane, kBasinMapSize,
                              shading_progress<BasinMap>(progress, shade)));
    };
    state_.basins = job_.ask(jobs, CacheKey().with(context.chain.dof(), plane.joints[0], plane.joints[1]),
                             state_.problem(context).with(plane.q, context.view.dark), map);
  }
  [[nodiscard]] bool busy() const override { return job_.busy(); }
  void panel(const FrameContext& context, Commands& commands) override {
    basins_panel(context, commands, state_, busy());
  }

 private:
  Background<Shaded<BasinMap>> job_;
};

}  // namespace

SolversPageType basins_page() {
  return {.info = {"basins", "Basins", "Which solution each starting guess leads to", /*prefers_side=*/true},
          .make = make_page<BasinsPage>,
          .order = 2};
}

}  // namespace iklab
