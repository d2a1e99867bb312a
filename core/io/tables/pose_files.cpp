#include "core/io/tables/pose_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <iostream>
#include <sstream>

#include "core/io/tables/column_names.h"
#include "core/io/tables/number_list.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// Columns that iklab itself writes beside the numbers, so that its own files come back in without warnings.
bool is_iklab_column(const Heading& heading) {
  constexpr std::array<std::string_view, 8> kRemarks = {"name",    "within_limits", "status",    "solutions",
                                                        "allowed", "branches",      "clearance", "short_by"};
  return heading.name.starts_with("servo ") || std::count(kRemarks.begin(), kRemarks.end(), heading.name) > 0;
}

/// The units of a title such as "positions in mm", "Poses (cm)" or "units: mm, deg", but not of "a 5 mm pen".
std::vector<Unit> units_stated_in(const std::string& title) {
  std::istringstream words(with_replaced(
      lower_case(title), {{"(", " in "}, {"[", " in "}, {")", " "}, {"]", " "}, {":", " "}, {",", " "}, {";", " "}}));
  std::vector<Unit> units;
  bool may_follow = false;
  for (std::string word; words >> word;) {
    if (word.ends_with('.')) word.pop_back();
    const std::optional<Unit> unit = may_follow && word != "in" ? unit_named(word) : std::nullopt;
    if (unit && std::count(units.begin(), units.end(), *unit) == 0) units.push_back(*unit);
    may_follow = unit || word == "in" || word == "unit" || word == "units" || (may_follow && word == "and");
  }
  return units;
}

}  // namespace

Result<Target> make_target(const Chain& chain, Task task, const std::vector<double>& numbers,
                           const OrientationForm& form) {
  Target target;
  const double* rest = numbers.data() + (task.in_plane ? 2 : 3);
  target.pose.p = task.in_plane ? *chain.plane * Vec3(numbers[0], numbers[1], 0) : Vec3(numbers.data());
  if (target.pose.p.norm() >= kLongestLength) return Error{"the target is more than 1000 km away"};
  if (task.kind == TaskKind::Heading) {
    target.angle = rest[0];
    target.pose.R = heading_frame(chain) * rotation_about(Vec3::UnitZ(), target.angle);
  } else if (task.kind == TaskKind::Elevation) {
    if (std::abs(rest[0]) > kPi / 2 + 1e-3) return Error{"an elevation lies between -90° (down) and 90° (up)"};
    target.angle = std::clamp(rest[0], -kPi / 2, kPi / 2);  // 1.5708 means straight up
  } else if (task.kind == TaskKind::Pointing) {
    if (Vec3(rest).norm() < 1e-9) return Error{"the tool's axis has zero length"};
    target.pose.R = frame_with_z(Vec3(rest).normalized());
  } else if (task.kind == TaskKind::Pose) {
    const Result<Mat3> R = rotation_from(form, {rest, numbers.data() + numbers.size()});
    if (!R) return R.error();
    target.pose.R = *R;
  }
  return target;
}

PoseFile::PoseFile(std::unique_ptr<std::istream> stream, const std::string& name, const Chain& chain)
    : stream_(std::move(stream)), table_(*stream_, name), chain_(chain) {}

Result<std::unique_ptr<PoseFile>> PoseFile::open(const std::filesystem::path& path, const Chain& chain, Kind kind,
                                                 const std::optional<OrientationForm>& orientation) {
  if (path == "-")
    return open(std::make_unique<std::istream>(std::cin.rdbuf()), "standard input", chain, kind, orientation);
  if (const Result<> readable = check_readable(path); !readable) return readable.error();
  // A pipe, or a file too large to hold, is decoded a line at a time.
  if (std::error_code no_size; std::filesystem::file_size(path, no_size) > kLargestFile)
    return open(std::make_unique<std::ifstream>(path, std::ios::binary), path.string(), chain, kind, orientation);
  Result<std::string> text = read_text(path);
  if (!text) return text.error();
  return open(std::make_unique<std::istringstream>(std::move(*text)), path.string(), chain, kind, orientation);
}

