#include "core/io/tables/orientation.h"

#include <fmt/format.h>

namespace iklab {
namespace {

/// Rounding to one decimal moves a quaternion's length by less than this, and rounding to two does so for RᵀR.
constexpr double kMaxRounding = 0.1;

/// The sequence of each maker's three angles, in the order in which its controller prints them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kMakersAngles = {{{"kuka", "ZYX"},
                                                                                          {"epson", "ZYX"},
                                                                                          {"fanuc", "xyz"},
                                                                                          {"yaskawa", "xyz"},
                                                                                          {"mitsubishi", "xyz"},
                                                                                          {"denso", "xyz"},
                                                                                          {"kawasaki", "ZYZ"},
                                                                                          {"comau", "ZYZ"},
                                                                                          {"doosan", "ZYZ"},
                                                                                          {"staubli", "XYZ"}}};

std::optional<OrientationForm> euler_sequence(std::string_view letters) {
  if (letters.size() != 3 || letters[0] == letters[1] || letters[1] == letters[2]) return std::nullopt;
  OrientationForm form;
  form.moving_axes = letters.find_first_not_of("XYZ") == std::string_view::npos;
  if (!form.moving_axes && letters.find_first_not_of("xyz") != std::string_view::npos) return std::nullopt;
  for (int i = 0; i < 3; ++i) form.axes[i] = letters[i] - (form.moving_axes ? 'X' : 'x');
  return form;
}

/// A rotation about a moving axis multiplies on the right, and one about a fixed axis on the left.
Mat3 from_euler(const OrientationForm& form, std::span<const double> angles) {
  Mat3 R = Mat3::Identity();
  for (int i = 0; i < 3; ++i) {
    const Mat3 turn = rotation_about(Vec3::Unit(form.axes[i]), angles[i]);
    R = form.moving_axes ? Mat3(R * turn) : Mat3(turn * R);
  }
  return R;
}

/// Solves R = R_a(first) R_b(second) R_c(third). The third rotation leaves its own axis c alone, so where R takes c
/// gives the first two angles.
Vec3 moving_angles(const Vec3& a, const Vec3& b, const Vec3& c, const Mat3& R) {
  const Vec3 carried = R * c;
  // In gimbal lock only the sum of the outer angles counts, and the third takes it all.
  const bool locked = across(a, carried).norm() < 1e-14;
  const Vec3 side_before_first = a == c ? b.cross(c) : c;
  const double first = locked ? 0 : angle_about(a, side_before_first, carried);
  const Mat3 last_two = rotation_about(a, -first) * R;
  double second = angle_about(b, c, last_two * c);
  if (a == c) second = std::abs(second);
  const Mat3 last = rotation_about(b, -second) * last_two;
  // A half turn is positive, as it is for a joint. A whole turn is added for that, so that the rotation stays exact.
  const auto signed_as_usual = [](double angle) { return angle < 0 && wrap_angle(angle) > 0 ? angle + kTurn : angle; };
  return {signed_as_usual(first), second, signed_as_usual(angle_about(c, b, last * b))};
}

/// Rotations about fixed axes are the same rotations about moving ones, in the opposite order.
Vec3 to_euler(const OrientationForm& form, const Mat3& R) {
  const Vec3 a = Vec3::Unit(form.axes[0]), b = Vec3::Unit(form.axes[1]), c = Vec3::Unit(form.axes[2]);
  return form.moving_axes ? moving_angles(a, b, c, R) : Vec3(moving_angles(c, b, a, R).reverse());
}

Result<Mat3> from_rounded_quaternion(const Eigen::Vector4d& wxyz) {
  if (wxyz.norm() < 1e-9) return Error{"the quaternion has zero length"};
  if (std::abs(wxyz.norm() - 1) > kMaxRounding)
    return Error{fmt::format("a rotation's quaternion has length 1, and this one has {:.3g}", wxyz.norm())};
  return from_quaternion(wxyz);
}

Result<Mat3> from_rounded_matrix(Mat3 R) {
  if (!((R.transpose() * R - Mat3::Identity()).norm() < kMaxRounding) || R.determinant() < 0)
    return Error{
        "the 3 × 3 matrix is not a rotation: the columns must be of unit length, square to each other, and "
        "right-handed"};
  for (int i = 0; i < 5; ++i) R = (R + R.inverse().transpose()) / 2;  // Newton's iteration to the nearest rotation
  return R;
}

}  // namespace

int OrientationForm::size() const {
  if (kind == Kind::Matrix) return 9;
  return kind == Kind::Euler || kind == Kind::RotationVector ? 3 : 4;
}

