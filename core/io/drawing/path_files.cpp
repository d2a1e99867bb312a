#include "core/io/drawing/path_files.h"

#include <fmt/format.h>

#include <sstream>

#include "core/ik/serial/wording.h"
#include "core/io/tables/column_names.h"
#include "core/io/text/text_file.h"
#include "core/kinematics/forward.h"
#include "core/scene/scene_motion.h"

namespace iklab {
namespace {

/// Returns nothing for a table of targets. A drawing has x and y alone, and may have `stroke`, whose value changes
/// at each lift, or `pen`, which is 0 or "up" for a move to that point that leaves no ink.
std::optional<Result<Strokes>> parse_stroke_table(const std::string& text, const std::string& file, bool is_planar) {
  std::istringstream stream(text);
  TableReader table(stream, file);
  const auto column = [](const std::vector<Heading>& headings, std::string_view name) {
    const auto found =
        std::find_if(headings.begin(), headings.end(), [&](const Heading& heading) { return heading.name == name; });
    return found == headings.end() ? -1 : static_cast<int>(found - headings.begin());
  };
  const auto count_known = [&](const std::vector<Heading>& headings) {
    return (column(headings, "x") >= 0 ? 1 : 0) + (column(headings, "y") >= 0 ? 1 : 0);
  };
  if (!table.read_header(count_known, 2, "")) return std::nullopt;  // targets have more ways to spell x and y
  const std::array axes = {column(table.headings(), "x"), column(table.headings(), "y")};
  const int pen = column(table.headings(), "pen"), stroke = column(table.headings(), "stroke");
  if (column(table.headings(), "z") >= 0 || (is_planar && pen < 0 && stroke < 0)) return std::nullopt;
  for (const Heading& heading : table.headings()) {
    if (suggests_orientation(heading))
      return table.error(
          fmt::format("a drawing has no orientation, so column \"{}\" would be dropped; take it out, or give targets "
                      "with x, y and z",
                      heading.text));
  }

  const auto word = [&](int index) {
    return index >= 0 && index < count(table.cells()) ? lower_case(trimmed(table.cells()[index])) : "";
  };
  Strokes strokes;
  std::string last_stroke;
  for (int rows = 0;; ++rows) {
    const Result<bool> more = table.next_row();
    if (!more) return more.error();
    if (!*more) break;
    if (rows == Path::kMaxPoints) return table.error(fmt::format("a drawing may have {} points", Path::kMaxPoints));
    Vec2 p;
    for (int k = 0; k < 2; ++k) {
      const Heading& heading = table.headings()[axes[k]];
      if (heading.unit.value_or(kMetre).dimension != Dimension::Length)
        return table.error(fmt::format("column \"{}\" cannot be in that unit", heading.text));
      const Result<std::string> cell = table.numeric_text(axes[k]);
      if (!cell) return cell.error();
      const Result<double> value = parse_quantity(*cell, heading.unit.value_or(kMetre));
      if (!value) return table.error(fmt::format("column {}: {}", heading.text, value.error().message));
      p[k] = *value;
    }
    const std::string state = word(pen);
    const Result<std::string> level = pen >= 0 ? table.numeric_text(pen) : Error{};
    const double number = level ? parse_number(*level).value_or(-1) : -1;
    const bool is_up = state == "up" || state == "false" || number == 0.0;
    if (pen >= 0 && !is_up && state != "down" && state != "true" && number != 1.0)
      return table.error(fmt::format("the pen is 1 or 0, down or up, and not \"{}\"", state));
    if (word(stroke) != last_stroke || rows == 0 || is_up) strokes.lines.emplace_back();
    last_stroke = word(stroke);
    strokes.lines.back().push_back(p);
  }
  if (pen >= 0) std::erase_if(strokes.lines, [](const Polyline& line) { return line.size() < 2; });
  if (strokes.lines.empty()) return error_at(file, 0, "there is a header, but no line to draw under it");
  return strokes;
}

ImportedPath with_strokes(const Scene& scene, Strokes strokes) {
  Path path = scene.path;
  path.kind = Path::Kind::Strokes;
  path.picture = {strokes.lines};
  const Eigen::AlignedBox2d box = path.picture.bounds();
  for (Polyline& line : strokes.lines) {
    for (Vec2& p : line) p -= box.center();
  }
  path.picture = {std::move(strokes.lines)};
  ImportedPath imported{with_drawing_placed(scene, path, strokes.has_true_size ? std::optional(1.0) : std::nullopt),
                        std::move(strokes.warnings)};
  if (const double scale = imported.path.picture.scale; scale != 1 && strokes.has_true_size)
    imported.remarks.push_back(
        fmt::format("The drawing is {} across, which is more than the arm can draw, so it is scaled to {:.3g}%",
                    format_quantity(box.sizes().maxCoeff(), scene.units.length), 100 * scale));
  return imported;
}

}  // namespace

Chain chain_for_points(const Scene& scene) {
  if (!scene.body) return scene.chain();
  const Chain variables = scene.variables();
  return {.size = variables.size, .plane = variables.plane};
}

Result<PointTable> read_points(PoseFile& file, const std::string& file_name, const JointVector& q) {
  PointTable table;
  JointVector held = q;
  for (Target target;;) {
    const Result<bool> more = file.next(target, held);
    if (!more) return more.error();
    if (!*more) break;
    if (count(table.points) == Path::kMaxPoints)
      return error_at(file_name, 0, fmt::format("a path may have {} points", Path::kMaxPoints));
    table.points.push_back({target});
    if (file.joints().any()) table.held.push_back(held);
  }
  if (table.points.empty()) return error_at(file_name, 0, "the path is empty: there is a header, but no row under it");
  return table;
}

Result<ImportedPath> import_path(const Scene& scene, const std::filesystem::path& file,
                                 const std::optional<OrientationForm>& orientation) {
  const Result<std::string> text = read_text(file);
  if (!text) return text.error();
  const Chain chain = chain_for_points(scene);
  std::optional<Result<Strokes>> strokes = extension_of(file) == ".svg"
                                               ? parse_svg(*text, file.string())
                                               : parse_stroke_table(*text, file.string(), chain.plane.has_value());
  if (strokes.has_value()) {
    Result<Strokes>& drawing = *strokes;
    if (!drawing) return drawing.error();
    return with_strokes(scene, std::move(*drawing));
  }

  const Result<std::unique_ptr<PoseFile>> targets = PoseFile::open(
      std::make_unique<std::istringstream>(*text), file.string(), chain, PoseFile::Kind::Targets, orientation);
  if (!targets) return targets.error();
  if ((*targets)->joints().any())
    return error_at(file.string(), 0, "a scene's path cannot lock joints; take out their columns, or use iklab follow");
  Result<PointTable> table = read_points(**targets, file.string(), scene.q);
  if (!table) return table.error();
  for (int i = 0; i < count(table->points) && chain.plane; ++i) {
    // A planar arm's path is kept in its plane, so a height would be dropped.
    const Target& target = table->points[i].target;
    const double height = std::abs(chain.plane->z().dot(target.pose.p - path_limb(scene).end_at(scene.q).p));
    double rounding_error = 1e-9 * chain.size;
    for (const Vec6& step : rounding_as_shown(chain, {TaskKind::Position}, target, scene.units).half_digits)
      rounding_error += std::abs(chain.plane->z().dot(step.tail<3>()));
    if (!(*targets)->task().in_plane && height > std::min(rounding_error, kMaxRoundedShift * chain.size))
      return error_at(file.string(), 0,
                      fmt::format("target {} is {} out of the plane that this arm moves in", i + 1,
                                  format_gap(height, scene.units.length)));
  }
  ImportedPath imported{scene.path, (*targets)->warnings()};
  imported.path.kind = Path::Kind::Waypoints;
  if (scene.body && !scene.body->mechanism) imported.path.link = path_link(scene);
  imported.path.task = (*targets)->task().kind;
  imported.path.oriented = true;
  imported.path.waypoints = std::move(table->points);
  return imported;
}

ImportedPath path_spelling(const Scene& scene, const std::string& text) {
  Strokes strokes = strokes_of_text(text);
  Path path = scene.path;
  path.kind = Path::Kind::Text;
  if (path.writing == Drawing()) path = with_drawing_placed(scene, path);
  path.writing.text = text;
  path.writing.strokes = std::move(strokes.lines);
  return {path, std::move(strokes.warnings)};
}

}  // namespace iklab