Result<std::unique_ptr<PoseFile>> PoseFile::open(std::unique_ptr<std::istream> stream, const std::string& name,
                                                 const Chain& chain, Kind kind,
                                                 const std::optional<OrientationForm>& orientation) {
  std::unique_ptr<PoseFile> file(new PoseFile(std::move(stream), name, chain));
  if (const Result<> header = file->read_header(kind, orientation); !header) return header.error();
  return file;
}

Result<> PoseFile::read_header(Kind kind, const std::optional<OrientationForm>& orientation) {
  const bool targets = kind == Kind::Targets;
  const auto is_joint = [&](const Heading& heading) { return joint_of_column(chain_, heading).has_value(); };
  const auto count_known = [&](const std::vector<Heading>& headings) {
    const auto joints = static_cast<int>(std::count_if(headings.begin(), headings.end(), is_joint));
    return joints + (targets ? count_target_columns(headings) : 0);
  };
  Result<> header = table_.read_header(
      count_known, targets ? 2 : std::min(2, chain_.dof()),
      targets ? "it must name the columns, such as x,y,z" : "it must name the joints: " + joint_names(chain_));
  if (!header) return header;
  const std::vector<Heading>& headings = table_.headings();
  const Result<TargetColumns> found = targets ? find_target_columns(headings, chain_, orientation) : TargetColumns();
  if (!found) return table_.error(found.error().message);
  target_ = *found;

  for (int i = 0; i < count(headings); ++i) {
    if (target_.uses(i)) continue;
    const std::optional<int> joint = joint_of_column(chain_, headings[i]);
    // Where a joint is called "name" or "time", its own column is the one with a unit.
    const auto is_the_joints = [&](const Heading& other) {
      return other.unit && joint_of_column(chain_, other) == joint;
    };
    if (joint && !headings[i].unit &&
        (is_iklab_column(headings[i]) || is_listed(headings[i].name, kTrajectoryColumns)) &&
        std::any_of(headings.begin(), headings.end(), is_the_joints))
      continue;
    const auto repeats = [&](const TargetColumns::Column& taken) {
      return headings[taken.index].name == headings[i].name;
    };
    if (joint && !joints_[*joint]) {
      joints_.set(*joint);
      joint_columns_.push_back({i, chain_.variables[*joint].is_prismatic ? kMetre : kRadian, *joint});
    } else if (joint || std::any_of(target_.numbers.begin(), target_.numbers.end(), repeats)) {
      return table_.error(fmt::format("there are two columns called \"{}\"", headings[i].text));
    } else if (!is_iklab_column(headings[i])) {
      if (targets && !is_beside_the_pose(headings[i])) unknown_columns_.push_back(i);
      const std::string cause =
          fmt::format("column \"{}\" is skipped; the joints are {}", headings[i].text, joint_names(chain_));
      if (!headings[i].text.empty()) warnings_.push_back(table_.error(cause).message);
    }
  }
  for (int i = 0; i < chain_.dof() && !targets; ++i) {
    if (!joints_[i]) return table_.error(fmt::format("there is no column for joint \"{}\"", chain_.variables[i].name));
  }
  return take_units_from_title();
}

Result<> PoseFile::take_units_from_title() {
  const std::vector<Unit> units = units_stated_in(table_.title());
  for (const Unit& unit : units) {
    const auto conflicts = [&](const Unit& other) { return other.dimension == unit.dimension && other != unit; };
    bool is_taken = false;
    const auto take = [&](auto& columns) {
      for (auto& column : columns) {
        if (table_.headings()[column.index].unit || column.unit.dimension != unit.dimension) continue;
        is_taken = true;
        column.unit = unit;
      }
    };
    take(target_.numbers);
    take(joint_columns_);
    if (!is_taken) continue;
    if (std::any_of(units.begin(), units.end(), conflicts))
      return table_.error("the title names two units for one kind of column. Give each heading its own, as in x (mm)");
    target_.understood += fmt::format("{}{} are in {}, as the title says", target_.understood.empty() ? "" : "; ",
                                      unit.dimension == Dimension::Length ? "lengths" : "angles",
                                      unit == kDegree ? "degrees" : unit.symbol);
  }
  return {};
}

