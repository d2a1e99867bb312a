#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace iklab {

/// Nothing if it can be read. The file is not opened, since that would disturb a pipe.
[[nodiscard]] std::error_code why_unreadable(const std::filesystem::path& path);

/// Writes the bytes beside the file, and then puts them in its place in one step. If `durable`, it waits for the disk.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes, bool durable);

}  // namespace iklab
