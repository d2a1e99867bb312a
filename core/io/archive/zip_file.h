#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "core/math/result.h"

namespace iklab {

/// A file of a folder or a zip, by its path within that. One that cannot be read has the reason instead of its bytes.
struct NamedFile {
  std::string name;
  Result<std::string> bytes;
};

inline constexpr int kMostZipEntries = 20000;
inline constexpr size_t kLargestUnzipped = size_t{500} << 20;

struct ZipEntry {
  std::string name;
  std::uint64_t size = 0;                ///< once it is unpacked
  std::uint64_t offset = 0, number = 0;  ///< in the zip's table of contents
};

/// The files in a zip, from its table of contents alone.
[[nodiscard]] Result<std::vector<ZipEntry>> list_zip(const std::filesystem::path& path);
/// Refuses entries that would unpack to more than the limit in all.
[[nodiscard]] Result<> check_unzipped_size(const std::filesystem::path& path, const std::vector<ZipEntry>& entries);
/// One of them, if it has at most `most` bytes. `name` is what messages call it.
[[nodiscard]] Result<std::string> read_zip_entry(const std::filesystem::path& path, const ZipEntry& entry,
                                                 const std::string& name, size_t most);

/// The files whose names are wanted. Nothing is written to the disk.
[[nodiscard]] Result<std::vector<NamedFile>> read_zip(const std::filesystem::path& path,
                                                      const std::function<bool(const std::string&)>& is_wanted);
/// The bytes of a zip of these files, all of which must have been read.
[[nodiscard]] Result<std::string> zip_bytes(const std::vector<NamedFile>& files);

}  // namespace iklab
