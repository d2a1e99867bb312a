#pragma once

#include "app/draw/draw_list.h"
#include "app/frame/permissions.h"
#include "app/frame/presentation.h"
#include "app/frame/view_state.h"
#include "core/editor/editor.h"
#include "core/kinematics/skeleton.h"

namespace iklab {

/// Everything that panels, pictures and handles read in one frame of the window. Nothing can be changed through it.
struct FrameContext {
  FrameContext(const Editor& editor_, const ViewState& view_, const Permissions& allowed_ = Permissions::everything(),
               Presentation shown_ = {})
      : editor(editor_), view(view_), allowed(allowed_), shown(std::move(shown_)) {}

  const Editor& editor;
  const ViewState& view;
  Permissions allowed;
  Presentation shown;

  const Scene& scene = editor.scene();
  const Derived& derived = editor.derived();
  const SolveResult& result = derived.result;
  const std::optional<ChainAnalysis>& analysis = derived.analysis;  ///< only for a serial chain
  const Collisions& collisions = derived.collisions;
  const Chain& chain = derived.ik->variables();  ///< a whole body's has its variables and its size, but no joints
  const Camera& camera = shown.tile ? *shown.tile->camera : view.camera;
  const Palette& palette = view.ground == Ground::Theme || view.dark ? palette_of(view.dark) : paper_palette();
  std::optional<Pose> plane_of_scene = derived.ik->plane();

  // The robot as it is drawn solid.
  int active = shown.tile ? shown.tile->branch : is_scenes_arm() ? result.active : -1;  ///< its branch, or −1
  JointVector q = !is_scenes_arm()                         ? shown.q
                  : active >= 0 && active != result.active ? result.branches[active].solution.q
                                                           : scene.q;
  Skeleton arm{chain, q};
  const Collider* collider = (shown.has_path ? collisions.path_collider : collisions.collider).get();

  [[nodiscard]] bool allows(Control control) const { return allowed.has(control); }

  /// Whether the solid arm is the one that the scene's target, branches and diagnoses are about.
  [[nodiscard]] bool is_scenes_arm() const { return shown.source == Presentation::Source::Scene; }
  [[nodiscard]] bool is_iterate() const { return shown.source == Presentation::Source::Iterate; }
  [[nodiscard]] bool is_playback() const { return shown.source == Presentation::Source::Playback; }
  [[nodiscard]] bool inverse() const { return scene.mode == Mode::Inverse; }
  [[nodiscard]] bool has_target() const { return inverse() && shown.has_target; }
  [[nodiscard]] const Vec3& target() const { return scene.target().goal.pose.p; }
  [[nodiscard]] int active_slot() const {
    const int branch = shown.tile ? active : result.active;
    return branch >= 0 ? result.branches[branch].slot : 0;
  }
  /// Whether the solid arm is the one that `analysis` is of, as it is everywhere but in another branch's tile.
  [[nodiscard]] bool is_analysed() const { return !shown.tile || active == result.active; }
  /// The branch that is pointed at, if it is to be brought out from among the others; or else −1.
  [[nodiscard]] int lifted() const { return !shown.tile && view.hover.branch != active ? view.hover.branch : -1; }
  [[nodiscard]] bool shows_ghosts() const {
    return view.layers.ghosts && !shown.tile && !shown.is_diagram && !is_playback() && (has_target() || !inverse());
  }
  [[nodiscard]] bool shows_ghost(int branch) const {
    return inverse() && view.tool == Tool::Explore && branch != active && (shows_ghosts() || branch == lifted());
  }
  [[nodiscard]] bool has_pointer() const { return view.pointer && camera.rect.contains(*view.pointer); }
  /// The size of what is drawn round a target, as a share of the usual: less in a small tile.
  [[nodiscard]] float gizmo_share() const {
    return shown.tile ? std::min(1.0F, std::min(camera.rect.size().x, camera.rect.size().y) / px(400)) : 1;
  }
  [[nodiscard]] bool flat() const { return camera.plane.has_value(); }
  /// The normal of the plane in which a point is dragged: the arm's own, or the screen's.
  [[nodiscard]] Vec3 facing() const { return plane_of_scene ? plane_of_scene->z() : Vec3(camera.orientation().col(2)); }
  [[nodiscard]] float px(float points) const { return points * view.scale; }
  /// The length at `p` that looks `points` long.
  [[nodiscard]] double metres(float points, const Vec3& p) const { return px(points) * camera.metres_per_pixel(p); }
  [[nodiscard]] Outline project(const std::vector<Vec3>& points) const {
    Outline line;
    for (const Vec3& p : points) line.push_back(camera.project(p));
    return line;
  }
};

}  // namespace iklab
