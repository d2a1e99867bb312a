#pragma once

// Arms to test on, written from their published dimensions.

#include "core/formats/presets.h"
#include "core/math/rng.h"
#include "core/model/dh.h"
#include "core/scene/scene.h"

namespace iklab {

/// Standard DH columns, with angles in degrees. `kinds` is a string such as "RRPRRR".
Rig dh_rig(const std::vector<double>& a, const std::vector<double>& alpha_deg, const std::vector<double>& d,
           const std::string& kinds = "", const std::vector<double>& theta_deg = {},
           DhConvention convention = DhConvention::Standard);
Rig planar_rig(const std::vector<double>& lengths);

/// One joint as URDF has it. An axis of zero length makes it fixed.
struct JointSpec {
  Vec3 xyz, rpy, axis;
  std::optional<Interval> limits_deg = {};
  std::optional<Mimic> mimic = {};
};
Rig rig_of(const std::vector<JointSpec>& joints);

Rig puma_rig();
Rig ur5_rig();
Rig irb120_rig();
Rig jaco_rig();
Rig magician_rig();
Rig painting_rig();
Rig iiwa_rig();
Scene preset_scene(std::string_view name);

/// A chain whose joints are independent for the task. A `square` one has right-angle twists and many zero lengths.
Rig random_rig(Rng& rng, const std::string& kinds, TaskKind task, bool square);
/// The same arm with every link's frame drawn elsewhere, and some axes reversed. `signs` gets −1 for those.
Rig redrawn(Rig rig, Rng& rng, JointVector& signs);

Chain chain_from(const Rig& rig);
/// Degrees for the turning joints, metres for the sliding ones.
JointVector joints_in_degrees(const Chain& chain, const std::vector<double>& values);

/// Those that are one serial chain.
std::vector<Preset> arm_presets();

}  // namespace iklab
