#pragma once

#include "core/io/archive/zip_file.h"

namespace iklab {

/// Each answer in a folder, in a zip, or in one file: every answer file, and every code that was pasted into a text, a
/// web page or a table. They are in the order of their names. Any other file is listed with an empty error, since its
/// name may tell that a student was not absent.
[[nodiscard]] Result<std::vector<NamedFile>> read_submissions(const std::filesystem::path& source);
[[nodiscard]] inline bool holds_no_answer(const NamedFile& file) {
  return !file.bytes && file.bytes.error().message.empty();
}

}  // namespace iklab
