// A trajectory as numbers: each joint's position, speed and acceleration at every tick.

#include <fmt/format.h>

#include "core/io/exports/motion_exports.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/number_list.h"
#include "core/io/tables/table.h"
#include "core/io/text/escape.h"
#include "core/io/text/json_writer.h"

namespace iklab {
namespace {

Result<Exported> write_trajectory_csv(const Scene& scene, const Trajectory& trajectory) {
  return Exported{trajectory_csv(scene, trajectory)};
}

Json ros_time_json(long long nanoseconds) {
  constexpr long long kNanosecondsPerSecond = 1'000'000'000;
  return {{"sec", nanoseconds / kNanosecondsPerSecond}, {"nanosec", nanoseconds % kNanosecondsPerSecond}};
}

/// The fields are those of ROS 2's trajectory_msgs/JointTrajectory.
Result<Exported> write_trajectory_json(const Scene& scene, const Trajectory& trajectory) {
  const Chain chain = scene.variables();
  const std::vector<int> columns = tabled_columns(scene);
  const std::string& frame = scene.robot->links[scene.body ? Tree(*scene.robot).root : scene.base].name;
  Json json = {
      {"header", {{"stamp", ros_time_json(0)}, {"frame_id", scene.body && scene.body->floats ? "world" : frame}}},
      {"joint_names", Json::array()},
      {"points", Json::array()}};
  for (const int j : columns) json["joint_names"].push_back(chain.variables[j].name);
  for (int tick = 0; tick < trajectory.q.size(); ++tick) {
    Json positions, velocities, accelerations;
    for (const int j : columns) {
      // Adding zero turns −0 into 0.
      positions.push_back(trajectory.q.at(tick, j) + 0.0);
      velocities.push_back(trajectory.speed(tick, j) + 0.0);
      accelerations.push_back(trajectory.acceleration(tick, j) + 0.0);
    }
    json["points"].push_back({{"positions", std::move(positions)},
                              {"velocities", std::move(velocities)},
                              {"accelerations", std::move(accelerations)},
                              {"effort", Json::array()},
                              {"time_from_start", ros_time_json(tick * std::llround(1e9 * Trajectory::kTick))}});
  }
  return Exported{json_document(json)};
}

}  // namespace

std::string trajectory_csv(const Scene& scene, const Trajectory& trajectory) {
  const Chain chain = scene.variables();
  const std::vector<int> columns = tabled_columns(scene);
  std::string text = "time";
  for (const char* suffix : {"", " speed", " acceleration"}) {
    for (const int j : columns) {
      const Variable& variable = chain.variables[j];
      // A unit tells a joint from the column of the same name.
      const bool clashes = *suffix == '\0' && is_listed(lower_case(variable.name), kTrajectoryColumns);
      const char* unit = variable.is_prismatic ? " (m)" : " (rad)";
      text.append(",").append(csv_text(variable.name + (clashes ? unit : suffix)));
    }
  }
  text += trajectory.grasps.empty() ? "\n" : ",gripper\n";
  for (int tick = 0; tick < trajectory.q.size(); ++tick) {
    text += fmt::format("{:.2f}", tick * Trajectory::kTick);
    for (const int j : columns) text.append(",").append(exact_text(trajectory.q.at(tick, j)));
    for (const int j : columns) text += fmt::format(",{:.9g}", trajectory.speed(tick, j) + 0.0);
    for (const int j : columns) text += fmt::format(",{:.9g}", trajectory.acceleration(tick, j) + 0.0);
    text += trajectory.grasps.empty() ? "\n" : fmt::format(",{:.3g}\n", trajectory.closure(tick));
  }
  return text;
}

Format trajectory_format() {
  const Format json{.name = "trajectory-json",
                    .extension = ".json",
                    .group = "Motion",
                    .title = "Trajectory, ROS JSON",
                    .about = "The same, with the fields of a ROS JointTrajectory.",
                    .holds = {.tree = true, .loops = true},
                    .write = write_scene_path<write_trajectory_json>,
                    .write_timed = write_trajectory_json};
  return {.name = "trajectory-csv",
          .extension = ".csv",
          .group = "Motion",
          .title = "Trajectory, CSV",
          .about = "Each joint's position, speed and acceleration, 100 times a second.",
          .holds = {.tree = true, .loops = true},
          .write = write_scene_path<write_trajectory_csv>,
          .write_timed = write_trajectory_csv,
          .variants = {json},
          .order = 100};
}

}  // namespace iklab
