#include "core/formats/pose_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <iostream>
#include <sstream>

#include "core/model/limits.h"

namespace iklab {
namespace {

struct ColumnGroup {
  TaskKind task;
  Dimension dimension;
  std::vector<std::string_view> names;
};

const std::array<ColumnGroup, 5>& orientation_groups() {
  static const std::array<ColumnGroup, 5> kGroups = {{
      {TaskKind::Heading, Dimension::Angle, {"phi"}},
      {TaskKind::Elevation, Dimension::Angle, {"elevation"}},
      {TaskKind::Pointing, Dimension::Number, {"ax", "ay", "az"}},
      {TaskKind::Pose, Dimension::Number, {"qw", "qx", "qy", "qz"}},
      {TaskKind::Pose, Dimension::Angle, {"roll", "pitch", "yaw"}},
  }};
  return kGroups;
}

bool is_called(const Heading& heading, std::string_view name) {
  return heading.name == name ||
         (name == "phi" && (heading.name == "φ" || heading.name == "ϕ" || heading.name == "heading"));
}

bool is_target_column(const Heading& heading) {
  const auto in_group = [&](const ColumnGroup& group) {
    return std::any_of(group.names.begin(), group.names.end(),
                       [&](std::string_view name) { return is_called(heading, name); });
  };
  return heading.name == "x" || heading.name == "y" || heading.name == "z" ||
         std::any_of(orientation_groups().begin(), orientation_groups().end(), in_group);
}

std::optional<int> joint_of(const Chain& chain, const Heading& heading) {
  if (const auto exact = chain.find_variable(heading.text)) return exact;
  for (int i = 0; i < chain.dof(); ++i) {
    if (lower_case(chain.variables[i].name) == heading.name) return i;
  }
  return std::nullopt;
}

/// Columns that iklab itself writes beside the numbers, so that its own files come back in without warnings.
bool is_our_remark(const Heading& heading) {
  constexpr std::array<std::string_view, 8> kRemarks = {"name",    "within_limits", "status",    "solutions",
                                                        "allowed", "branches",      "clearance", "short_by"};
  return heading.name.starts_with("servo ") || std::count(kRemarks.begin(), kRemarks.end(), heading.name) > 0;
}

}  // namespace

Result<Target> make_target(const Chain& chain, Task task, const std::vector<double>& numbers) {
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
  } else if (task.kind == TaskKind::Pose && numbers.data() + numbers.size() - rest == 4) {
    if (Eigen::Vector4d(rest).norm() < 1e-9) return Error{"the quaternion has zero length"};
    target.pose.R = from_quaternion(Eigen::Vector4d(rest));
  } else if (task.kind == TaskKind::Pose) {
    target.pose.R = from_rpy(Vec3(rest));
  }
  return target;
}

PoseFile::PoseFile(std::unique_ptr<std::istream> stream, const std::string& name, const Chain& chain)
    : stream_(std::move(stream)), table_(*stream_, name), chain_(chain) {}

Result<std::unique_ptr<PoseFile>> PoseFile::open(const std::filesystem::path& path, const Chain& chain, Kind kind) {
  if (path == "-") return open(std::make_unique<std::istream>(std::cin.rdbuf()), "standard input", chain, kind);
  if (const Result<> readable = check_readable(path); !readable) return readable.error();
  auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (stream->peek() < 0xFE) return open(std::move(stream), path.string(), chain, kind);
  const Result<std::string> utf16 = read_text(path);  // a spreadsheet's "Unicode text", which is never huge
  if (!utf16) return utf16.error();
  return open(std::make_unique<std::istringstream>(*utf16), path.string(), chain, kind);
}

Result<std::unique_ptr<PoseFile>> PoseFile::open(std::unique_ptr<std::istream> stream, const std::string& name,
                                                 const Chain& chain, Kind kind) {
  std::unique_ptr<PoseFile> file(new PoseFile(std::move(stream), name, chain));
  if (const Result<> header = file->read_header(kind); !header) return header.error();
  return file;
}

