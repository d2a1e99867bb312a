// A robot written out: in symbols, or as a file for another program.

#include <fmt/format.h>

#include "core/derivation/frames.h"
#include "core/ik/parallel/parallel_ik.h"
#include "core/io/exports/derivation_output.h"
#include "core/io/exports/exports.h"
#include "core/io/text/text_file.h"
#include "core/kinematics/mobility.h"
#include "core/library/prepared_robot.h"

namespace iklab {
namespace {

/// Gives `write` a chain's derivation, or a closed chain's formulas.
template <class Write>
std::string written_derivation(const PreparedRobot& robot, std::optional<Kinematics::Task> task, const Write& write) {
  Scene scene = robot.scene;
  const auto* closed = dynamic_cast<const ParallelIk*>(robot.whole.get());
  if (closed != nullptr && scene.body->mechanism && (!task || checked_task(*task) == robot.own.kind))
    return write(loop_formulas(*scene.body->mechanism, closed->mechanism()));
  robot.require_chain("this derivation");
  const TaskKind kind = task ? checked_task(*task) : robot.own.kind;
  if (kind != robot.own.kind && kind != TaskKind::Position && !can_match(robot.chain(), kind))
    throw std::invalid_argument(fmt::format("this arm has too few joints for the task \"{}\"", name_of(kind)));
  scene.target().task = kind;
  target_the_tool(scene);
  const DhConvention convention =
      scene.named_lengths.empty() ? own_convention(scene.arm()) : scene.named_lengths[0].convention;
  const SerialSolver& solver = robot.solver(task_for(robot.chain(), kind), scene.solver_options()).serial;
  return write(or_throw<std::runtime_error>(whole_derivation(scene, solver, convention)));
}

}  // namespace

std::string Kinematics::derivation_json(std::optional<Task> task) const {
  return written_derivation(*prepared_, task, [](const auto& formulas) { return iklab::derivation_json(formulas); });
}

std::string Kinematics::derivation_text(std::optional<Task> task) const {
  return written_derivation(*prepared_, task, [](const auto& formulas) { return derivation_plain_text(formulas); });
}

Kinematics::File Kinematics::exported(const std::string& format, const std::string& path) const {
  const Format* chosen =
      format.empty() ? export_format_with_extension(extension_of(path)) : export_format_named(format);
  if (chosen == nullptr) {
    std::string names;
    for (const Format& each : export_formats())
      names += fmt::format("{}{} ({})", names.empty() ? "" : ", ", each.name, each.extension);
    throw std::invalid_argument(
        fmt::format("\"{}\" names no format; the formats are {}", format.empty() ? path : format, names));
  }
  Exported file = or_throw<std::runtime_error>(
      export_scene(*chosen, prepared_->scene, {.folder = std::filesystem::path(path).parent_path()}));
  return {std::move(file.text), std::move(file.warnings)};
}

}  // namespace iklab
