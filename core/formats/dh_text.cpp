#include "core/formats/dh_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/formats/dh_units.h"
#include "core/formats/text_file.h"
#include "core/model/reshape.h"

namespace iklab {
namespace {

using enum DhColumn;
constexpr size_t kLargestTable = size_t{1} << 20;

/// Gives the cells their values, and builds the arm. The first thing that is wrong is thrown as an `Error`, and caught
/// in `parse_dh_table`.
class DhReader {
 public:
  DhReader(std::string text, const std::string& file, const DhHints& hints)
      : hints_(hints), typed_(read_typed_table(std::move(text), file, result_)) {}

  DhReading read() {
    choose_convention();
    choose_joint_kinds(typed_, result_);
    length_is_assumed_ = !choose_length_unit(typed_, hints_, result_);
    choose_angle_unit(typed_, hints_, result_);
    name_lengths();
    build();
    return std::move(result_);
  }

 private:
  void choose_convention() {
    const bool by_header = typed_.is_khalils || (typed_.has(A) && has_previous_index(typed_.heading(A))) ||
                           (typed_.has(Alpha) && has_previous_index(typed_.heading(Alpha)));
    const bool by_title = has_word(typed_.margins.notes, {"modified", "craig", "mdh", "proximal"}) &&
                          !has_word(typed_.margins.notes, {"standard", "classic"});
    result_.convention =
        hints_.convention.value_or(by_header || by_title ? DhConvention::Modified : DhConvention::Standard);
    const bool says_standard = has_word(typed_.margins.notes, {"standard", "classic"});
    result_.understood.push_back(fmt::format(
        "{} DH ({})", result_.convention == DhConvention::Modified ? "modified" : "standard",
        hints_.convention ? "as you chose"
        : by_header       ? (typed_.is_khalils ? "Khalil's notation, with d across and r along" : "the header has i-1")
        : by_title || says_standard ? "from the title or a note"
                                    : "assumed, as nothing says modified"));
  }

  [[nodiscard]] Unit unit_of(DhColumn column, bool is_length) const {
    const Unit& usual = result_.units.of_joint(is_length);
    return typed_.has(column) && typed_.heading(column).unit &&
                   typed_.heading(column).unit->dimension == usual.dimension
               ? *typed_.heading(column).unit
               : usual;
  }

  /// A cell's value with the joint at zero, and with `raised` more by `by`.
  [[nodiscard]] double value_of(const TypedRow& row, DhColumn column, std::string_view raised = {},
                                double by = 0) const {
    const bool is_length = column == A || column == D || (column >= Lower && row.kind == RowKind::Slides);
    const Unit unit = unit_of(column, is_length);
    return typed_.evaluate(row, column, unit, [&](std::string_view name) -> std::optional<double> {
      const double more = name == raised ? by : 0;
      if (name == row.variable && column == row.moving_column()) return more;
      for (const NamedLength& length : result_.named_lengths) {
        if (is_length && length.name == name) return length.value + more;
      }
      if (const Definition* definition = typed_.definition_of(name)) {
        if (const Result<double> value = parse_quantity(definition->value, unit)) return *value;
      }
      if (is_joint_variable(name))
        typed_.fail(
            row.line,
            fmt::format(
                R"(column {}: "{}" is another joint's variable. A DH table cannot couple joints; give each its own, and couple the servos)",
                typed_.heading(column).text, name));
      typed_.fail(row.line,
                  fmt::format(R"(column {0}: "{1}" has no value. Give one on a line of its own, such as {1} = 90)",
                              typed_.heading(column).text, name));
    });
  }

  void name_lengths() {
    std::vector<std::string> guessed;
    for (const TypedRow& row : typed_.rows) {
      for (const DhColumn column : {A, D}) {
        for (const std::string& name : row[column].names) {
          const auto same = [&](const auto& other) { return other.name == name; };
          if ((name == row.variable && column == row.moving_column()) ||
              std::any_of(result_.named_lengths.begin(), result_.named_lengths.end(), same))
            continue;
          if (is_joint_variable(name))
            typed_.fail(row.line, fmt::format("\"{}\" is a joint's variable, which belongs in theta or d", name));
          const Definition* definition = typed_.definition_of(name);
          Result<double> value = result_.units.length == kMetre ? 1.0 : 0.1;
          if (definition != nullptr) value = parse_quantity(definition->value, result_.units.length);
          if (!value) typed_.fail(definition->line, name + ": " + value.error().message);
          if (definition == nullptr) guessed.push_back(name);
          result_.named_lengths.push_back({name, *value, result_.convention, {}});
        }
      }
    }
    if (guessed.empty()) return;
    const double guess = result_.units.length == kMetre ? 1 : 0.1;
    result_.doubts.push_back(
        error_at(typed_.file, 0,
                 fmt::format("no value is given for {}, so each starts at {}. A line such as {} = 25 cm gives one",
                             fmt::join(guessed, ", "), format_quantity(guess, result_.units.length), guessed[0]))
            .message);
  }

