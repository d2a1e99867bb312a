#include "core/formats/dh_rows.h"

#include <fmt/format.h>

#include <sstream>

namespace iklab {
namespace {

using enum DhColumn;

/// Which cell of a row holds what.
struct ColumnPlaces {
  std::map<DhColumn, int> of;
  int offset = -1;  ///< a column that is added to θ
};

ColumnPlaces read_header(TableReader& table, TypedTable& typed, DhReading& result) {
  const auto count_known = [](const std::vector<Heading>& headings) {
    const auto is = [&](auto test) {
      return static_cast<int>(
          std::count_if(headings.begin(), headings.end(), [&](const Heading& h) { return test(dh_column_of(h)); }));
    };
    return is([](DhColumn c) { return c <= Theta; }) >= 2 ? is([](DhColumn c) { return c != Other; }) : 0;
  };
  if (const Result<> header =
          table.read_header(count_known, 2, "a DH table names its columns, such as a, alpha, d, theta");
      !header)
    throw Error(header.error());
  typed.header_line = table.line();
  const std::vector<Heading>& headings = table.headings();
  typed.margins.notes += table.title();
  const auto any = [&](auto test) { return std::any_of(headings.begin(), headings.end(), test); };
  const auto any_is = [&](DhColumn column) { return any([&](const Heading& h) { return dh_column_of(h) == column; }); };
  // Khalil's notation has d across the link and r along the axis. Its σ, or its index j, gives it away.
  typed.is_khalils =
      any_is(D) &&
      any([](const Heading& h) { return dh_column_of(h) == A && plain_expression(h.name).starts_with('r'); }) &&
      any([](const Heading& h) {
        return plain_expression(h.name).starts_with("sigma") || plain_expression(h.name) == "rj";
      });
  ColumnPlaces places;
  for (int i = 0; i < count(headings); ++i) {
    DhColumn column = dh_column_of(headings[i]);
    if (typed.is_khalils && (column == A || column == D)) column = column == A ? D : A;
    // Beside d, an offset is that of θ, as the Robotics Toolbox has it.
    if (headings[i].name == "offset") column = any_is(D) ? Theta : D;
    if (headings[i].name == "offset" && column == Theta && any_is(Theta)) {
      places.offset = i;
      continue;
    }
    if (column == Other && !headings[i].text.empty())
      result.doubts.push_back(table.error(fmt::format("column \"{}\" is skipped", headings[i].text)).message);
    if (column == Name) places.of[Name] = i;
    if (column != Other && column != Name && !places.of.emplace(column, i).second)
      typed.fail(typed.header_line, fmt::format(R"(columns "{}" and "{}" are the same thing; keep one)",
                                                typed.heading(column).text, headings[i].text));
    if (column != Other) typed.headings[column] = headings[i];
  }
  if (typed.has(Lower) != typed.has(Upper)) typed.fail(typed.header_line, "limits need both a min and a max column");
  for (const auto& [column, name] : {std::pair{A, "a"}, std::pair{Alpha, "alpha"}, std::pair{D, "d"}}) {
    if (!typed.has(column))
      result.doubts.push_back(table.error(fmt::format("there is no column {}, so it is taken as 0", name)).message);
  }
  return places;
}

void read_rows(TableReader& table, const ColumnPlaces& places, TypedTable& typed) {
  for (;;) {
    const Result<bool> more = table.next_row();
    if (!more) throw Error(more.error());
    if (!*more) break;
    if (count(typed.rows) == kMaxJoints + 4)
      typed.fail(table.line(), fmt::format("a chain may have {} joints", kMaxJoints));
    TypedRow& row = typed.rows.emplace_back();
    row.line = table.line();
    for (const auto& [column, index] : places.of) {
      Result<std::string> text = column == Name ? table.cells()[index] : table.numeric_text(index);
      if (text && column == Theta && places.offset >= 0) {
        const Result<std::string> offset = table.numeric_text(places.offset);
        text = !offset || offset->empty() ? (offset ? text : offset) : *text + " + " + *offset;
      }
      if (!text) throw Error(text.error());
      row.written[static_cast<int>(column)] = *text;
      row.cells[static_cast<int>(column)] = parse_dh_cell(*text);
    }
  }
  if (typed.rows.empty()) typed.fail(typed.header_line, "there is a header, but no row under it");
}

/// The name of the joint's variable in this cell; "*" if it is only starred; or nothing.
std::string variable_in(const DhCell& cell) {
  const auto named = std::find_if(cell.names.begin(), cell.names.end(), is_joint_variable);
  if (named != cell.names.end()) return *named;
  if (!cell.starred) return "";
  const auto slide =
      std::find_if(cell.names.begin(), cell.names.end(), [](const std::string& name) { return name[0] == 'd'; });
  return slide != cell.names.end() ? *slide : cell.names.empty() ? "*" : cell.names[0];
}

std::optional<RowKind> stated_kind(const TypedTable& typed, const TypedRow& row) {
  const std::string type = lower_case(row.text(Type)), name = lower_case(row.text(Name));
  if (type.empty() && (name == "base" || name == "tool" || name == "flange" || name == "tcp") &&
      variable_in(row[Theta]).empty() &&
      (name != "base" || std::any_of(typed.rows.begin(), typed.rows.end(), [](const TypedRow& other) {
         return other.text(Name) == "1" || !variable_in(other[Theta]).empty();
       })))
    return RowKind::Fixed;
  if (type.empty()) return std::nullopt;
  if (type == "r" || type == "0" || type.starts_with("rev") || type.starts_with("rot") || type == "continuous" ||
      type == "hinge")
    return RowKind::Turns;
  if (type == "p" || type == "1" || type.starts_with("pris") || type.starts_with("slid") || type.starts_with("lin"))
    return RowKind::Slides;
  if (type == "f" || type == "fixed" || type == "-") return RowKind::Fixed;
  typed.fail(row.line, fmt::format("the joint type \"{}\" is not R, P or fixed", row.text(Type)));
}

}  // namespace

bool has_word(const std::string& text, std::initializer_list<std::string_view> words) {
  std::string spaced = " " + lower_case(text) + " ";
  std::replace_if(
      spaced.begin(), spaced.end(), [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::any_of(words.begin(), words.end(),
                     [&](auto word) { return spaced.find(fmt::format(" {} ", word)) != std::string::npos; });
}

bool is_no_limit(const std::string& text) {
  return text.empty() || text == "-" || has_word(text, {"none", "inf"}) || text.ends_with("∞");
}

const Definition* TypedTable::definition_of(std::string_view name) const {
  const Definition* found = nullptr;
  for (const Definition& definition : margins.definitions) {
    if (definition.name == name) return &definition;
    if (lower_case(definition.name) == lower_case(name)) found = &definition;
  }
  return found;
}

double TypedTable::evaluate(const TypedRow& row, DhColumn column, const Unit& unit, const Symbols& symbols) const {
  const Result<double> value = parse_quantity(row[column].text, unit, [&](std::string_view name) {
    return std::count(row[column].names.begin(), row[column].names.end(), name) > 0 ? symbols(name) : std::nullopt;
  });
  if (!value) fail(row.line, fmt::format("column {}: {}", heading(column).text, value.error().message));
  return *value;
}

TypedTable read_typed_table(std::string text, const std::string& file, DhReading& result) {
  TypedTable typed{file, take_margins(text)};
  std::istringstream stream(text);
  TableReader table(stream, file);
  const ColumnPlaces places = read_header(table, typed, result);
  read_rows(table, places, typed);
  // A row of units under the header has gone into the headings by now.
  for (const auto& [column, place] : places.of) typed.headings[column] = table.headings()[place];
  return typed;
}

void choose_joint_kinds(TypedTable& typed, DhReading& result) {
  // In a table that writes its turning joints' variables, a row without one is something else.
  const bool writes_variables = std::any_of(typed.rows.begin(), typed.rows.end(),
                                            [](const TypedRow& row) { return !variable_in(row[Theta]).empty(); });
  std::string kinds;
  for (TypedRow& row : typed.rows) {
    const std::string turn = variable_in(row[Theta]);
    std::string slide = variable_in(row[D]);
    const std::optional<RowKind> stated = stated_kind(typed, row);
    const auto is_bare_d = [&](const std::string& name) {
      return name[0] == 'd' && typed.definition_of(name) == nullptr;
    };
    const auto bare = std::find_if(row[D].names.begin(), row[D].names.end(), is_bare_d);
    if (slide.empty() && turn.empty() && bare != row[D].names.end() &&
        (stated ? stated == RowKind::Slides : writes_variables))
      slide = *bare;
    if (!turn.empty() && !slide.empty())
      typed.fail(row.line, "both theta and d are variables here, but a joint has one");
    row.kind = !slide.empty()  ? RowKind::Slides
               : !turn.empty() ? RowKind::Turns
                               : stated.value_or(writes_variables ? RowKind::Fixed : RowKind::Turns);
    if (stated && stated != row.kind)
      typed.fail(row.line, fmt::format("the type says \"{}\", but the variable is in {}", row.text(Type),
                                       turn.empty() ? "d" : "theta"));
    row.variable = turn + slide;
    for (const DhColumn column : {A, Alpha, D, Theta}) {
      if (const std::string cell = lower_case(row.text(column));
          cell == "n/a" || cell == "na" || cell == "tbd" || cell == "null")
        typed.fail(row.line, fmt::format("column {} has \"{}\" here; write 0 if that is meant",
                                         typed.heading(column).text, row.text(column)));
      if (typed.has(column) && row.text(column).empty() &&
          (row.kind == RowKind::Fixed || column != row.moving_column()))
        typed.fail(row.line,
                   fmt::format("column {} is empty here; write 0 if that is meant", typed.heading(column).text));
    }
    if (row.kind != RowKind::Fixed) kinds += row.kind == RowKind::Slides ? 'P' : 'R';
  }
  if (kinds.empty()) typed.fail(typed.header_line, "no row is a moving joint");
  const size_t fixed = typed.rows.size() - kinds.size();
  result.understood.push_back("joints " + kinds +
                              (fixed > 0 ? fmt::format(" and {} fixed row{}", fixed, fixed == 1 ? "" : "s") : ""));
}

}  // namespace iklab