std::string OrientationForm::sequence() const {
  std::string letters;
  for (const int axis : axes) letters += (moving_axes ? "XYZ" : "xyz")[axis];
  return letters;
}

Result<OrientationForm> orientation_named(std::string_view name) {
  using Kind = OrientationForm::Kind;
  name = trimmed(name);
  if (const std::optional<OrientationForm> form = euler_sequence(name)) return *form;
  const std::string lower = lower_case(name);
  if (lower == "rotvec" || lower == "ur") return OrientationForm{Kind::RotationVector};
  if (lower == "wxyz" || lower == "abb") return OrientationForm{Kind::Quaternion};
  if (lower == "xyzw") return OrientationForm{Kind::QuaternionXyzw};
  std::string makers = "ur, abb";
  for (const auto& [maker, sequence] : kMakersAngles) {
    makers.append(", ").append(maker);
    if (lower != maker) continue;
    OrientationForm form = *euler_sequence(sequence);
    form.is_in_degrees = true;
    return form;
  }
  return Error{fmt::format(
      "\"{}\" is not a way to write an orientation. An Euler sequence is three axes, with no two neighbours alike, "
      "in capitals for moving axes (ZYZ) or in small letters for fixed ones (xyz). The others are rotvec, wxyz, xyzw, "
      "and the makers {}",
      name, makers)};
}

Result<Mat3> rotation_from(const OrientationForm& form, std::span<const double> numbers) {
  using Kind = OrientationForm::Kind;
  const Vec3 first_three(numbers.data());
  switch (form.kind) {
    case Kind::Euler: return from_euler(form, numbers);
    case Kind::RotationVector: return rotation_about(first_three.normalized(), first_three.norm());
    case Kind::Quaternion: return from_rounded_quaternion(Eigen::Vector4d(numbers.data()));
    case Kind::QuaternionXyzw: return from_rounded_quaternion({numbers[3], numbers[0], numbers[1], numbers[2]});
    case Kind::AxisAngle:
      if (first_three.norm() < 1e-9 && numbers[3] != 0) return Error{"the axis of the rotation has zero length"};
      return rotation_about(first_three.normalized(), numbers[3]);
    case Kind::Matrix: break;
  }
  return from_rounded_matrix(Mat3(numbers.data()).transpose());
}

std::vector<double> numbers_of(const OrientationForm& form, const Mat3& R) {
  using Kind = OrientationForm::Kind;
  const auto listed = [](const auto& values) {
    return std::vector<double>(values.data(), values.data() + values.size());
  };
  const Eigen::Vector4d q = to_quaternion(R);
  const Vec3 turn = rotation_vector(R);
  const Vec3 axis = turn.norm() > 0 ? turn.normalized() : Vec3::UnitZ();
  switch (form.kind) {
    case Kind::Euler: return listed(to_euler(form, R));
    case Kind::RotationVector: return listed(turn);
    case Kind::Quaternion: return listed(q);
    case Kind::QuaternionXyzw: return {q[1], q[2], q[3], q[0]};
    case Kind::AxisAngle: return {axis.x(), axis.y(), axis.z(), turn.norm()};
    case Kind::Matrix: break;
  }
  return listed(Mat3(R.transpose()));
}

Result<Pose> pose_from_rows(std::span<const double> numbers) {
  if (numbers.size() != 12 && numbers.size() != 16)
    return Error{fmt::format("a pose is a 4 × 4 matrix, of 16 numbers or the first 12, but this has {}",
                             numbers.size() > 16 ? "more than 16" : std::to_string(numbers.size()))};
  if (numbers.size() == 16 && (Eigen::Vector4d(numbers.data() + 12) - Eigen::Vector4d::UnitW()).norm() > 1e-9)
    return Error{"the last row of a pose is 0 0 0 1. Is this matrix transposed?"};
  const Eigen::Map<const Eigen::Matrix<double, 3, 4, Eigen::RowMajor>> rows(numbers.data());
  const Result<Mat3> R = from_rounded_matrix(rows.leftCols<3>());
  if (!R) return R.error();
  return Pose{*R, rows.col(3)};
}

std::string euler_product(const OrientationForm& form, const std::array<std::string, 3>& angles) {
  const auto factor = [&](int i) { return fmt::format("R{}({})", "xyz"[form.axes[i]], angles[i]); };
  return fmt::format("{} {} {}", factor(form.moving_axes ? 0 : 2), factor(1), factor(form.moving_axes ? 2 : 0));
}

}  // namespace iklab
