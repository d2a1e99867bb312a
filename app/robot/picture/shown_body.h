#pragma once

#include "app/draw/labels.h"
#include "app/robot/picture/brush.h"

namespace iklab {

/// The link whose controls are on show. Until one is clicked, it is that of the first target that is not pinned.
[[nodiscard]] int chosen_link_of(const Scene& scene, const ViewState& view);
/// The index of that link's target, or −1. A chain has only the one.
[[nodiscard]] int chosen_target_of(const Scene& scene, const ViewState& view);
/// Red while it is not met. A whole body's targets otherwise have their limbs' colours.
[[nodiscard]] Colour target_colour(const FrameContext& context, int target);

/// A whole body as it is on show: the scene's, or a frame of its walk or its capture.
struct ShownBody {
  explicit ShownBody(const FrameContext& context_);

  const FrameContext& context;
  const BodyModel& model = *context.derived.body_model();
  const SolveResult& result = context.result;
  const Body& body = *context.scene.body;
  bool is_playing = context.is_playback();
  const JointVector& q = context.q;
  const FrameTargets& targets = is_playing ? context.shown.targets : context.scene.targets;
  std::vector<Pose> poses = model.link_poses(q);
  int chosen_link = chosen_link_of(context.scene, context.view);
  int chosen_target = is_playing ? -1 : chosen_target_of(context.scene, context.view);
  double radius;  ///< of a bare link

  [[nodiscard]] Colour limb_colour(int target) const {
    return targets[target].pinned ? context.palette.text : context.palette.branch(target);
  }
  /// From joint to joint, base to tip, with the whole body at `body_q`.
  [[nodiscard]] static std::vector<Vec3> line_of(const Limb& limb, const JointVector& body_q, const Pose& base = {});
  /// Whether that branch of a target's own limb is drawn as a ghost.
  [[nodiscard]] bool shows_branch(int target, int branch) const;
  [[nodiscard]] bool shows_mode(int mode) const;
};

void fit_camera_to_body(const FrameContext& context, bool for_gallery, Camera& camera);
void draw_tree(const ShownBody& shown, LabelPlacer& labels, DrawList& picture);
void draw_mechanism(const ShownBody& shown, LabelPlacer& labels, DrawList& picture);
/// The ground, the footprints, the support and the centre of mass.
void draw_footing(const ShownBody& shown, LabelPlacer& labels, DrawList& picture);
void annotate_targets(const ShownBody& shown, LabelPlacer& labels, Marks& marks);

}  // namespace iklab
