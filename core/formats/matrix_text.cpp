#include <fmt/format.h>

#include "core/formats/dh_text.h"

namespace iklab {
namespace {

/// The numbers among `text`. Words, such as `T` or `np.array`, are passed over.
std::vector<double> numbers_among(std::string_view text, std::string_view separators) {
  std::vector<double> numbers;
  for (size_t at = 0; at < text.size() && numbers.size() <= 16;) {
    std::string word(text.substr(at, text.find_first_of(separators, at) - at));
    at += word.size() + 1;
    word.erase(word.find_last_not_of(',') + 1);
    std::replace(word.begin(), word.end(), ',', '.');
    if (const Result<double> value = parse_quantity(word, kPlain)) numbers.push_back(*value);
  }
  return numbers;
}

}  // namespace

Result<Pose> parse_matrix(std::string_view text, const Unit& unit) {
  // Commas inside a number are decimal, if that gives a whole matrix. Otherwise they separate.
  const std::string separators = " \t\r\n;[](){}=&|\\";
  std::vector<double> numbers = numbers_among(text.substr(0, 4000), separators);
  if (numbers.size() != 12 && numbers.size() != 16) numbers = numbers_among(text.substr(0, 4000), separators + ",");
  if (numbers.size() != 12 && numbers.size() != 16)
    return Error{fmt::format("a pose is a 4 × 4 matrix, but this has {} numbers",
                             numbers.size() > 16 ? "more than 16" : std::to_string(numbers.size()))};
  if (numbers.size() == 16 && Eigen::Vector4d(numbers.data() + 12) != Eigen::Vector4d::UnitW())
    return Error{"the last row of a pose is 0 0 0 1. Is this matrix transposed?"};
  const Eigen::Map<const Eigen::Matrix<double, 3, 4, Eigen::RowMajor>> rows(numbers.data());
  Pose pose{rows.leftCols<3>(), unit.in_si * rows.col(3)};
  if (!((pose.R.transpose() * pose.R - Mat3::Identity()).norm() < 0.1) || pose.R.determinant() < 0)
    return Error{
        "its top left 3 × 3 is not a rotation: the columns must be of unit length, square to each other, and "
        "right-handed"};
  for (int i = 0; i < 5; ++i)
    pose.R = (pose.R + pose.R.inverse().transpose()) / 2;  // Newton's way to the nearest rotation
  return pose;
}

}  // namespace iklab
