#include <fmt/format.h>

#include "app/views/explore/workspace.h"
#include "core/kinematics/mobility.h"

namespace iklab {
namespace {

constexpr int kPlanarMapSize = 512, kSliceSize = 256;

/// Pale enough for an arm to stand out on it.
Colour ramp(float share, const Palette& palette) {
  const std::array<Colour, 3> stops = palette.dark ? std::array{rgb(0x22384A), rgb(0x2B6660), rgb(0x7F9A4A)}
                                                   : std::array{rgb(0xEEF3C8), rgb(0xA3D9BF), rgb(0x62B0C6)};
  return faded(share < 0.5F ? mixed(stops[0], stops[1], 2 * share) : mixed(stops[1], stops[2], 2 * share - 1), 0.85F);
}

Shaded<WorkspaceMap> shaded_workspace(const WorkspaceMap& map, bool by_manipulability, const Palette& palette) {
  constexpr int kLevels = 24;
  std::array<bool, 256> occurs{};
  bool any_refused = false;
  float best = 1e-12F;
  for (const ReachCell& cell : map.grid.cells) {
    occurs[cell.allowed] = true;
    any_refused = any_refused || (cell.solutions > 0 && cell.allowed == 0);
    best = std::max(best, cell.manipulability);
  }
  const Colour refused = faded(palette.muted, 0.16F), boundary = faded(palette.bad, 0.85F);
  Shaded<WorkspaceMap> shaded{map,
                              {},
                              {{by_manipulability ? "Scaled manipulability"
                                : map.counted     ? "Allowed solutions"
                                                  : "Found by search",
                                Colour(0)}}};
  std::array<glm::u8vec4, 256> texels{};
  if (by_manipulability) {
    for (int level = 0; level <= kLevels; ++level)
      texels[level] = texel_of(ramp(static_cast<float>(level) / kLevels, palette));
    for (const float share : {1.0F, 0.5F, 0.0F})
      shaded.legend.push_back({fmt::format("{:.2g}", share * best), ramp(share, palette)});
  } else {
    const auto kinds = static_cast<float>(std::count(occurs.begin() + 1, occurs.end(), true));
    for (int allowed = 255, seen = 0; allowed > 0; --allowed) {
      if (!occurs[allowed]) continue;
      const Colour colour =
          ramp(kinds == 1 ? 0.5F : 1 - static_cast<float>(seen++) / std::max(kinds - 1, 1.5F), palette);
      texels[allowed] = texel_of(colour);
      shaded.legend.push_back({map.counted ? std::to_string(allowed) : "reachable", colour});
    }
  }
  if (any_refused) shaded.legend.push_back({"none allowed", refused});
  if (map.counted) shaded.legend.push_back({"singular boundary", boundary});
  const glm::u8vec4 boundary_texel = texel_of(boundary), refused_texel = texel_of(refused),
                    empty = texel_of(faded(palette.canvas, 0));
  shaded.bitmap = painted(map.grid.size, [&](int x, int y) {
    const ReachCell& cell = map.grid.at(x, y);
    // A fine map's boundary is two cells wide, or it would not survive being drawn small.
    const auto is_edge = [&](int nx, int ny) {
      return map.grid.has(nx, ny) && map.grid.at(nx, ny).solutions > cell.solutions;
    };
    if (map.grid.size > 256 && (is_edge(x - 1, y) || is_edge(x + 1, y) || is_edge(x, y - 1) || is_edge(x, y + 1)))
      return boundary_texel;
    if (cell.solutions == 0) return empty;
    // In a coarse picture the boundary would be a broad band.
    if (map.grid.size > 64 && map.is_on_boundary(x, y)) return boundary_texel;
    if (cell.allowed == 0) return refused_texel;
    return texels[by_manipulability ? static_cast<int>(std::lround(kLevels * cell.manipulability / best))
                                    : cell.allowed];
  });
  return shaded;
}

}  // namespace

void WorkspaceState::update(const FrameContext& context, Executor& jobs, bool wants_map, bool wants_envelope) {
  const Scene& scene = context.scene;
  const Derived& derived = context.derived;
  const Chain& chain = context.chain;
  slice.reset();
  if (!wants_map) workspace = map_job.drop();
  if (!wants_envelope) envelope = envelope_job.drop();
  if (!wants_map && !wants_envelope) return;

  const TaskKind kind = at_orientation ? derived.able_solver().task().kind : TaskKind::Position;
  const Target target = target_for(scene, derived.able_solver());
  const auto query = [scene, kind, target](bool wants_manipulability) {
    Chain own = scene.chain();
    const Task task = task_for(own, kind);
    return ReachQuery{std::make_shared<const SerialSolver>(std::move(own), task, scene.solver_options()),
                      target,
                      scene.q,
                      scene.limits_on,
                      wants_manipulability,
                      scene.collider()};
  };
  const CacheKey subject = CacheKey().with(chain.dof(), chain.plane.has_value());
  CacheKey inputs = chain_cache_key(scene, kind);
  if (kind != TaskKind::Position) inputs.with(target.pose.R, target.angle);
  if (wants_envelope)
    envelope = envelope_job.ask(jobs, subject, inputs, [query](const Progress<Envelope>& progress) {
      return map_envelope(query(false), progress);
    });
  if (!wants_map) return;

  if (std::exchange(bounded, derived.ik) != derived.ik) bounds = reach_bounds(chain);
  slice = slice_through(chain.plane, scene.target().goal.pose.p, chain.size);
  inputs.with(slice->frame, slice->half_width, by_manipulability, context.view.dark);
  if (by_manipulability && chain.dof() > task_for(chain, kind).dimension()) inputs.with(scene.q);
  workspace = map_job.ask(jobs, subject, inputs,
                          [query, square = *slice, graded = by_manipulability,
                           dark = context.view.dark](const Progress<Shaded<WorkspaceMap>>& progress) {
                            const ReachQuery asked = query(graded);
                            const auto shade = [&](const WorkspaceMap& map) {
                              return shaded_workspace(map, graded, palette_of(dark));
                            };
                            const bool is_fine = asked.solver->chain().plane && ReachProbe(asked).counts();
                            return shade(map_workspace(asked, square, is_fine ? kPlanarMapSize : kSliceSize,
                                                       shading_progress<WorkspaceMap>(progress, shade)));
                          });
}

}  // namespace iklab
