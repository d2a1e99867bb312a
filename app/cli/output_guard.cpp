#include "app/cli/output_guard.h"

#include <fmt/format.h>

#include "core/io/archive/file_tree.h"
#include "core/io/text/escape.h"
#include "core/io/text/text_file.h"

namespace iklab {

Result<> spare_input(const std::string& output, const std::string& input, std::string_view written_as) {
  std::error_code unknown;
  const bool is_input =
      output != "-" && std::filesystem::is_regular_file(output, unknown) &&
      std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : zip_around(input).value_or(input), unknown);
  if (!is_input || (!written_as.empty() && extension_of(input) == written_as && !zip_around(input))) return {};
  return error_at(output, 0,
                  "this command reads that file, and would replace it with something else; choose another name");
}

Result<> keep_original(const std::string& output, const std::string& input, std::string_view new_text) {
  if (spare_input(output, input)) return {};
  const Result<std::string> old_text = read_bytes(input);
  if (!old_text) return old_text.error();
  if (*old_text == new_text) return {};
  std::string copy = output + ".orig";
  std::error_code unknown;
  for (int number = 2; std::filesystem::exists(copy, unknown); ++number)
    copy = fmt::format("{}.orig{}", output, number);
  Result<> kept = write_file(copy, *old_text);
  if (kept) fmt::print(stderr, "iklab: the file as it was is kept as {}\n", printable(copy));
  return kept;
}

}  // namespace iklab
