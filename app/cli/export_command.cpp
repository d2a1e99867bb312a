#include <fmt/format.h>

#include "app/cli/arguments.h"
#include "app/cli/posing.h"
#include "core/io/exports/exports.h"

namespace iklab {
namespace {

Result<const Format*> chosen_format(const ExportOptions& options) {
  // For a table that is being read, --dh says what it is. Otherwise it says which table to write.
  const bool wants_modified =
      options.robot.open.dh.convention == DhConvention::Modified && !is_table_file(options.robot.robot);
  const std::string extension = extension_of(options.output);
  const Format* chosen = !options.format.empty() ? export_format_named(options.format)
                         : extension == ".mjcf"  ? export_format_named("mjcf")
                                                 : export_format_with_extension(extension);
  if (chosen != nullptr)
    return wants_modified && !chosen->modified_dh.empty() ? export_format_named(chosen->modified_dh) : chosen;
  std::string names;
  for (const Format& format : export_formats()) names += fmt::format("{} ({}), ", format.name, format.extension);
  return error_at(options.output, 0, "choose a format by its extension or with --format: " + names + "png, svg, pdf");
}

}  // namespace

Result<int> run_export(const ExportOptions& options) {
  const std::string kind = options.format.empty() ? extension_of(options.output) : "." + options.format;
  if (kind == ".png" || kind == ".svg" || kind == ".pdf" || kind == ".gif")
    return run_render({.robot = options.robot,
                       .target = options.target,
                       .output = options.output,
                       .extension = kind,
                       .size = options.size});
  const Result<const Format*> format = chosen_format(options);
  if (!format) return format.error();
  if (!options.prefix.empty() && !(*format)->takes_prefix) return Error{"--prefix is for a C header"};
  if (const Result<> spared =
          spare_input(options.output, options.robot.robot, (*format)->holds.robot ? (*format)->extension : "");
      !spared)
    return spared.error();
  Result<Scene> scene = load_scene(options.robot, true);
  if (scene) scene = with_typed_targets(*scene, options.robot, options.target);
  if (!scene) return scene.error();
  if (const Result<> wired = apply_wiring(options.wiring, *scene); !wired) return wired.error();
  ExportSettings settings{std::filesystem::absolute(options.output).parent_path()};
  if (!options.prefix.empty()) settings.prefix = options.prefix;
  const Result<Exported> exported = export_scene(**format, *scene, settings);
  if (!exported) return error_at(options.robot.robot, 0, exported.error().message);
  const Result<> kept =
      (*format)->holds.whole_scene ? Result<>() : keep_original(options.output, options.robot.robot, exported->text);
  return kept ? write_export(options.output, *exported) : kept.error();
}

}  // namespace iklab
