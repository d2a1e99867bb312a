// Poses and Jacobians, for one configuration or for many.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/derivation/book_symbols.h"
#include "core/derivation/frames.h"
#include "core/io/tables/orientation.h"
#include "core/kinematics/jacobians.h"
#include "core/kinematics/singularity.h"
#include "core/library/prepared_robot.h"
#include "core/platform/parallel.h"

namespace iklab {
namespace {

/// Calls `work` for each row on every core, in rounds of a few hundredths of a second for a chain. If it throws, this
/// throws the same for the first row that did.
void for_each_row(const PreparedRobot& robot, size_t rows, const Kinematics::Cancel& cancel,
                  const std::function<void(size_t)>& work) {
  if (rows == 1) return work(0);
  constexpr size_t kSharesInRound = 64;
  const size_t share_size = robot.whole ? 1 : 1024;
  for (size_t done = 0; done < rows; done += share_size * kSharesInRound) {
    if (cancel && cancel()) throw Kinematics::Cancelled();
    std::vector<std::string> errors(std::min(kSharesInRound, (rows - done - 1) / share_size + 1));
    in_parallel(count(errors), [&](int share) {
      size_t row = done + share * share_size;
      try {
        for (const size_t end = std::min(rows, row + share_size); row < end; ++row) work(row);
      } catch (const std::exception& error) {
        errors[share] = fmt::format("row {}: {}", row, error.what());
      }
    });
    for (const std::string& error : errors) {
      if (!error.empty()) throw std::invalid_argument(error);
    }
  }
}

Pose tool_pose_of(const PreparedRobot& robot, std::span<const double> values) {
  if (!robot.whole) return tool_pose(robot.chain(), robot.checked_joints(values));
  const int first = first_unpinned_target(robot.scene.targets);
  const int link = first < 0 ? robot.scene.tip() : robot.scene.targets[first].link;
  return robot.whole->link_poses(robot.configuration(values))[link];
}

/// Writes one kind of Jacobian for any configuration of a chain.
class JacobianWriter {
 public:
  JacobianWriter(const PreparedRobot& robot, const Kinematics::JacobianForm& asked)
      : robot_(robot), frame_(asked.frame) {
    robot.require_chain("a Jacobian");
    const auto kind = std::ranges::find(kJacobianKindNames, asked.kind) - kJacobianKindNames.begin();
    if (kind == count(kJacobianKindNames))
      throw std::invalid_argument(fmt::format("there is no \"{}\" Jacobian; the kinds are {}", asked.kind,
                                              fmt::join(kJacobianKindNames, ", ")));
    kind_ = static_cast<JacobianKind>(kind);
    if (!asked.euler.empty() && kind_ != JacobianKind::Analytic)
      throw std::invalid_argument("Euler angles are for the analytic Jacobian");
    euler_ = or_throw(orientation_named(asked.euler.empty() ? "ZYZ" : asked.euler));
    if (euler_.kind != OrientationForm::Kind::Euler)
      throw std::invalid_argument(fmt::format("\"{}\" is not an Euler sequence, such as ZYZ or xyz", asked.euler));
    if (frame_.empty()) return;
    if (kind_ == JacobianKind::Analytic || kind_ == JacobianKind::Body)
      throw std::invalid_argument(fmt::format("the {} Jacobian has a frame of its own", asked.kind));
    convention_ = own_convention(robot.scene.arm());
    if (!frame_at(robot.scene.q))
      throw std::invalid_argument(fmt::format("there is no frame \"{}\"; the frames are base, 0 to {}, and tool",
                                              frame_, robot.chain().joints.size()));
  }

  void write(std::span<const double> values, double* by_rows) const {
    const JointVector q = robot_.checked_joints(values);
    const ChainKinematics kinematics = kinematics_at(robot_.chain(), q);
    JacobianForm form{.kind = kind_, .angular_first = puts_angular_first({}, kind_)};
    if (!frame_.empty()) form.T_base_frame = frame_at(q).value_or(Pose());
    if (kind_ == JacobianKind::Analytic)
      form.euler = {euler_.axes, euler_.moving_axes, Vec3(numbers_of(euler_, kinematics.tool.R).data())};
    const std::optional<WrittenJacobian> written = written_jacobian(robot_.chain(), kinematics, form);
    if (!written)
      throw std::invalid_argument(
          fmt::format("the {} angles are in gimbal lock here, so they have no Jacobian; choose another sequence",
                      euler_.sequence()));
    Eigen::Map<Eigen::Matrix<double, 6, Eigen::Dynamic, Eigen::RowMajor>>(by_rows, 6, q.size()) = written->J;
  }

