#include "app/draw/number_text.h"

#include "core/ik/serial/wording.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

/// About as wide as the window's digits.
Pixel measure_digits(const std::string& text, TextStyle style) {
  const auto letters = std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
  return {static_cast<float>(letters) * (style == TextStyle::Script ? 5.5F : style == TextStyle::Small ? 7 : 8), 16};
}

double read_back(std::string text) {
  for (size_t at = text.find("−"); at != std::string::npos; at = text.find("−"))
    text.replace(at, std::string("−").size(), "-");
  return text == "≈ 0" ? 0 : std::stod(text);
}

TEST(NumberText, ACellShowsEveryTypedDigitThatCanFit) {
  EXPECT_EQ(cell_text(-0.0542, kMetre, 50, measure_digits).text, "−0.0542");
  EXPECT_EQ(cell_text(-0.0542, kMetre, 34, measure_digits).text, "-.0542");
  EXPECT_EQ(cell_text(-1.5e-6, kMetre, 50, measure_digits).text, "−1.5e−6");
  EXPECT_EQ(cell_text(-1.5e-6, kMetre, 34, measure_digits).text, "≈ 0");
  EXPECT_EQ(cell_text(0.67183, kMetre, 40, measure_digits).text, "0.67183");
  EXPECT_EQ(cell_text(to_radians(-90), kDegree, 40, measure_digits).text, "−90°");
  EXPECT_EQ(cell_text(1.5708, kDegree, 50, measure_digits).text, "90.00°");  // near a right angle, but not one
  EXPECT_EQ(field_text(0.39225, kMetre, 90, measure_digits).text, "0.39225 m");
}

TEST(NumberText, ACellIsWholeOrSaysThatItIsRoundedAndIsNeverFarOut) {
  Rng rng(1);
  for (int seed = 0; seed < 3000; ++seed) {
    const Unit unit = std::array{kMetre, kMillimetre, kInch, kDegree, kRadian}[seed % 5];
    const double step = std::pow(10, -(seed / 5 % 6));
    const double typed = step * std::round(rng.uniform(-1, 1) * std::pow(10, rng.uniform(-3, 2.5)) / step);
    const auto width = static_cast<float>(rng.uniform(34, 70));
    const NumberText shown = cell_text(typed * unit.in_si, unit, width, measure_digits);
    SCOPED_TRACE(testing::Message() << typed << " shows as " << shown.text);
    EXPECT_NEAR(read_back(shown.text), typed, shown.is_rounded ? std::max(0.05 * std::abs(typed), 1e-4) : 1e-12);
    EXPECT_LE(measure_digits(shown.text, shown.style).x, width);
    EXPECT_TRUE(width < 61 || !shown.is_rounded);
  }
}

}  // namespace
}  // namespace iklab
