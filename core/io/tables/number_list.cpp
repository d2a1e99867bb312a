#include "core/io/tables/number_list.h"

#include <algorithm>

#include "core/math/units.h"

namespace iklab {
namespace {

std::vector<std::string_view> pieces_between(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view piece = trimmed(text.substr(start, end - start));
    if (!piece.empty() && piece != ",") pieces.push_back(piece);
    start = end + 1;
  }
  return pieces;
}

/// Blanks separate values only where each word is a whole value, so "20 cm" and "1 - 2" stay together.
std::vector<std::string_view> values_in_row(std::string_view row) {
  if (row.ends_with(',')) row.remove_suffix(1);
  if (row.find(',') != std::string_view::npos) return split_at(row, ',');
  std::vector<std::string_view> words = pieces_between(row, " \t");
  const auto is_value = [](std::string_view word) {
    return parse_quantity(word, kMetre) || parse_quantity(word, kDegree);
  };
  if (std::all_of(words.begin(), words.end(), is_value)) return words;
  return {row};
}

}  // namespace

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; start <= text.size(); start += parts.back().size() + 1)
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  return parts;
}

std::vector<std::string_view> split_list(std::string_view text) {
  text = trimmed(text);
  const bool in_brackets = is_enclosed(text);
  const std::string_view inside = in_brackets ? text.substr(1, text.size() - 2) : text;
  const std::vector<std::string_view> rows = pieces_between(inside, "[]{};\r\n");
  std::vector<std::string_view> values;
  bool is_a_column = true;
  for (const std::string_view row : rows) {
    const std::vector<std::string_view> more = values_in_row(row);
    values.insert(values.end(), more.begin(), more.end());
    is_a_column = is_a_column && more.size() == 1;
  }
  const bool is_a_matrix = values.size() >= 9;
  const bool is_balanced = std::count(text.begin(), text.end(), '[') == std::count(text.begin(), text.end(), ']');
  // "0,5; 1" is likelier to have a decimal comma than three values, and a bare "90 -30" is a difference.
  const bool is_a_vector = in_brackets && !values.empty() && (rows.size() == 1 || is_a_column);
  return is_balanced && (is_a_matrix || is_a_vector) ? values : split_at(text, ',');
}

bool is_listed(std::string_view word, std::string_view list) {
  for (size_t start = 0; start <= list.size();) {
    const size_t end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

}  // namespace iklab
