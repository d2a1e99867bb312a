#pragma once

#include <fmt/ranges.h>

#include "core/ik/serial/wording.h"

namespace iklab {

/// A number as it is printed, and as it is read back.
struct Printed {
  Printed(double value, const Unit& unit_)
      : unit(unit_), digits(format_short(value / unit_.in_si, unit_.decimals + 1)) {}

  Unit unit;
  std::string digits;

  [[nodiscard]] double value() const { return parse_number(digits).value_or(0) * unit.in_si; }
  [[nodiscard]] std::string tex() const { return digits + (unit == kDegree ? "^\\circ" : ""); }
  [[nodiscard]] std::string text() const {
    return with_minus(digits) + (unit == kDegree ? "°" : " " + std::string(unit.symbol));
  }
};

[[nodiscard]] inline std::string tuple_text(const Vec3& v, const Unit& unit, int parts = 3) {
  std::vector<std::string> digits(parts);
  for (int i = 0; i < parts; ++i) digits[i] = with_minus(Printed(v[i], unit).digits);
  return fmt::format("({}){}{}", fmt::join(digits, ", "), unit.symbol.empty() ? "" : " ", unit.symbol);
}

}  // namespace iklab
