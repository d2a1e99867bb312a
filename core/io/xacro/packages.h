// Where a description's other files are, and which of them it may read.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "core/io/xacro/xacro.h"

namespace iklab::xacro {

/// `$(find NAME)` gives this and the name, which is how a URDF names a package too.
inline constexpr std::string_view kPackageScheme = "package://";

/// A description reads only robot files, and only in its own package and in those that it names. Otherwise one that was
/// sent to a teacher could copy their private files into the robot. What is refused is thrown as a `Fault`.
class Packages {
 public:
  /// A file that the user has `given` as an argument may be read wherever it is.
  Packages(const std::string& file, const XacroValues& given);

  /// The package of that name: the description's own, or one beside it or beside a folder above it.
  std::optional<std::filesystem::path> find(const std::string& name);
  /// The real path of what is written in a file in `folder`.
  std::filesystem::path resolve(const std::string& written, const std::filesystem::path& folder);
  [[nodiscard]] std::string read(const std::filesystem::path& path) const;
  /// Throws unless it is in a package that may be read.
  void check_place(const std::filesystem::path& path) const;
  /// For messages: in the way that the user named the description.
  [[nodiscard]] std::string shown(const std::filesystem::path& path) const;

 private:
  std::optional<std::filesystem::path> search(const std::string& name, const std::filesystem::path& folder, int depth);

  std::filesystem::path as_named_, folder_, own_;
  std::set<std::filesystem::path> given_;
  std::map<std::string, std::optional<std::filesystem::path>> found_;
  std::map<std::filesystem::path, std::string>
      names_;  ///< of the folders looked at; empty for those that are no package
};

}  // namespace iklab::xacro