/// Three columns of numbers could be an orientation in any language. The first row shows whether they are numbers.
Result<> PoseFile::check_unknown_cells() {
  std::vector<std::string> names;
  for (const int i : std::exchange(unknown_columns_, {})) {
    std::string cell = table_.cells()[i];
    std::replace(cell.begin(), cell.end(), ',', '.');
    if (parse_quantity(cell, kRadian)) names.push_back(table_.headings()[i].text);
  }
  if (names.size() < 3 || target_.task.kind == TaskKind::Pose) return {};
  return table_.error(fmt::format("the columns {} are not known, and could be an orientation. {}; or take them out",
                                  fmt::join(names, ", "), kOrientationAdvice));
}

Result<TypedNumber> PoseFile::number(const Column& column) const {
  const Heading& heading = table_.headings()[column.index];
  // A joint called "arm_m" is not the joint "arm" in metres.
  const bool unit_is_named =
      heading.unit && (column.variable < 0 || heading.text != chain_.variables[column.variable].name ||
                       !parse_heading(heading.text).unit);
  const Unit unit = unit_is_named ? *heading.unit : column.unit;
  if (unit.dimension != column.unit.dimension)
    return table_.error(fmt::format("column \"{}\" cannot be in that unit", heading.text));
  const Result<std::string> text = table_.numeric_text(column.index);
  if (!text) return text.error();
  Result<double> value = parse_quantity(*text, unit);
  if (!value) return table_.error(fmt::format("column {}: {}", heading.text, value.error().message));

  const bool within_limits = column.variable >= 0 && chain_.variables[column.variable].limits &&
                             limit_excess(chain_, column.variable, *value) == 0;
  if (unit == kRadian && !unit_is_named && std::abs(*value) > kTurn + 1e-4 && parse_number(*text) && !within_limits)
    return table_.error(fmt::format(
        R"~(column {0} has {1}, which is more than a full turn in radians. Are these degrees? Head the column "{0} (deg)" or "{0} (rad)")~",
        heading.text, *text));
  return typed_number(*text, unit, *value);
}

Result<Target> PoseFile::target_from(std::vector<double> numbers) const {
  if (target_.takes_any_length) Eigen::Map<Eigen::Vector4d>(&numbers[numbers.size() - 4]).normalize();
  return make_target(chain_, target_.task, numbers, target_.form);
}

Rounding PoseFile::rounding(bool with_digits) const {
  if (!with_digits) return {.typed = is_typed(numbers_)};
  return rounding_of(target_.task, numbers_, [&](const std::vector<double>& values) { return target_from(values); });
}

Result<Target> PoseFile::read_target() {
  if (const Result<> known = check_unknown_cells(); !known) return known.error();
  numbers_.clear();
  for (const TargetColumns::Column& column : target_.numbers) {
    const Result<TypedNumber> value = number({column.index, column.unit});
    if (!value) return value.error();
    numbers_.push_back(*value);
  }
  for (const int index : target_.last_row) {
    const Result<TypedNumber> value = number({index, kPlain});
    if (!value) return value.error();
    if (std::abs(value->value - (index == target_.last_row.back() ? 1 : 0)) > 1e-9)
      return table_.error("the last row of a pose is 0 0 0 1. Is this matrix transposed?");
  }
  Result<Target> made = target_from(values_of(numbers_));
  if (!made) return table_.error(made.error().message);
  return made;
}

Result<bool> PoseFile::next(Target& target, JointVector& q) {
  Result<bool> more = table_.next_row();
  if (!more || !*more) return more;
  if (!target_.numbers.empty()) {
    const Result<Target> read = read_target();
    if (!read) return read.error();
    target = *read;
  }
  for (const Column& column : joint_columns_) {
    const Result<TypedNumber> value = number(column);
    if (!value) return value.error();
    q[column.variable] = value->value;
  }
  return true;
}

std::string PoseFile::name() const {
  for (int i = 0; i < std::min(count(table_.headings()), count(table_.cells())); ++i) {
    const auto is_this = [&](const Column& column) { return column.index == i; };
    if (table_.headings()[i].name == "name" && std::none_of(joint_columns_.begin(), joint_columns_.end(), is_this))
      return table_.cells()[i];
  }
  return "";
}

}  // namespace iklab
