#pragma once

// The words and cells of a DH table, as people and textbooks write them.

#include "core/formats/table.h"

namespace iklab {

enum class DhColumn { A, Alpha, D, Theta, Beta, Type, Name, Lower, Upper, Reversed, Other };

/// Which column a heading is, however it is spelt: `α`, `Alpha_i`, `$\alpha_{i-1}$`, `link twist`.
[[nodiscard]] DhColumn dh_column_of(const Heading& heading);
/// Whether it carries the index i − 1, as the columns of a modified table do.
[[nodiscard]] bool has_previous_index(const Heading& heading);

/// A cell's expression, made plain.
struct DhCell {
  std::string text = "0";
  bool starred = false;  ///< textbooks star the joint's variable
  std::vector<std::string> names;
};
[[nodiscard]] DhCell parse_dh_cell(std::string_view written);

/// Whether `name` stands for a joint's value wherever it appears: q, q2, θ₂, theta_2, var.
[[nodiscard]] bool is_joint_variable(std::string_view name);

/// Without LaTeX, Markdown or subscript marks, and with Greek spelt out: `$L_{1}$` is `L1`.
[[nodiscard]] std::string plain_expression(std::string_view written);

using Replacements = std::initializer_list<std::pair<std::string_view, std::string_view>>;
[[nodiscard]] std::string with_replaced(std::string_view written, Replacements replacements);

[[nodiscard]] inline bool starts_name(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
[[nodiscard]] inline bool continues_name(char c) { return starts_name(c) || (c >= '0' && c <= '9'); }

}  // namespace iklab
