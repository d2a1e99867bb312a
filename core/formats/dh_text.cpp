#include "core/formats/dh_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <sstream>

#include "core/formats/dh_cells.h"
#include "core/formats/dh_margins.h"
#include "core/formats/text_file.h"
#include "core/model/reshape.h"

namespace iklab {
namespace {

using enum DhColumn;
constexpr size_t kLargestTable = size_t{1} << 20;
constexpr int kColumnKinds = static_cast<int>(Other);

enum class RowKind { Turns, Slides, Fixed };

struct TypedRow {
  int line = 0;
  std::array<std::string, kColumnKinds> written;
  std::array<DhCell, kColumnKinds> cells;
  RowKind kind = RowKind::Turns;
  std::string variable;  ///< its name in the cell, if it has one

  [[nodiscard]] const DhCell& operator[](DhColumn column) const { return cells[static_cast<int>(column)]; }
  [[nodiscard]] const std::string& text(DhColumn column) const { return written[static_cast<int>(column)]; }
  [[nodiscard]] DhColumn moving_column() const { return kind == RowKind::Slides ? D : Theta; }
};

bool has_word(const std::string& text, std::initializer_list<std::string_view> words) {
  std::string spaced = " " + lower_case(text) + " ";
  std::replace_if(
      spaced.begin(), spaced.end(), [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::any_of(words.begin(), words.end(),
                     [&](auto word) { return spaced.find(fmt::format(" {} ", word)) != std::string::npos; });
}

/// Reads one table. The first thing that is wrong is thrown as an `Error`, and caught in `parse_dh_table`.
class DhReader {
 public:
  DhReader(std::string text, const std::string& file, const DhHints& hints)
      : file_(file), hints_(hints), margins_(take_margins(text)), stream_(text), table_(stream_, file) {}

  DhReading read() {
    read_header();
    read_rows();
    choose_convention();
    choose_joint_kinds();
    choose_length_unit();
    choose_angle_unit();
    name_lengths();
    build();
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(int line, std::string_view cause) const { throw error_at(file_, line, cause); }
  [[nodiscard]] bool has(DhColumn column) const { return columns_.contains(column); }
  [[nodiscard]] const Heading& heading(DhColumn column) const { return table_.headings()[columns_.at(column)]; }

  void read_header() {
    const auto count_known = [](const std::vector<Heading>& headings) {
      const auto is = [&](auto test) {
        return static_cast<int>(
            std::count_if(headings.begin(), headings.end(), [&](const Heading& h) { return test(dh_column_of(h)); }));
      };
      return is([](DhColumn c) { return c <= Theta; }) >= 2 ? is([](DhColumn c) { return c != Other; }) : 0;
    };
    if (const Result<> header =
            table_.read_header(count_known, 2, "a DH table names its columns, such as a, alpha, d, theta");
        !header)
      throw Error(header.error());
    header_line_ = table_.line();
    const std::vector<Heading>& headings = table_.headings();
    margins_.notes += table_.title();
    const auto any = [&](auto test) { return std::any_of(headings.begin(), headings.end(), test); };
    const auto any_is = [&](DhColumn column) {
      return any([&](const Heading& h) { return dh_column_of(h) == column; });
    };
    // Khalil's notation has d across the link and r along the axis. Its σ, or its index j, gives it away.
    is_khalils_ =
        any_is(D) &&
        any([](const Heading& h) { return dh_column_of(h) == A && plain_expression(h.name).starts_with('r'); }) &&
        any([](const Heading& h) {
          return plain_expression(h.name).starts_with("sigma") || plain_expression(h.name) == "rj";
        });
    for (int i = 0; i < count(headings); ++i) {
      DhColumn column = dh_column_of(headings[i]);
      if (is_khalils_ && (column == A || column == D)) column = column == A ? D : A;
      // Beside d, an offset is that of θ, as the Robotics Toolbox has it.
      if (headings[i].name == "offset") column = any_is(D) ? Theta : D;
      if (headings[i].name == "offset" && column == Theta && any_is(Theta)) {
        offset_column_ = i;
        continue;
      }
      if (column == Other && !headings[i].text.empty())
        result_.doubts.push_back(table_.error(fmt::format("column \"{}\" is skipped", headings[i].text)).message);
      if (column == Name) columns_[Name] = i;
      if (column != Other && column != Name && !columns_.emplace(column, i).second)
        fail(header_line_, fmt::format(R"(columns "{}" and "{}" are the same thing; keep one)", heading(column).text,
                                       headings[i].text));
    }
    if (has(Lower) != has(Upper)) fail(header_line_, "limits need both a min and a max column");
    for (const auto& [column, name] : {std::pair{A, "a"}, std::pair{Alpha, "alpha"}, std::pair{D, "d"}}) {
      if (!has(column))
        result_.doubts.push_back(table_.error(fmt::format("there is no column {}, so it is taken as 0", name)).message);
    }
  }

  void read_rows() {
    for (;;) {
      const Result<bool> more = table_.next_row();
      if (!more) throw Error(more.error());
      if (!*more) break;
      if (count(rows_) == kMaxJoints + 4) fail(table_.line(), fmt::format("a chain may have {} joints", kMaxJoints));
      TypedRow& row = rows_.emplace_back();
      row.line = table_.line();
      for (const auto& [column, index] : columns_) {
        Result<std::string> text = column == Name ? table_.cells()[index] : table_.numeric_text(index);
        if (text && column == Theta && offset_column_ >= 0) {
          const Result<std::string> offset = table_.numeric_text(offset_column_);
          text = !offset || offset->empty() ? (offset ? text : offset) : *text + " + " + *offset;
        }
        if (!text) throw Error(text.error());
        row.written[static_cast<int>(column)] = *text;
        row.cells[static_cast<int>(column)] = parse_dh_cell(*text);
      }
    }
    if (rows_.empty()) fail(header_line_, "there is a header, but no row under it");
  }

  void choose_convention() {
    const bool by_header =
        is_khalils_ || (has(A) && has_previous_index(heading(A))) || (has(Alpha) && has_previous_index(heading(Alpha)));
    const bool by_title = has_word(margins_.notes, {"modified", "craig", "mdh", "proximal"}) &&
                          !has_word(margins_.notes, {"standard", "classic"});
    result_.convention =
        hints_.convention.value_or(by_header || by_title ? DhConvention::Modified : DhConvention::Standard);
    const bool says_standard = has_word(margins_.notes, {"standard", "classic"});
    result_.understood.push_back(
        fmt::format("{} DH ({})", result_.convention == DhConvention::Modified ? "modified" : "standard",
                    hints_.convention ? "as you chose"
                    : by_header ? (is_khalils_ ? "Khalil's notation, with d across and r along" : "the header has i-1")
                    : by_title || says_standard ? "from the title or a note"
                                                : "assumed, as nothing says modified"));
  }

  /// The name of the joint's variable in this cell; "*" if it is only starred; or nothing.
  static std::string variable_in(const DhCell& cell) {
    const auto named = std::find_if(cell.names.begin(), cell.names.end(), is_joint_variable);
    if (named != cell.names.end()) return *named;
    if (!cell.starred) return "";
    const auto slide =
        std::find_if(cell.names.begin(), cell.names.end(), [](const std::string& name) { return name[0] == 'd'; });
    return slide != cell.names.end() ? *slide : cell.names.empty() ? "*" : cell.names[0];
  }

  [[nodiscard]] std::optional<RowKind> stated_kind(const TypedRow& row) const {
    const std::string type = lower_case(row.text(Type)), name = lower_case(row.text(Name));
    if (type.empty() && (name == "base" || name == "tool" || name == "flange" || name == "tcp") &&
        variable_in(row[Theta]).empty() &&
        (name != "base" || std::any_of(rows_.begin(), rows_.end(), [](const TypedRow& other) {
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
    fail(row.line, fmt::format("the joint type \"{}\" is not R, P or fixed", row.text(Type)));
  }

  void choose_joint_kinds() {
    // In a table that writes its turning joints' variables, a row without one is something else.
    const bool writes_variables =
        std::any_of(rows_.begin(), rows_.end(), [](const TypedRow& row) { return !variable_in(row[Theta]).empty(); });
    std::string kinds;
    for (TypedRow& row : rows_) {
      const std::string turn = variable_in(row[Theta]);
      std::string slide = variable_in(row[D]);
      const std::optional<RowKind> stated = stated_kind(row);
      const auto is_bare_d = [&](const std::string& name) { return name[0] == 'd' && definition_of(name) == nullptr; };
      const auto bare = std::find_if(row[D].names.begin(), row[D].names.end(), is_bare_d);
      if (slide.empty() && turn.empty() && bare != row[D].names.end() &&
          (stated ? stated == RowKind::Slides : writes_variables))
        slide = *bare;
      if (!turn.empty() && !slide.empty()) fail(row.line, "both theta and d are variables here, but a joint has one");
      row.kind = !slide.empty()  ? RowKind::Slides
                 : !turn.empty() ? RowKind::Turns
                                 : stated.value_or(writes_variables ? RowKind::Fixed : RowKind::Turns);
      if (stated && stated != row.kind)
        fail(row.line, fmt::format("the type says \"{}\", but the variable is in {}", row.text(Type),
                                   turn.empty() ? "d" : "theta"));
      row.variable = turn + slide;
      for (const DhColumn column : {A, Alpha, D, Theta}) {
        if (const std::string cell = lower_case(row.text(column));
            cell == "n/a" || cell == "na" || cell == "tbd" || cell == "null")
          fail(row.line, fmt::format("column {} has \"{}\" here; write 0 if that is meant", heading(column).text,
                                     row.text(column)));
        if (has(column) && row.text(column).empty() && (row.kind == RowKind::Fixed || column != row.moving_column()))
          fail(row.line, fmt::format("column {} is empty here; write 0 if that is meant", heading(column).text));
      }
      if (row.kind != RowKind::Fixed) kinds += row.kind == RowKind::Slides ? 'P' : 'R';
    }
    if (kinds.empty()) fail(header_line_, "no row is a moving joint");
    const size_t fixed = rows_.size() - kinds.size();
    result_.understood.push_back("joints " + kinds +
                                 (fixed > 0 ? fmt::format(" and {} fixed row{}", fixed, fixed == 1 ? "" : "s") : ""));
  }

  /// The unit that a heading gives to one of these columns.
  [[nodiscard]] std::optional<Unit> headed_unit(std::initializer_list<DhColumn> columns, Dimension dimension) const {
    std::optional<Unit> found;
    for (const DhColumn column : columns) {
      if (!has(column) || !heading(column).unit) continue;
      if (heading(column).unit->dimension != dimension)
        fail(header_line_, fmt::format("column \"{}\" cannot be in that unit", heading(column).text));
      if (!found) found = heading(column).unit;
    }
    return found;
  }

  /// Beside "25 cm", a plain 10 is more likely centimetres than metres, but that would be a guess.
  void refuse_mixed_lengths() const {
    std::string with_unit;
    const TypedRow* plain = nullptr;
    for (const TypedRow& row : rows_) {
      for (const DhColumn column : {A, D}) {
        if (has_word(row.text(column), {"cm", "mm", "in"})) with_unit = row.text(column);
        if (plain == nullptr && std::abs(parse_number(row.text(column)).value_or(0)) >= 2) plain = &row;
      }
    }
    if (plain != nullptr && !with_unit.empty())
      fail(plain->line,
           fmt::format(
               R"~(a length here has no unit, though "{}" has one. Give it its unit, or head a column "a (cm)")~",
               with_unit));
  }

  void choose_length_unit() {
    std::optional<Unit> unit = headed_unit({A, D}, Dimension::Length);
    std::string_view source = unit ? "from the header" : "as you chose";
    if (!unit) unit = hints_.length;
    for (const auto& [named, words] :
         {std::pair{kMillimetre, "millimet"}, std::pair{kCentimetre, "centimet"}, std::pair{kInch, "inch"}}) {
      if (unit || !((named != kInch && has_word(margins_.notes, {named.symbol})) ||
                    lower_case(margins_.notes).find(words) != std::string::npos))
        continue;
      unit = named;
      source = "from the title or a note";
    }
    result_.units.length = unit.value_or(kMetre);
    length_is_assumed_ = !unit;
    if (!unit) refuse_mixed_lengths();
    result_.understood.push_back(
        fmt::format("lengths in {} ({})", result_.units.length.symbol, unit ? source : "unless a cell names its unit"));
  }

  /// What the plain numbers in these columns say: more than a turn means degrees, and 1.57 or pi means radians.
  std::optional<Unit> unit_from_values(std::initializer_list<DhColumn> columns, std::string& evidence,
                                       int& doubtful_line) const {
    std::optional<Unit> found, hinted;
    for (const TypedRow& row : rows_) {
      for (const DhColumn column : columns) {
        if (!has(column) || heading(column).unit ||
            (column >= Lower && (row.kind != RowKind::Turns || is_no_limit(row.text(column)))))
          continue;
        const auto value_in = [&](const Unit& unit) {
          return evaluate(row, column, unit, [](std::string_view) { return 0.0; });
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
          fail(row.line,
               fmt::format("{} looks like {}, but {} does not. Head the columns \"alpha (deg)\" or \"alpha (rad)\"",
                           row.text(column), says == kDegree ? "degrees" : "radians", evidence));
        if (!found && (says || doubtful_line == 0)) evidence = row.text(column);
        if (!says && doubtful_line == 0) doubtful_line = row.line;
        if (says) found = says;
      }
    }
    return found ? found : hinted;
  }

  void choose_angle_unit() {
    std::optional<Unit> unit = headed_unit({Alpha, Theta, Beta}, Dimension::Angle);
    std::string source = unit ? "from the header" : "as you chose", evidence;
    if (!unit) unit = hints_.angle;
    int doubtful_line = 0;
    if (!unit) {
      unit = unit_from_values({Alpha, Theta, Beta}, evidence, doubtful_line);
      if (!unit) unit = unit_from_values({Lower, Upper}, evidence, doubtful_line);
      source = evidence.empty() ? "no value leaves a doubt" : "from the value " + evidence;
    }
    if (!unit && has_word(margins_.notes, {"deg", "degrees", "rad", "radians"})) {
      unit = has_word(margins_.notes, {"rad", "radians"}) ? kRadian : kDegree;
      source = "from the title or a note";
    }
    if (!unit && doubtful_line > 0)
      fail(doubtful_line,
           fmt::format("the angle {} could be degrees or radians. Head a column \"alpha (deg)\" or \"alpha (rad)\"",
                       evidence));
    result_.units.angle = unit.value_or(kDegree);
    result_.understood.push_back(
        fmt::format("angles in {} ({})", result_.units.angle == kDegree ? "degrees" : "radians", source));
  }

  static bool is_no_limit(const std::string& text) {
    return text.empty() || text == "-" || has_word(text, {"none", "inf"}) || text.ends_with("∞");
  }
  /// In another case too, if there is none in this one: people write `l1` and `L1` for one length.
  [[nodiscard]] const Definition* definition_of(std::string_view name) const {
    const Definition* found = nullptr;
    for (const Definition& definition : margins_.definitions) {
      if (definition.name == name) return &definition;
      if (lower_case(definition.name) == lower_case(name)) found = &definition;
    }
    return found;
  }

  [[nodiscard]] Unit unit_of(DhColumn column, bool is_length) const {
    const Unit& usual = result_.units.of_joint(is_length);
    return has(column) && heading(column).unit && heading(column).unit->dimension == usual.dimension
               ? *heading(column).unit
               : usual;
  }

  double evaluate(const TypedRow& row, DhColumn column, const Unit& unit, const Symbols& symbols) const {
    const Result<double> value = parse_quantity(row[column].text, unit, [&](std::string_view name) {
      return std::count(row[column].names.begin(), row[column].names.end(), name) > 0 ? symbols(name) : std::nullopt;
    });
    if (!value) fail(row.line, fmt::format("column {}: {}", heading(column).text, value.error().message));
    return *value;
  }

  /// A cell's value with the joint at zero, and with `raised` more by `by`.
  [[nodiscard]] double value_of(const TypedRow& row, DhColumn column, std::string_view raised = {},
                                double by = 0) const {
    const bool is_length = column == A || column == D || (column >= Lower && row.kind == RowKind::Slides);
    const Unit unit = unit_of(column, is_length);
    return evaluate(row, column, unit, [&](std::string_view name) -> std::optional<double> {
      const double more = name == raised ? by : 0;
      if (name == row.variable && column == row.moving_column()) return more;
      for (const NamedLength& length : result_.named_lengths) {
        if (is_length && length.name == name) return length.value + more;
      }
      if (const Definition* definition = definition_of(name)) {
        if (const Result<double> value = parse_quantity(definition->value, unit)) return *value;
      }
      if (is_joint_variable(name))
        fail(
            row.line,
            fmt::format(
                R"(column {}: "{}" is another joint's variable. A DH table cannot couple joints; give each its own, and couple the servos)",
                heading(column).text, name));
      fail(row.line, fmt::format(R"(column {0}: "{1}" has no value. Give one on a line of its own, such as {1} = 90)",
                                 heading(column).text, name));
    });
  }

  void name_lengths() {
    std::vector<std::string> guessed;
    for (const TypedRow& row : rows_) {
      for (const DhColumn column : {A, D}) {
        for (const std::string& name : row[column].names) {
          const auto same = [&](const auto& other) { return other.name == name; };
          if ((name == row.variable && column == row.moving_column()) ||
              std::any_of(result_.named_lengths.begin(), result_.named_lengths.end(), same))
            continue;
          if (is_joint_variable(name))
            fail(row.line, fmt::format("\"{}\" is a joint's variable, which belongs in theta or d", name));
          const Definition* definition = definition_of(name);
          Result<double> value = result_.units.length == kMetre ? 1.0 : 0.1;
          if (definition != nullptr) value = parse_quantity(definition->value, result_.units.length);
          if (!value) fail(definition->line, name + ": " + value.error().message);
          if (definition == nullptr) guessed.push_back(name);
          result_.named_lengths.push_back({name, *value, result_.convention, {}});
        }
      }
    }
    if (guessed.empty()) return;
    const double guess = result_.units.length == kMetre ? 1 : 0.1;
    result_.doubts.push_back(
        error_at(file_, 0,
                 fmt::format("no value is given for {}, so each starts at {}. A line such as {} = 25 cm gives one",
                             fmt::join(guessed, ", "), format_quantity(guess, result_.units.length), guessed[0]))
            .message);
  }

  [[nodiscard]] bool is_reversed(const TypedRow& row) const {
    const std::string flag = lower_case(row.text(Reversed));
    const bool is_direction = has(Reversed) && heading(Reversed).name == "direction";
    const bool flagged = flag == "-1" || flag == "yes" || flag == "true" || flag == "reversed" ||
                         (is_direction ? flag == "-" : flag == "1");
    if (!flagged && !flag.empty() && !has_word(flag, {"no", "false"}) &&
        flag.find_first_not_of("01+-") != std::string::npos)
      fail(row.line, fmt::format("column {}: \"{}\" is not yes or no", heading(Reversed).text, row.text(Reversed)));
    if (row.variable.empty() || row.variable == "*") return flagged;
    const double slope = value_of(row, row.moving_column(), row.variable, 1) - value_of(row, row.moving_column());
    if (std::abs(std::abs(slope) - 1) > 1e-9)
      fail(row.line, fmt::format("in \"{}\" the joint's variable may only be added or subtracted",
                                 row.text(row.moving_column())));
    return flagged || slope < 0;
  }

  void bind_named_lengths(const TypedRow& row, int chain_row) {
    for (NamedLength& length : result_.named_lengths) {
      for (const DhColumn column : {A, D}) {
        const auto rise = [&](double by) { return value_of(row, column, length.name, by) - value_of(row, column); };
        if (length.name == row.variable || rise(1) == 0) continue;
        if (std::abs(rise(2) - 2 * rise(1)) > 1e-9)
          fail(row.line, fmt::format("in \"{}\" a named length may only be scaled and added", row.text(column)));
        if (row.kind != RowKind::Fixed)
          length.uses.push_back({chain_row, column == D, std::round(rise(1) * 1e12) / 1e12});
      }
    }
  }

  void build() {
    DhTable table;
    table.convention = result_.convention;
    for (const TypedRow& row : rows_)
      table.rows.push_back({value_of(row, A), value_of(row, Alpha), value_of(row, D), value_of(row, Theta),
                            value_of(row, Beta), row.kind == RowKind::Slides, is_reversed(row)});
    Rig& rig = result_.rig = rig_from(table, std::filesystem::path(file_).stem().string());
    for (int i = 0; i < count(rows_); ++i) rig.robot.joints[i].name = fmt::format("fixed{}", i + 1);
    int moving = 0;
    for (int i = 0; i < count(rows_); ++i) {
      const TypedRow& row = rows_[i];
      Joint& joint = rig.robot.joints[i];
      bind_named_lengths(row, moving);
      if (row.kind == RowKind::Fixed) {
        joint.type = JointType::Fixed;
        continue;
      }
      const std::string numbered = unused_name(rig.robot, "j", ++moving);
      if (const Result<> named = rename_joint(
              rig.robot, i, row.text(Name).empty() || parse_number(row.text(Name)) ? numbered : row.text(Name));
          !named)
        fail(row.line, named.error().message);
      if (is_no_limit(row.text(Lower)) != is_no_limit(row.text(Upper)))
        fail(row.line, "a joint needs both of its limits, or neither");
      if (!is_no_limit(row.text(Lower))) set_joint_limits(joint, Interval{value_of(row, Lower), value_of(row, Upper)});
    }
    if (const auto flaw = chain_flaws(rig.robot, rig.base, rig.tip).fatal)
      fail(flaw->joint >= 0 ? rows_[std::min(flaw->joint, count(rows_) - 1)].line : header_line_, flaw->message);
    std::erase_if(result_.named_lengths, [](const NamedLength& length) { return length.uses.empty(); });
    if (const double size = make_chain(rig.robot, rig.base, rig.tip).size; length_is_assumed_ && size > 15)
      result_.doubts.push_back(
          error_at(
              file_, header_line_,
              fmt::format(
                  "in metres this arm is {:.0f} m long. If that is not meant, head a column \"a (mm)\" or \"a (cm)\"",
                  size))
              .message);
  }

  const std::string& file_;
  const DhHints& hints_;
  DhMargins margins_;
  std::istringstream stream_;
  TableReader table_;
  int header_line_ = 0, offset_column_ = -1;
  bool is_khalils_ = false;
  std::map<DhColumn, int> columns_;
  std::vector<TypedRow> rows_;
  bool length_is_assumed_ = true;
  DhReading result_;
};

}  // namespace

bool is_table_file(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".md";
}

Result<DhReading> parse_dh_table(std::string text, const std::string& file, const DhHints& hints) {
  if (text.size() > kLargestTable) return error_at(file, 0, "a DH table may be 1 MB long");
  try {
    return DhReader(std::move(text), file, hints).read();
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace iklab
