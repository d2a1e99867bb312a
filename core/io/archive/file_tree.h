// The files of a robot, on the disk or in a zip. A zip is a folder here, so `arm.zip/urdf/arm.urdf` is a path like any
// other. Its files are read where they are, and nothing is ever unpacked to the disk.
#pragma once

#include <optional>
#include <vector>

#include "core/io/text/text_file.h"

namespace iklab {

[[nodiscard]] bool is_file(const std::filesystem::path& path);
[[nodiscard]] bool is_folder(const std::filesystem::path& path);
/// The zip that `path` is, or leads into.
[[nodiscard]] std::optional<std::filesystem::path> zip_around(const std::filesystem::path& path);

[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path, size_t most = kLargestFile);
/// The same as UTF-8.
[[nodiscard]] Result<std::string> read_file_as_text(const std::filesystem::path& path, size_t most = kLargestFile);

/// What is directly in a folder, by name, without what is hidden. A folder with more than a zip may have is refused.
[[nodiscard]] Result<std::vector<std::filesystem::path>> entries_of(const std::filesystem::path& folder);

/// Absolute, and with every link followed.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path);

/// A path as a file has it, with either kind of slash. It never leads to another computer.
[[nodiscard]] std::string local_path(std::string written);

}  // namespace iklab
