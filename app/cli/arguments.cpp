#include "app/cli/arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ik/serial/wording.h"
#include "core/io/tables/number_list.h"
#include "core/io/tables/pose_files.h"
#include "core/io/text/escape.h"
#include "core/scene/edits.h"
#include "core/scene/scene_body.h"
#include "core/scene/tool_point.h"

namespace iklab {
namespace {

size_t columns_wide(std::string_view utf8) {
  return std::count_if(utf8.begin(), utf8.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

void print_warnings(const std::vector<std::string>& warnings) {
  constexpr int kMaxShown = 10;
  for (int i = 0; i < std::min(kMaxShown, count(warnings)); ++i) print_warning(warnings[i]);
  if (count(warnings) > kMaxShown) print_warning(fmt::format("and {} more", warnings.size() - kMaxShown));
}

}  // namespace

void print_warning(std::string_view warning) { fmt::print(stderr, "iklab: warning: {}\n", printable(warning)); }

void warn_of_missing_shapes(const Collider* collider) {
  if (collider != nullptr) print_warnings(describe_missing_shapes(collider->shape()));
}

Result<> apply_tool_point(const std::string& typed, Scene& scene) {
  if (typed.empty()) return {};
  Pose T_tip_point;
  if (typed == "fingertips") {
    const std::shared_ptr<const RobotShape> shape = scene.shape();
    for (const RobotShape::Part& part : shape->parts()) {
      const LinkSolids& link = shape->links()[part.link];
      if (shape->is_in_hand(part) && !link.is_whole)
        return Error{"--tool-point: the fingertips cannot be found without the hand's meshes; " + link.missing};
    }
    const std::optional<Fingertips> fingertips = find_fingertips(*shape);
    if (!fingertips) {
      print_warning("nothing reaches beyond the tool point, so it stays where it is");
      return {};
    }
    T_tip_point = fingertips->T_tip_point;
    fmt::print(stderr, "iklab: the tool point is at {} m in link \"{}\"\n", fmt::join(T_tip_point.p, ", "),
               printable(scene.robot->links[scene.target().link].name));
  } else {
    const Result<std::vector<double>> p = parse_values("--tool-point", typed, {kMetre, kMetre, kMetre});
    if (!p) return p.error();
    T_tip_point.p = Vec3(p->data());
  }
  Result<Scene> moved = edited(scene, edit::SetToolPoint{T_tip_point});
  if (!moved) return Error{"--tool-point: " + moved.error().message};
  scene = std::move(*moved);
  return {};
}

Result<Scene> load_scene(const RobotOptions& options, bool takes_a_body) {
  Result<Opened> opened = open_robot(options.robot, options.open);
  if (!opened) return opened.error();
  print_warnings(opened->warnings);
  Scene& scene = opened->scene;
  if (const Result<> moved = apply_tool_point(options.tool_point, scene); !moved) return moved.error();
  if (!scene.body && (options.whole || !options.aims.empty())) {
    if (const Result<> taken = take_whole_body(scene); !taken) return error_at(options.robot, 0, taken.error().message);
    opened->notes.clear();
  }
  if (scene.body && !takes_a_body)
    return error_at(options.robot, 0,
                    scene.body->mechanism ? "this command is for a serial chain, and this robot has closed loops"
                                          : "this command is for one chain; choose one with --tip LINK");
  for (const std::string& note : opened->notes) fmt::print(stderr, "iklab: {}\n", printable(note));
  if (options.limits || options.ignore_limits) opened->scene.limits_on = options.limits;
  return opened->scene;
}

Result<std::vector<TypedNumber>> parse_digits(std::string_view option, std::string_view text,
                                              const std::vector<Unit>& units) {
  const std::vector<std::string_view> parts = split_list(text);
  if (parts.size() != units.size())
    return Error{fmt::format("{} needs {}, separated by commas, but \"{}\" has {}", option,
                             counted(count(units), "value"), text, parts.size())};
  std::vector<TypedNumber> values;
  for (size_t i = 0; i < parts.size(); ++i) {
    const Result<double> value = parse_quantity(parts[i], units[i]);
    if (!value) return Error{fmt::format("{}: {}", option, value.error().message)};
    values.push_back(typed_number(parts[i], units[i], *value));
  }
  return values;
}

Result<std::vector<double>> parse_values(std::string_view option, std::string_view text,
                                         const std::vector<Unit>& units) {
  const Result<std::vector<TypedNumber>> numbers = parse_digits(option, text, units);
  if (!numbers) return numbers.error();
  return values_of(*numbers);
}

Result<JointVector> parse_joints(std::string_view option, std::string_view text, const Chain& chain) {
  std::vector<Unit> units;
  for (const Variable& variable : chain.variables) units.push_back(Units().of_joint(variable.is_prismatic));
  const Result<std::vector<double>> values = parse_values(option, text, units);
  if (!values) return values.error();
  return JointVector(Eigen::Map<const JointVector>(values->data(), chain.dof()));
}

Result<PixelSize> parse_size(std::string_view text, PixelSize smallest, int largest) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> parts = split_at(lower, 'x');
  const double width = parse_number(parts.front()).value_or(0), height = parse_number(parts.back()).value_or(0);
  if (parts.size() != 2 || width < smallest.width || height < smallest.height || std::max(width, height) > largest)
    return Error{fmt::format("--size is WIDTHxHEIGHT, from {}x{} to {}x{}, not \"{}\"", smallest.width, smallest.height,
                             largest, largest, text)};
  return PixelSize{static_cast<int>(width), static_cast<int>(height)};
}

Result<int> write_output(const std::string& path, std::string_view bytes) {
  if (path == "-") {
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
  } else if (const Result<> written = write_file(path, bytes); !written) {
    return written.error();
  }
  return kExitSolved;
}

Result<CheckedFile> open_checked(const std::string& path, const Chain& chain, PoseFile::Kind kind,
                                 const std::optional<OrientationForm>& orientation) {
  Result<std::unique_ptr<PoseFile>> file = PoseFile::open(path, chain, kind, orientation);
  if (!file) return file.error();
  for (const std::string& warning : (*file)->warnings()) print_warning(warning);
  if (!(*file)->understood().empty()) fmt::print(stderr, "iklab: {}\n", printable((*file)->understood()));
  std::error_code unknown;
  if (path == "-" || !std::filesystem::is_regular_file(path, unknown))
    return CheckedFile{std::move(*file), std::nullopt};

  Target target;
  JointVector q = chain.zeros();
  long rows = 0;
  for (;; ++rows) {
    const Result<bool> more = (*file)->next(target, q);
    if (!more) return more.error();
    if (!*more) break;
  }
  if (rows == 0) return error_at(path, 0, "there is a header, but no row under it");
  file->reset();  // it may hold the whole text
  file = PoseFile::open(path, chain, kind, orientation);
  if (!file) return file.error();
  return CheckedFile{std::move(*file), rows};
}

std::string table_text(const TableRows& rows, std::string_view alignment) {
  std::string text;
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns_wide(printable(row[i])));
  }
  for (const auto& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]), padding(widths[i] - columns_wide(cell), ' ');
      line.append("  ").append(alignment[std::min(i, alignment.size() - 1)] == 'r' ? padding + cell : cell + padding);
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

