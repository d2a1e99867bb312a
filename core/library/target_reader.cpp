#include "core/library/target_reader.h"

#include <fmt/format.h>

#include "core/ik/serial/wording.h"
#include "core/io/tables/pose_files.h"

namespace iklab {
namespace {

/// Whether a 4 × 4 matrix is a pose to the last digits of a double, as one that a program has computed is. Its first
/// two rows are then of unit length and square to each other, and the third is their cross product.
bool is_clean_pose(const double* m) {
  constexpr double kRoundoff = 2e-14;  // some ten units in the last place for each of the six terms
  const double error = std::abs(m[0] * m[0] + m[1] * m[1] + m[2] * m[2] - 1) +
                       std::abs(m[4] * m[4] + m[5] * m[5] + m[6] * m[6] - 1) +
                       std::abs(m[0] * m[4] + m[1] * m[5] + m[2] * m[6]) + std::abs(m[1] * m[6] - m[2] * m[5] - m[8]) +
                       std::abs(m[2] * m[4] - m[0] * m[6] - m[9]) + std::abs(m[0] * m[5] - m[1] * m[4] - m[10]);
  return error < kRoundoff && m[3] * m[3] + m[7] * m[7] + m[11] * m[11] < kLongestLength * kLongestLength &&
         m[12] == 0 && m[13] == 0 && m[14] == 0 && m[15] == 1;
}

/// Whether `typed_number` is sure to find that a program gave the number in full, which this tells without printing
/// it. Thirteen digits need at most 13 decimals from 0.1 on, and 15 from 0.001 on. Scaled by that power of ten, such a
/// number is a whole one, which a double holds exactly.
bool is_plainly_in_full(double value) {
  const double size = std::abs(value), scale = size < 0.1 ? 1e15 : 1e13;
  return size >= 0.001 && size < 100 && static_cast<double>(std::llrint(size * scale)) / scale != size;
}

}  // namespace

TargetReader::TargetReader(const Chain& chain, Kinematics::Task task, const std::string& form, size_t width)
    : chain_(chain), task_{checked_task(task)}, width_(width), is_matrix_(form == "matrix") {
  if (is_matrix_ || form == "rotation") {
    form_ = OrientationForm{OrientationForm::Kind::Matrix};
  } else if (!form.empty()) {
    form_ = or_throw(orientation_named(form));
    if (form_->is_in_degrees)
      throw std::invalid_argument(
          fmt::format("{} prints degrees; give radians, and the sequence {}", form, form_->sequence()));
  } else if (task_.kind == TaskKind::Pose) {
    throw std::invalid_argument("a pose needs an orientation");
  }
  if (is_matrix_) {
    if (width != 16) throw std::invalid_argument(fmt::format("a pose's matrix has 16 numbers, not {}", width));
    order_ = {3, 7, 11, 0, 1, 2, 4, 5, 6, 8, 9, 10};
    return;
  }
  const size_t rest = form_                              ? form_->size()
                      : task_.kind == TaskKind::Position ? 0
                      : task_.kind == TaskKind::Pointing ? 3
                                                         : 1;
  task_.in_plane = chain.plane && width == rest + 2;
  if (!task_.in_plane && width != rest + 3)
    throw std::invalid_argument(fmt::format(
        "a target of {} is x, y, z{}{}, but this has {}", describe_task(task_.kind), chain.plane ? " or x, y" : "",
        rest > 0 ? fmt::format(" and {} more", rest) : "", counted(static_cast<int>(width), "number")));
  for (size_t i = 0; i < width; ++i) order_.push_back(static_cast<int>(i));
}

Result<Target> TargetReader::target_of(const std::vector<double>& values) const {
  if (!form_) return make_target(chain_, task_, values, {});
  Result<Target> whole = make_target(chain_, {TaskKind::Pose, task_.in_plane}, values, *form_);
  if (!whole || task_.kind == TaskKind::Pose) return whole;
  return target_at(chain_, task_.kind, whole->pose);
}

Result<Target> TargetReader::read(const double* row) const {
  for (size_t i = 0; i < width_; ++i) {
    if (!is_moderate(row[i]))
      return Error{fmt::format("a target's numbers must be finite and within 1000 km, but one is {}", row[i])};
  }
  if (is_matrix_) {
    if (const Result<Pose> pose = pose_from_rows({row, width_}); !pose) return pose.error();
  }
  std::vector<double> values(order_.size());
  std::ranges::transform(order_, values.begin(), [&](int place) { return row[place]; });
  return target_of(values);
}

bool TargetReader::read_into(const double* row, Target& target) const {
  if (is_matrix_ && is_clean_pose(row)) {
    double* const R = target.pose.R.data();
    for (int i = 0; i < 3; ++i) {
      R[i] = row[4 * i];
      R[3 + i] = row[4 * i + 1];
      R[6 + i] = row[4 * i + 2];
      target.pose.p[i] = row[4 * i + 3];
    }
    if (task_.kind != TaskKind::Pose) target = target_at(chain_, task_.kind, target.pose);
    return true;
  }
  if (!form_ && task_.kind == TaskKind::Position) {
    const Vec3 p = task_.in_plane ? *chain_.plane * Vec3(row[0], row[1], 0) : Vec3(row);
    if (p.squaredNorm() < kLongestLength * kLongestLength) {
      target.pose.p = p;
      return true;
    }
  }
  const Result<Target> checked = read(row);
  if (checked) target = *checked;
  return static_cast<bool>(checked);
}

void TargetReader::read_rounding(const double* row, const SerialSolver& solver, Rounding& rounding) const {
  rounding.half_digits.clear();
  rounding.typed = false;
  const bool is_from_a_program = std::ranges::any_of(order_, [&](int place) { return is_plainly_in_full(row[place]); });
  if (is_from_a_program && !solver.has_too_few_joints()) return;
  // Printing a number to count its digits takes longer than solving, so it is not done where they cannot matter. A
  // program's noise is rounded by less than itself, and changing a 1 in a true rotation stretches it without turning
  // it.
  constexpr double kNoise = 1e-14;
  const bool is_true_rotation = is_matrix_ && is_clean_pose(row);
  std::vector<TypedNumber> numbers(order_.size());
  std::ranges::transform(order_, numbers.begin(), [&](int place) {
    const double size = std::abs(row[place]);
    const bool is_harmless = (size > 0 && size < kNoise) || (size == 1 && is_true_rotation && place % 4 != 3);
    return (is_from_a_program && is_harmless) || is_plainly_in_full(size) ? TypedNumber{row[place], 0, true}
                                                                          : typed_number(row[place]);
  });
  rounding.typed = is_typed(numbers);
  if (solver.has_too_few_joints() &&
      std::ranges::any_of(numbers, [](const TypedNumber& n) { return n.half_digit > 0; }))
    rounding = rounding_of(task_, numbers, [&](const std::vector<double>& values) { return target_of(values); });
}

}  // namespace iklab
