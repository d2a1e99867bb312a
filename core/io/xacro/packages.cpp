#include "core/io/xacro/packages.h"

#include <fmt/format.h>

#include "core/io/archive/file_tree.h"
#include "core/io/tables/number_list.h"
#include "core/io/xacro/value.h"
#include "core/math/units.h"

namespace iklab::xacro {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRobotExtensions =
    ".xacro .urdf .xml .yaml .yml .gazebo .trans .transmission .ros2_control .srdf .sdf";
constexpr std::array kRobotFolders = {"urdf", "xacro", "robots"};
constexpr size_t kLargestIncluded = size_t{8} << 20, kMostFoldersSearched = 3000, kMostPackages = 50;
/// A workspace is `src/REPOSITORY/GROUP/PACKAGE` at the deepest.
constexpr int kWorkspaceLevels = 3;

/// The name in its package.xml. A folder that lacks one is a package, by its own name, only if it has a robot's
/// folders.
std::string package_name(const fs::path& folder) {
  if (is_file(folder / "package.xml")) {
    const Result<std::string> text = read_file_as_text(folder / "package.xml", size_t{1} << 20);
    tinyxml2::XMLDocument manifest;
    if (text) manifest.Parse(text->data(), text->size());
    const XmlElement* name =
        tinyxml2::XMLHandle(manifest).FirstChildElement("package").FirstChildElement("name").ToElement();
    if (name != nullptr && name->GetText() != nullptr) return std::string(trimmed(name->GetText()));
  }
  const bool holds_robots =
      std::ranges::any_of(kRobotFolders, [&](const char* inner) { return is_folder(folder / inner); });
  return holds_robots ? (extension_of(folder) == ".zip" ? folder.stem() : folder.filename()).string() : "";
}

fs::path own_package(const fs::path& folder) {
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (is_file(above / "package.xml")) return above;
  }
  for (const fs::path& inner : {folder, folder.parent_path()}) {
    if (std::ranges::count(kRobotFolders, inner.filename().string()) > 0) return inner.parent_path();
  }
  return folder;
}

/// What is hidden, such as the settings in a home folder, does not count as being in it.
bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path within = path.lexically_relative(folder);
  return within == "." || (!within.empty() && std::none_of(within.begin(), within.end(), [](const fs::path& step) {
           return step.string().starts_with('.');
         }));
}

}  // namespace

Packages::Packages(const std::string& file, const XacroValues& given)
    : as_named_(fs::path(file).parent_path()), folder_(real_path(file).parent_path()), own_(own_package(folder_)) {
  for (const auto& [name, value] : given) {
    if (is_file(local_path(value))) given_.insert(real_path(value));
  }
}

std::optional<fs::path> Packages::search(const std::string& name, const fs::path& folder, int depth) {
  if (!names_.contains(folder)) {
    if (names_.size() > kMostFoldersSearched) return std::nullopt;
    names_[folder] = package_name(folder);
  }
  if (names_[folder] == name) return real_path(folder);
  const Result<std::vector<fs::path>> entries = depth > 0 ? entries_of(folder) : Error{};
  for (const fs::path& inner : entries ? *entries : std::vector<fs::path>()) {
    // Other zips are not opened in passing.
    if (extension_of(inner) == ".zip" || !is_folder(inner)) continue;
    if (std::optional<fs::path> found = search(name, inner, depth - 1)) return found;
  }
  return std::nullopt;
}

std::optional<fs::path> Packages::find(const std::string& name) {
  if (found_.contains(name)) return found_[name];
  if (found_.size() == kMostPackages)
    throw Fault{fmt::format("a description may read from {} packages", kMostPackages)};
  std::optional<fs::path>& found = found_[name];
  // The nearest comes first: the package itself, then those beside it, and then those of other repositories.
  fs::path above = own_;
  for (int level = 0; level <= kWorkspaceLevels && !found && !name.empty() && above.has_relative_path(); ++level) {
    if (lies_in(above / name, above) && package_name(above / name) == name) found = real_path(above / name);
    for (int depth = 0; depth <= std::min(level + 1, kWorkspaceLevels) && !found; ++depth)
      found = search(name, above, depth);
    above = above.parent_path();
  }
  return found;
}

fs::path Packages::resolve(const std::string& written, const fs::path& folder) {
  if (written.size() > 4096) throw Fault{"a file's name may have 4096 letters"};
  const size_t scheme = written.find(kPackageScheme);
  if (scheme == std::string::npos) {
    const std::string path = local_path(written);
    return !given_.empty() && given_.contains(real_path(path)) ? real_path(path) : real_path(folder / path);
  }
  const std::string rest = local_path(written.substr(scheme + kPackageScheme.size()) + "/");
  const std::string name = rest.substr(0, rest.find('/'));
  const std::optional<fs::path> package = find(name);
  if (!package)
    throw Fault{fmt::format("this needs the package {}, which is not here. Download it, and put its folder beside {}",
                            in_quotes(name), in_quotes(own_.filename().string()))};
  return real_path(package->string() + rest.substr(name.size(), rest.size() - name.size() - 1));
}

void Packages::check_place(const fs::path& path) const {
  const auto holds_it = [&](const auto& package) { return package.second && lies_in(path, *package.second); };
  if (!given_.contains(path) && !lies_in(path, own_) && std::ranges::none_of(found_, holds_it))
    throw Fault{in_quotes(shown(path)) +
                " is outside this description's package and those that it names, so it is not read"};
}

std::string Packages::read(const fs::path& path) const {
  check_place(path);
  if (!is_listed(extension_of(path), kRobotExtensions))
    throw Fault{fmt::format("{} is no robot file, so it is not read. Those end in {}", in_quotes(shown(path)),
                            kRobotExtensions)};
  if (!is_file(path)) throw Fault{"there is no file " + shown(path)};
  Result<std::string> text = read_file_as_text(path, kLargestIncluded);
  if (!text) throw Fault{text.error().message};
  return std::move(*text);
}

std::string Packages::shown(const fs::path& path) const {
  const fs::path named = (as_named_ / path.lexically_relative(folder_)).lexically_normal();
  return (real_path(named) == path ? named : path).string();
}

}  // namespace iklab::xacro
