#include "core/formats/dh_units.h"

#include <fmt/format.h>

namespace iklab {
namespace {

using enum DhColumn;

/// The unit that a heading gives to one of these columns.
std::optional<Unit> headed_unit(const TypedTable& typed, std::initializer_list<DhColumn> columns, Dimension dimension) {
  std::optional<Unit> found;
  for (const DhColumn column : columns) {
    if (!typed.has(column) || !typed.heading(column).unit) continue;
    if (typed.heading(column).unit->dimension != dimension)
      typed.fail(typed.header_line, fmt::format("column \"{}\" cannot be in that unit", typed.heading(column).text));
    if (!found) found = typed.heading(column).unit;
  }
  return found;
}

/// Beside "25 cm", a plain 10 is more likely centimetres than metres, but that would be a guess.
void refuse_mixed_lengths(const TypedTable& typed) {
  std::string with_unit;
  const TypedRow* plain = nullptr;
  for (const TypedRow& row : typed.rows) {
    for (const DhColumn column : {A, D}) {
      if (has_word(row.text(column), {"cm", "mm", "in"})) with_unit = row.text(column);
      if (plain == nullptr && std::abs(parse_number(row.text(column)).value_or(0)) >= 2) plain = &row;
    }
  }
  if (plain != nullptr && !with_unit.empty())
    typed.fail(
        plain->line,
        fmt::format(R"~(a length here has no unit, though "{}" has one. Give it its unit, or head a column "a (cm)")~",
                    with_unit));
}

/// What the plain numbers in these columns say: more than a turn means degrees, and 1.57 or pi means radians.
std::optional<Unit> unit_from_values(const TypedTable& typed, std::initializer_list<DhColumn> columns,
                                     std::string& evidence, int& doubtful_line) {
  std::optional<Unit> found, hinted;
  for (const TypedRow& row : typed.rows) {
    for (const DhColumn column : columns) {
      if (!typed.has(column) || typed.heading(column).unit ||
          (column >= Lower && (row.kind != RowKind::Turns || is_no_limit(row.text(column)))))
        continue;
      const auto value_in = [&](const Unit& unit) {
        return typed.evaluate(row, column, unit, [](std::string_view) { return 0.0; });
      };
      const double bare = (value_in(kRadian) - value_in(kDegree)) / (1 - kDegree.in_si);
      if (has_word(row[column].text, {"pi"})) hinted = kRadian;
      if (row[column].text.find("°") != std::string::npos) hinted = kDegree;
      if (std::abs(bare) < 1e-9) continue;
      const bool is_quarter_turns = std::abs(bare) > 0.5 && std::abs(std::remainder(bare, kPi / 4)) < 0.006;
      const std::optional<Unit> says = std::abs(bare) > kTurn + 0.01 ? std::optional(kDegree)
                                       : is_quarter_turns            ? std::optional(kRadian)
                                                                     : std::nullopt;
      if (says && found && says != found)
        typed.fail(row.line,
                   fmt::format("{} looks like {}, but {} does not. Head the columns \"alpha (deg)\" or \"alpha (rad)\"",
                               row.text(column), says == kDegree ? "degrees" : "radians", evidence));
      if (!found && (says || doubtful_line == 0)) evidence = row.text(column);
      if (!says && doubtful_line == 0) doubtful_line = row.line;
      if (says) found = says;
    }
  }
  return found ? found : hinted;
}

}  // namespace

bool choose_length_unit(const TypedTable& typed, const DhHints& hints, DhReading& result) {
  std::optional<Unit> unit = headed_unit(typed, {A, D}, Dimension::Length);
  std::string_view source = unit ? "from the header" : "as you chose";
  if (!unit) unit = hints.length;
  for (const auto& [named, words] :
       {std::pair{kMillimetre, "millimet"}, std::pair{kCentimetre, "centimet"}, std::pair{kInch, "inch"}}) {
    if (unit || !((named != kInch && has_word(typed.margins.notes, {named.symbol})) ||
                  lower_case(typed.margins.notes).find(words) != std::string::npos))
      continue;
    unit = named;
    source = "from the title or a note";
  }
  result.units.length = unit.value_or(kMetre);
  if (!unit) refuse_mixed_lengths(typed);
  result.understood.push_back(
      fmt::format("lengths in {} ({})", result.units.length.symbol, unit ? source : "unless a cell names its unit"));
  return unit.has_value();
}

void choose_angle_unit(const TypedTable& typed, const DhHints& hints, DhReading& result) {
  std::optional<Unit> unit = headed_unit(typed, {Alpha, Theta, Beta}, Dimension::Angle);
  std::string source = unit ? "from the header" : "as you chose", evidence;
  if (!unit) unit = hints.angle;
  int doubtful_line = 0;
  if (!unit) {
    unit = unit_from_values(typed, {Alpha, Theta, Beta}, evidence, doubtful_line);
    if (!unit) unit = unit_from_values(typed, {Lower, Upper}, evidence, doubtful_line);
    source = evidence.empty() ? "no value leaves a doubt" : "from the value " + evidence;
  }
  if (!unit && has_word(typed.margins.notes, {"deg", "degrees", "rad", "radians"})) {
    unit = has_word(typed.margins.notes, {"rad", "radians"}) ? kRadian : kDegree;
    source = "from the title or a note";
  }
  if (!unit && doubtful_line > 0)
    typed.fail(doubtful_line,
               fmt::format("the angle {} could be degrees or radians. Head a column \"alpha (deg)\" or \"alpha (rad)\"",
                           evidence));
  result.units.angle = unit.value_or(kDegree);
  result.understood.push_back(
      fmt::format("angles in {} ({})", result.units.angle == kDegree ? "degrees" : "radians", source));
}

}  // namespace iklab
