#include "core/io/drawing/svg_geometry.h"

#include <fmt/format.h>

#include "core/math/angles.h"
#include "core/math/units.h"

namespace iklab {
namespace {

constexpr double kFlatTurn = to_radians(6);

/// Numbers may run together, as in `1-2.5.5`, and so may an arc's flags.
class SvgScanner {
 public:
  explicit SvgScanner(std::string_view text) : text_(text) {}

  /// The next character that is no separator, or 0 at the end.
  char peek() {
    text_.remove_prefix(std::min(text_.find_first_not_of(" \t\r\n\f,"), text_.size()));
    return text_.empty() ? '\0' : text_[0];
  }
  char take() {
    const char next = peek();
    text_.remove_prefix(next == '\0' ? 0 : 1);
    return next;
  }
  bool has_number() {
    return peek() != '\0' && std::string_view("+-.0123456789").find(peek()) != std::string_view::npos;
  }

  double number() {
    if (!has_number()) fail("a number");
    if (peek() == '+') take();
    double value = 0;
    const auto [end, error] = read_double(text_, value);
    if (error != std::errc() || !(std::abs(value) < 1e12)) fail("a number below 1e12");
    text_.remove_prefix(end - text_.data());
    return value;
  }
  Vec2 point() {
    const double x = number();
    return {x, number()};
  }
  bool flag() {
    if (peek() != '0' && peek() != '1') fail("an arc's flag, 0 or 1,");
    return take() == '1';
  }
  [[nodiscard]] std::string_view rest() const { return text_; }
  [[noreturn]] void fail(std::string_view wanted) const {
    throw Error{fmt::format("{} is needed {}", wanted,
                            text_.empty() ? "at its end" : fmt::format("at \"{}\"", text_.substr(0, 12)))};
  }

 private:
  std::string_view text_;
};

class PathPen {
 public:
  explicit PathPen(std::string_view data) : scanner_(data) {}

  std::vector<Polyline> draw() {
    for (char command = 0; scanner_.peek() != '\0';) {
      // Numbers with no letter repeat the last command; after a move, they are lines.
      if (!scanner_.has_number() || command == 0 || std::toupper(command) == 'Z') {
        if (std::string_view(lines_.empty() ? "Mm" : "MmZzLlHhVvCcSsQqTtAa").find(scanner_.peek()) ==
            std::string_view::npos)
          scanner_.fail(lines_.empty() ? "a move, M," : "a command");
        command = scanner_.take();
      } else if (command == 'M' || command == 'm') {
        command = command == 'M' ? 'L' : 'l';
      }
      obey(static_cast<char>(std::toupper(command)), command >= 'a' ? at_ : Vec2::Zero());
    }
    std::erase_if(lines_, [](const Polyline& line) { return line.size() < 2; });
    return std::move(lines_);
  }

 private:
  void obey(char command, const Vec2 origin) {
    const auto point = [&]() -> Vec2 { return origin + scanner_.point(); };
    // S and T mirror the last control point, if the last command was a curve of their kind.
    const bool mirrors = command == 'S' ? last_ == 'C' || last_ == 'S' : last_ == 'Q' || last_ == 'T';
    const Vec2 mirrored = mirrors ? Vec2(2 * at_ - control_) : at_;
    if (last_ == 'Z' && command != 'M') lines_.push_back({at_});
    last_ = command;
    if (command == 'M') {
      at_ = point();
      lines_.push_back({at_});
    } else if (command == 'Z' || command == 'L') {
      line_to(command == 'Z' ? lines_.back().front() : point());
    } else if (command == 'H' || command == 'V') {
      line_to(command == 'H' ? Vec2(origin.x() + scanner_.number(), at_.y())
                             : Vec2(at_.x(), origin.y() + scanner_.number()));
    } else if (command == 'C' || command == 'S') {
      const Vec2 first = command == 'C' ? point() : mirrored;
      control_ = point();
      cubic(at_, first, control_, point(), 0);
    } else if (command == 'Q' || command == 'T') {
      control_ = command == 'Q' ? point() : mirrored;
      const Vec2 end = point();
      cubic(at_, (at_ + 2 * control_) / 3, (end + 2 * control_) / 3, end, 0);
    } else {
      const Vec2 radii = scanner_.point().cwiseAbs();
      const double tilt = to_radians(scanner_.number());
      const bool large = scanner_.flag(), positive = scanner_.flag();
      arc(radii, tilt, large, positive, point());
    }
  }

  void line_to(const Vec2& p) {
    ++points_;
    if (points_ > Path::kMaxPoints) throw Error{fmt::format("a drawing may have {} points", Path::kMaxPoints)};
    at_ = p;
    lines_.back().push_back(at_);
  }

  /// Halves the curve (de Casteljau) until its control polygon is nearly straight.
  void cubic(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d, int depth) {
    const double polygon = (b - a).norm() + (c - b).norm() + (d - c).norm();
    if (depth == 8 || polygon <= (1 + square(kFlatTurn) / 12) * (d - a).norm()) {
      line_to(d);
      return;
    }
    const Vec2 middle = (a + 3 * b + 3 * c + d) / 8;
    cubic(a, (a + b) / 2, (a + 2 * b + c) / 4, middle, depth + 1);
    cubic(middle, (b + 2 * c + d) / 4, (c + d) / 2, d, depth + 1);
  }

