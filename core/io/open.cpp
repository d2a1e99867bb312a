#include "core/io/open.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/archive/file_tree.h"
#include "core/io/scene/presets.h"
#include "core/meshes/mesh_paths.h"
#include "core/scene/edits.h"

namespace iklab {
namespace {

constexpr std::string_view kNoXacro = "arguments are for a xacro, and this is none";

/// A scene has its own chain, and keeps its configuration unless another chain is asked for.
Result<Opened> with_chosen_chain(Opened opened, const std::string& file, const OpenOptions& options) {
  const Scene& scene = opened.scene;
  const Result<int> base = chosen_link(*scene.robot, options.base, scene.base, file);
  if (!base) return base.error();
  const Result<int> tip = chosen_link(*scene.robot, options.tip, scene.target().link, file);
  if (!tip) return tip.error();
  const bool names_a_link = !options.base.empty() || !options.tip.empty();
  const bool is_same_chain = !scene.body && *base == scene.base && *tip == scene.target().link;
  if (!names_a_link || is_same_chain) return opened;
  Result<Scene> chosen = edited(scene, edit::ChooseChain{*base, *tip});
  if (!chosen) return error_at(file, 0, chosen.error().message);
  opened.scene = std::move(*chosen);
  return opened;
}

Error unknown_format_error(const std::string& file) {
  std::vector<std::string> kinds;
  for (const Format& format : import_formats())
    kinds.push_back(fmt::format("{} ({})", format.title, fmt::join(format.opens, ", ")));
  return error_at(
      file, 0, fmt::format("iklab opens these kinds of file, by themselves or in a .zip: {}", fmt::join(kinds, "; ")));
}

Result<Opened> read_in_its_format(const std::string& name, std::string_view bytes, const OpenOptions& options) {
  const Result<std::string> text = to_utf8(std::string(bytes));
  const std::string_view content = text ? trimmed(*text) : bytes;
  if (content.empty()) return error_at(name, 0, "the file is empty");
  const Format* format = import_format_for(extension_of(name), content);
  if (format != nullptr && !options.arguments.empty() && format->name != "urdf") return error_at(name, 0, kNoXacro);
  if (format != nullptr && format->is_binary) return format->read(bytes, name, options);
  if (!text) return error_at(name, 0, text.error().message);
  if (format == nullptr) return unknown_format_error(name);
  return format->read(*text, name, options);
}

Result<Opened> open_only_robot(const std::string& folder, const OpenOptions& options) {
  constexpr size_t kMostNamed = 100;
  const Result<std::vector<std::filesystem::path>> files = robots_in(folder);
  if (!files) return files.error();
  if (files->size() == 1) return open_robot(files->front().string(), options);
  std::string names;
  for (size_t i = 0; i < std::min(files->size(), kMostNamed); ++i)
    names += (i > 0 ? ", " : "") + (*files)[i].lexically_relative(folder).generic_string();
  return error_at(folder, 0,
                  fmt::format("there are {} robots here, so name one of these after a slash: {}{}", files->size(),
                              names, files->size() > kMostNamed ? ", …" : ""));
}

}  // namespace

Result<Opened> open_robot(const std::string& name, const OpenOptions& options) {
  if (const Preset* preset = find_preset(name))
    return options.arguments.empty() ? with_chosen_chain({preset->scene()}, name, options)
                                     : error_at(name, 0, kNoXacro);
  if (is_folder(name)) return open_only_robot(name, options);
  const Result<std::string> bytes = read_file(name);
  if (bytes) return open_bytes(name, *bytes, options);
  if (name.find_first_of("./") != std::string::npos) return bytes.error();
  std::string names;
  for (const Preset& preset : presets()) names += (names.empty() ? "" : ", ") + preset.name;
  return error_at(name, 0, "there is no such file or preset; presets are " + names);
}

Result<Opened> open_bytes(const std::string& name, std::string_view bytes, const OpenOptions& options) {
  Result<Opened> opened = read_in_its_format(name, bytes, options);
  if (!opened) return opened;
  return with_chosen_chain(std::move(*opened), name, options);
}

Opened open_table(const DhReading& table) {
  Opened opened{scene_for(table.arm), table.understood, table.doubts};
  opened.convention = table.convention;
  opened.scene.units = table.units;
  opened.scene.named_lengths = table.named_lengths;
  return opened;
}

Result<Opened> open_tree(RobotFile read, const OpenOptions& options) {
  const Robot& robot = read.robot;
  const std::string& file = read.source.file;
  const Result<int> base = chosen_link(robot, options.base, Tree(robot).root, file);
  if (!base) return base.error();
  const Result<int> tip = chosen_link(robot, options.tip, likeliest_tip(robot, *base), file);
  if (!tip) return tip.error();
  const Flaws flaws = chain_flaws(robot, *base, *tip);
  if (flaws.fatal) return read.error_for(*flaws.fatal);

  Opened opened{.notes = std::move(read.notes), .warnings = std::move(read.warnings)};
  const std::vector<int> path = *joints_between(robot, Tree(robot), *base, *tip);
  for (const auto& [error, joints] : read.doubts) {
    if (std::ranges::find_first_of(path, joints) != path.end()) return error;
    opened.warnings.push_back(error.message + " (it is not on the chain)");
  }
  for (const Flaw& flaw : flaws.warnings) opened.warnings.push_back(read.error_for(flaw).message);
  if (options.base.empty() || options.tip.empty())
    opened.notes.insert(opened.notes.begin(), fmt::format(R"(the chain runs from link "{}" to link "{}")",
                                                          robot.links[*base].name, robot.links[*tip].name));
  if (has_meshes(robot)) read.robot.mesh_folder = mesh_folder_beside(file);
  opened.scene = scene_for({std::move(read.robot), *base, *tip});
  return opened;
}

Result<int> chosen_link(const Robot& robot, const std::string& wanted, int usual, const std::string& file) {
  if (wanted.empty()) return usual;
  Result<int> link = link_named(robot, wanted);
  if (!link) return error_at(file, 0, link.error().message);
  return link;
}

}  // namespace iklab
