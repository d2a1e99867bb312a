#pragma once

#include <filesystem>

#include "core/io/tables/pose_files.h"
#include "core/motion/joint_series.h"
#include "core/scene/scene.h"

namespace iklab {

/// Pen strokes in metres with y up, and what had to be left out.
struct Strokes {
  std::vector<Polyline> lines;
  std::vector<std::string> warnings;
  bool has_true_size = true;  ///< false for a page that is measured in pixels
};

/// The outlines of an SVG file's shapes, at their true size. The page's top left corner is the origin.
[[nodiscard]] Result<Strokes> parse_svg(std::string_view text, const std::string& file);

inline constexpr int kLongestWriting = 400;
/// Text in our single-stroke font, centred, and fitted into a box 1 wide and 0.44 high. `|` starts a new line.
[[nodiscard]] Strokes strokes_of_text(std::string_view text);

/// What a table of the scene's path is read for. A whole body's has no joints that a column could name.
[[nodiscard]] Chain chain_for_points(const Scene& scene);

/// A table's rows as the ends of straight moves.
struct PointTable {
  std::vector<Waypoint> points;
  JointSeries held;  ///< per row, if it has columns for joints
};
[[nodiscard]] Result<PointTable> read_points(PoseFile& file, const std::string& file_name, const JointVector& q);

struct ImportedPath {
  Path path;
  std::vector<std::string> remarks;
};

/// The scene's path with an SVG file, or a table of x and y, as its drawing, laid where the arm can draw it. A table of
/// targets gives waypoints instead.
[[nodiscard]] Result<ImportedPath> import_path(const Scene& scene, const std::filesystem::path& file,
                                               const std::optional<OrientationForm>& orientation = {});

/// The scene's path, spelling `text`. It stays where it is, once it has been placed.
[[nodiscard]] ImportedPath path_spelling(const Scene& scene, const std::string& text);

}  // namespace iklab