Result<> PoseFile::choose_task(std::vector<bool>& used) {
  const std::vector<Heading>& headings = table_.headings();
  const auto take = [&](std::string_view name, Dimension dimension) {
    for (int i = 0; i < count(headings); ++i) {
      if (used[i] || !is_called(headings[i], name)) continue;
      used[i] = true;
      target_columns_.push_back({i, dimension});
      return true;
    }
    return false;
  };
  if (!take("x", Dimension::Length) || !take("y", Dimension::Length))
    return table_.error("the header needs the columns x and y");
  task_.in_plane = !take("z", Dimension::Length);
  if (task_.in_plane && !chain_.plane)
    return table_.error("this arm does not move in one plane, so the header needs a column z");
  for (const ColumnGroup& group : orientation_groups()) {
    const auto taken =
        std::count_if(group.names.begin(), group.names.end(), [&](auto name) { return take(name, group.dimension); });
    if (taken == 0) continue;
    if (taken < count(group.names))
      return table_.error(fmt::format("the columns {} go together, and one is missing", fmt::join(group.names, ", ")));
    if (task_.kind != TaskKind::Position) return table_.error("the header gives the orientation in two ways; keep one");
    task_.kind = group.task;
  }
  return {};
}

Result<> PoseFile::read_header(Kind kind) {
  const bool targets = kind == Kind::Targets;
  const auto is_known = [&](const Heading& heading) {
    return (targets && is_target_column(heading)) || joint_of(chain_, heading);
  };
  const auto count_known = [&](const std::vector<Heading>& headings) {
    return static_cast<int>(std::count_if(headings.begin(), headings.end(), is_known));
  };
  Result<> header = table_.read_header(
      count_known, targets ? 2 : std::min(2, chain_.dof()),
      targets ? "it must name the columns, such as x,y,z" : "it must name the joints: " + joint_names(chain_));
  const std::vector<Heading>& headings = table_.headings();
  std::vector<bool> used(headings.size());
  if (header && targets) header = choose_task(used);
  if (!header) return header;

  for (int i = 0; i < count(headings); ++i) {
    if (used[i] || headings[i].text.empty()) continue;
    const std::optional<int> joint = joint_of(chain_, headings[i]);
    if (joint && !joints_[*joint]) {
      joints_.set(*joint);
      joint_columns_.push_back({i, chain_.variables[*joint].slides ? Dimension::Length : Dimension::Angle, *joint});
    } else if (is_known(headings[i])) {
      return table_.error(fmt::format("there are two columns called \"{}\"", headings[i].text));
    } else if (!is_our_remark(headings[i])) {
      warnings_.push_back(
          table_
              .error(fmt::format("column \"{}\" is skipped; the joints are {}", headings[i].text, joint_names(chain_)))
              .message);
    }
  }
  for (int i = 0; i < chain_.dof() && !targets; ++i) {
    if (!joints_[i]) return table_.error(fmt::format("there is no column for joint \"{}\"", chain_.variables[i].name));
  }
  return {};
}

Result<double> PoseFile::number(const Column& column) const {
  const Heading& heading = table_.headings()[column.index];
  // A joint called "arm_m" is not the joint "arm" in metres.
  const bool unit_is_named =
      heading.unit && (column.variable < 0 || heading.text != chain_.variables[column.variable].name ||
                       !parse_heading(heading.text).unit);
  const Unit unit = unit_is_named                           ? *heading.unit
                    : column.dimension == Dimension::Angle  ? kRadian
                    : column.dimension == Dimension::Length ? kMetre
                                                            : kPlain;
  if (unit.dimension != column.dimension)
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
  return value;
}

Result<bool> PoseFile::next(Target& target, JointVector& q) {
  Result<bool> more = table_.next_row();
  if (!more || !*more) return more;
  numbers_.clear();
  for (const std::vector<Column>* columns : {&target_columns_, &joint_columns_}) {
    for (const Column& column : *columns) {
      const Result<double> value = number(column);
      if (!value) return value.error();
      (column.variable >= 0 ? q[column.variable] : numbers_.emplace_back()) = *value;
    }
  }
  if (numbers_.empty()) return true;
  const Result<Target> made = make_target(chain_, task_, numbers_);
  if (!made) return table_.error(made.error().message);
  target = *made;
  return true;
}

std::string PoseFile::name() const {
  for (int i = 0; i < std::min(count(table_.headings()), count(table_.cells())); ++i) {
    if (table_.headings()[i].name == "name") return to_utf8(table_.cells()[i]);
  }
  return "";
}

}  // namespace iklab
