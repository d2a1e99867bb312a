#include "tests/benchmark/maps.h"

#include <fmt/format.h>

#include <chrono>

#include "app/platform/system.h"
#include "app/shell/editor_state.h"
#include "app/views/explore/workspace.h"
#include "app/views/solvers/solvers.h"
#include "tests/support/arms.h"

namespace iklab {
namespace {

void time_map(const char* name, const char* preset, const std::function<void(EditorState&)>& choose) {
  double first = INFINITY, last = INFINITY;
  for (int attempt = 0; attempt < 5; ++attempt) {
    std::chrono::steady_clock::time_point start;
    std::mutex mutex;
    std::vector<double> arrivals;
    {
      const std::unique_ptr<Executor> jobs = system_executor([&] {
        const std::lock_guard lock(mutex);
        arrivals.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
      });
      EditorState state(preset_scene(preset), *jobs);
      state.view.page = "workspace";
      choose(state);
      start = std::chrono::steady_clock::now();
      state.finish();
    }
    first = std::min(first, arrivals.front());
    last = std::min(last, arrivals.back());
  }
  fmt::print("{:<44}{:>12.1f}{:>12.1f}\n", name, first, last);
}

}  // namespace

void print_map_times() {
  fmt::print("\n{:<44}{:>12}{:>12}\n", "Maps", "first, ms", "last, ms");
  const auto oriented = [](EditorState& state) { state.state_of<WorkspaceState>().at_orientation = true; };
  time_map("2R, 512 × 512", "planar-2r", [](EditorState&) {});
  time_map("2R by manipulability, 512 × 512", "planar-2r",
           [](EditorState& state) { state.state_of<WorkspaceState>().by_manipulability = true; });
  time_map("3R at a heading, 512 × 512", "planar-3r", oriented);
  time_map("3R, position only, 256 × 256", "planar-3r", [](EditorState&) {});
  time_map("PUMA at an orientation, 256 × 256", "puma560", oriented);
  time_map("PUMA, position only, 256 × 256", "puma560", [](EditorState&) {});
  time_map("Cuspidal 3R, 256 × 256", "cuspidal-3r", [](EditorState&) {});
  time_map("Panda at an orientation, 256 × 256", "panda", oriented);
  for (const IterativeMethod& method : iterative_methods()) {
    time_map(fmt::format("Basins of the 2R, {}, 256 × 256", method.id).c_str(), "planar-2r", [&](EditorState& state) {
      state.view.page = "basins";
      state.state_of<SolversState>().run.method = &method;
    });
  }
  time_map("Joint space of a PUMA, 192 × 192", "puma560", [](EditorState& state) { state.view.page = "joint-space"; });
}

}  // namespace iklab