  /// Seen along the ellipse's axes and divided by its radii, it is an arc of the unit circle over a known chord.
  void arc(Vec2 radii, double tilt, bool large, bool positive, const Vec2& end) {
    if (end == at_) return;
    if (radii.minCoeff() < 1e-12 * (end - at_).norm()) {
      line_to(end);
      return;
    }
    const Mat2 R = Eigen::Rotation2Dd(tilt).toRotationMatrix();
    Vec2 half = (R.transpose() * (end - at_) / 2).cwiseQuotient(radii);
    if (const double too_long = half.norm(); too_long > 1) {  // radii that are too small grow until they fit
      radii *= too_long;
      half /= too_long;
    }
    const Vec2 centre = (large != positive ? 1 : -1) * std::sqrt(std::max(0.0, 1 - half.squaredNorm())) *
                        Vec2(-half.y(), half.x()).normalized();
    const double small = 2 * std::asin(std::min(1.0, half.norm())),
                 sweep = (positive ? 1 : -1) * (large ? kTurn - small : small);
    const Vec2 middle = (at_ + end) / 2, start = -half - centre;
    const int steps = static_cast<int>(std::ceil(std::abs(sweep) / kFlatTurn));
    for (int i = 1; i < steps; ++i)
      line_to(middle + R * radii.cwiseProduct(centre + Eigen::Rotation2Dd(sweep * i / steps) * start));
    line_to(end);
  }

  SvgScanner scanner_;
  std::vector<Polyline> lines_;
  Vec2 at_ = Vec2::Zero(), control_ = Vec2::Zero();
  char last_ = 0;
  int points_ = 0;
};

Affine one_transform(std::string_view name, const std::vector<double>& v) {
  Affine T = Affine::Identity();
  const size_t n = v.size();
  if (name == "matrix" && n == 6) {
    T.matrix() << v[0], v[2], v[4], v[1], v[3], v[5], 0, 0, 1;
  } else if (name == "translate" && (n == 1 || n == 2)) {
    T.translation() << v[0], n == 2 ? v[1] : 0;
  } else if (name == "scale" && (n == 1 || n == 2)) {
    T.linear().diagonal() << v[0], v.back();
  } else if (name == "rotate" && (n == 1 || n == 3)) {
    T.linear() = Eigen::Rotation2Dd(to_radians(v[0])).toRotationMatrix();
    if (n == 3) T.translation() = Vec2(v[1], v[2]) - T.linear() * Vec2(v[1], v[2]);
  } else if (name == "skewX" && n == 1) {
    T(0, 1) = std::tan(to_radians(v[0]));
  } else if (name == "skewY" && n == 1) {
    T(1, 0) = std::tan(to_radians(v[0]));
  } else {
    throw Error{fmt::format("\"{}\" with {} numbers is no transform", name, n)};
  }
  return T;
}

}  // namespace

std::vector<Polyline> svg_path_lines(std::string_view data) { return PathPen(data).draw(); }

std::vector<double> svg_numbers(std::string_view list) {
  std::vector<double> numbers;
  for (SvgScanner scanner(list); scanner.peek() != '\0';) numbers.push_back(scanner.number());
  return numbers;
}

Affine svg_transform(std::string_view list) {
  Affine T = Affine::Identity();
  for (SvgScanner scanner(list); scanner.peek() != '\0' && trimmed(list) != "none";) {
    const std::string_view rest = scanner.rest();
    const size_t open = rest.find('('), close = rest.find(')');
    if (close == std::string_view::npos || open > close) scanner.fail("a transform such as rotate(30)");
    T = T * one_transform(trimmed(rest.substr(0, open)), svg_numbers(rest.substr(open + 1, close - open - 1)));
    scanner = SvgScanner(rest.substr(close + 1));
  }
  return T;
}

double svg_length(std::string_view text, double whole) {
  SvgScanner scanner(text);
  const double value = scanner.number();
  const std::string unit = lower_case(trimmed(scanner.rest()));
  const std::array<std::pair<std::string_view, double>, 11> units = {{{"", 1},
                                                                      {"px", 1},
                                                                      {"in", 96},
                                                                      {"cm", 96 / 2.54},
                                                                      {"mm", 96 / 25.4},
                                                                      {"q", 96 / 101.6},
                                                                      {"pt", 96.0 / 72},
                                                                      {"pc", 16},
                                                                      {"em", 16},
                                                                      {"ex", 8},
                                                                      {"%", whole / 100}}};
  for (const auto& [name, size] : units) {
    if (name == unit) return value * size;
  }
  throw Error{fmt::format("\"{}\" is no unit of length", unit)};
}

Affine svg_fit(const std::vector<double>& view_box, const Vec2& size, std::string_view aspect) {
  const auto says = [&](std::string_view word) { return aspect.find(word) != std::string_view::npos; };
  const Vec2 corner(view_box[0], view_box[1]), extent(view_box[2], view_box[3]);
  Vec2 scale = size.cwiseQuotient(extent);
  if (!says("none")) scale.setConstant(says("slice") ? scale.maxCoeff() : scale.minCoeff());
  const Vec2 alignment(says("xMin") ? 0 : says("xMax") ? 1 : 0.5, says("YMin") ? 0 : says("YMax") ? 1 : 0.5);
  Affine T = Affine::Identity();
  T.linear().diagonal() = scale;
  T.translation() = (size - scale.cwiseProduct(extent)).cwiseProduct(alignment) - scale.cwiseProduct(corner);
  return T;
}

}  // namespace iklab