  [[nodiscard]] bool is_reversed(const TypedRow& row) const {
    const std::string flag = lower_case(row.text(Reversed));
    const bool is_direction = typed_.has(Reversed) && typed_.heading(Reversed).name == "direction";
    const bool flagged = flag == "-1" || flag == "yes" || flag == "true" || flag == "reversed" ||
                         (is_direction ? flag == "-" : flag == "1");
    if (!flagged && !flag.empty() && !has_word(flag, {"no", "false"}) &&
        flag.find_first_not_of("01+-") != std::string::npos)
      typed_.fail(row.line,
                  fmt::format("column {}: \"{}\" is not yes or no", typed_.heading(Reversed).text, row.text(Reversed)));
    if (row.variable.empty() || row.variable == "*") return flagged;
    const double slope = value_of(row, row.moving_column(), row.variable, 1) - value_of(row, row.moving_column());
    if (std::abs(std::abs(slope) - 1) > 1e-9)
      typed_.fail(row.line, fmt::format("in \"{}\" the joint's variable may only be added or subtracted",
                                        row.text(row.moving_column())));
    return flagged || slope < 0;
  }

  void bind_named_lengths(const TypedRow& row, int chain_row) {
    for (NamedLength& length : result_.named_lengths) {
      for (const DhColumn column : {A, D}) {
        const auto rise = [&](double by) { return value_of(row, column, length.name, by) - value_of(row, column); };
        if (length.name == row.variable || rise(1) == 0) continue;
        if (std::abs(rise(2) - 2 * rise(1)) > 1e-9)
          typed_.fail(row.line, fmt::format("in \"{}\" a named length may only be scaled and added", row.text(column)));
        if (row.kind != RowKind::Fixed)
          length.uses.push_back({chain_row, column == D, std::round(rise(1) * 1e12) / 1e12});
      }
    }
  }

  void build() {
    DhTable table;
    table.convention = result_.convention;
    for (const TypedRow& row : typed_.rows)
      table.rows.push_back({value_of(row, A), value_of(row, Alpha), value_of(row, D), value_of(row, Theta),
                            value_of(row, Beta), row.kind == RowKind::Slides, is_reversed(row)});
    Rig& rig = result_.rig = rig_from(table, std::filesystem::path(typed_.file).stem().string());
    for (int i = 0; i < count(typed_.rows); ++i) rig.robot.joints[i].name = fmt::format("fixed{}", i + 1);
    int moving = 0;
    for (int i = 0; i < count(typed_.rows); ++i) {
      const TypedRow& row = typed_.rows[i];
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
        typed_.fail(row.line, named.error().message);
      if (is_no_limit(row.text(Lower)) != is_no_limit(row.text(Upper)))
        typed_.fail(row.line, "a joint needs both of its limits, or neither");
      if (!is_no_limit(row.text(Lower))) set_joint_limits(joint, Interval{value_of(row, Lower), value_of(row, Upper)});
    }
    if (const auto flaw = chain_flaws(rig.robot, rig.base, rig.tip).fatal)
      typed_.fail(
          flaw->joint >= 0 ? typed_.rows[std::min(flaw->joint, count(typed_.rows) - 1)].line : typed_.header_line,
          flaw->message);
    std::erase_if(result_.named_lengths, [](const NamedLength& length) { return length.uses.empty(); });
    if (const double size = make_chain(rig.robot, rig.base, rig.tip).size; length_is_assumed_ && size > 15)
      result_.doubts.push_back(
          error_at(
              typed_.file, typed_.header_line,
              fmt::format(
                  "in metres this arm is {:.0f} m long. If that is not meant, head a column \"a (mm)\" or \"a (cm)\"",
                  size))
              .message);
  }

  const DhHints& hints_;
  DhReading result_;
  TypedTable typed_;
  bool length_is_assumed_ = true;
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