Result<StreamSettings> parse_stream(const StreamOptions& options) {
  StreamSettings settings{options.scale, Vec3::Zero(), options.smoothing, options.orientation};
  if (options.offset.empty()) return settings;
  const auto offset =
      parse_values("--offset", options.offset, std::vector(split_list(options.offset).size() == 2 ? 2 : 3, kMetre));
  if (!offset) return offset.error();
  std::copy(offset->begin(), offset->end(), settings.offset.begin());
  return settings;
}

void keep_limits_for_hardware(Scene& scene) {
  if (scene.limits_on) return;
  scene.limits_on = true;
  fmt::print(stderr, "iklab: the joint limits are switched on, as they always are for a real arm\n");
}

Result<> apply_wiring(const std::optional<Wiring>& wiring, Scene& scene) {
  const Result<Scene> wired = wiring ? edited(scene, edit::SetWiring{*wiring}) : scene;
  if (!wired) return wired.error();
  scene = *wired;
  return {};
}

Result<int> write_export(const std::string& path, const Exported& exported) {
  for (const std::string& warning : exported.warnings) print_warning(warning);
  for (const std::string& note : exported.notes) fmt::print(stderr, "iklab: {}\n", printable(note));
  return write_output(path, exported.text);
}

}  // namespace iklab