 private:
  [[nodiscard]] std::optional<Pose> frame_at(const JointVector& q) const {
    return pose_of_frame(frame_steps(robot_.scene, robot_.chain(), q, convention_), frame_);
  }

  const PreparedRobot& robot_;
  std::string frame_;
  JacobianKind kind_ = JacobianKind::Geometric;
  OrientationForm euler_;
  DhConvention convention_ = DhConvention::Standard;
};

}  // namespace

Kinematics::ToolPose Kinematics::forward(const std::vector<double>& q) const {
  const Pose tool = tool_pose_of(*prepared_, q);
  const Eigen::Vector4d wxyz = to_quaternion(tool.R);
  return {{tool.p.x(), tool.p.y(), tool.p.z()}, {wxyz[0], wxyz[1], wxyz[2], wxyz[3]}};
}

Kinematics::Matrix Kinematics::forward_matrix(const std::vector<double>& q) const {
  return matrix_by_rows(tool_pose_of(*prepared_, q));
}

void Kinematics::forward_all(const double* q, size_t rows, double* matrices, const Cancel& cancel) const {
  const size_t dof = prepared_->chain().variables.size();
  for_each_row(*prepared_, rows, cancel, [&](size_t row) {
    const Matrix T = matrix_by_rows(tool_pose_of(*prepared_, {q + row * dof, dof}));
    std::ranges::copy(T, matrices + row * T.size());
  });
}

std::vector<Kinematics::NamedMatrix> Kinematics::link_poses(const std::vector<double>& q) const {
  const PreparedRobot& robot = *prepared_;
  const Robot& model = *robot.scene.robot;
  const JointVector all = robot.configuration(q);
  const std::vector<Pose> poses =
      robot.whole ? robot.whole->link_poses(all) : LinkPoses(model, robot.chain(), robot.scene.base).at(all);
  std::vector<NamedMatrix> named(model.links.size());
  for (size_t i = 0; i < named.size(); ++i) named[i] = {model.links[i].name, matrix_by_rows(poses[i])};
  return named;
}

std::vector<Kinematics::NamedMatrix> Kinematics::assembly_modes(const std::vector<double>& q) const {
  const PreparedRobot& robot = *prepared_;
  if (robot.scene.robot->loops.empty()) throw std::runtime_error("only a closed chain has assembly modes");
  const SolveResult result = robot.whole_at(robot.checked_joints(q));
  std::vector<NamedMatrix> modes;
  for (const Branch& mode : result.branches)
    modes.push_back(
        {mode.name(), matrix_by_rows(robot.whole->link_poses(mode.solution.q)[robot.scene.targets[0].link])});
  return modes;
}

std::vector<double> Kinematics::jacobian(const std::vector<double>& q, const JacobianForm& form) const {
  std::vector<double> by_rows(6 * q.size());
  JacobianWriter(*prepared_, form).write(q, by_rows.data());
  return by_rows;
}

std::vector<double> Kinematics::jacobian(const std::vector<double>& q) const { return jacobian(q, {}); }

void Kinematics::jacobian_all(const double* q, size_t rows, const JacobianForm& form, double* jacobians,
                              const Cancel& cancel) const {
  const JacobianWriter writer(*prepared_, form);
  const size_t dof = prepared_->chain().variables.size();
  for_each_row(*prepared_, rows, cancel, [&](size_t row) {
    writer.write({q + row * dof, dof}, jacobians + row * 6 * dof);
  });
}

Kinematics::Dexterity Kinematics::dexterity(const std::vector<double>& q) const {
  const PreparedRobot& robot = *prepared_;
  robot.require_chain("dexterity");
  const iklab::Dexterity found = dexterity_at(robot.chain(), robot.own, robot.own_rank, robot.checked_joints(q));
  return {{found.singular_values.begin(), found.singular_values.end()},
          found.manipulability(),
          found.condition_number(),
          found.clearance,
          found.is_singular()};
}

}  // namespace iklab
