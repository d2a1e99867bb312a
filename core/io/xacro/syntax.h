// The part of Python's grammar that descriptions use between `${` and `}`.
#pragma once

#include "core/io/xacro/value.h"

namespace iklab::xacro {

struct Node {
  enum class Kind {
    Constant,
    Name,
    Attribute,      ///< of its one part
    Index,          ///< the list, and the index
    Slice,          ///< the list, the start, the end and the step
    Call,           ///< the function, and its arguments
    Keyword,        ///< an argument with a name
    List,           ///< a tuple if its word is "("
    Comprehension,  ///< the item, a tuple of names, what they go through, and a condition
    Unary,
    Binary,
    Comparison,  ///< the first operand, and then a keyword for each operator with its operand
    Choice,      ///< the value, the condition, and the other value
  };

  Kind kind = Kind::Constant;
  std::string word;
  std::vector<Node> parts;
  Value constant;
};

[[nodiscard]] Node parse_expression(std::string_view text, Heap& heap);

[[nodiscard]] bool is_identifier(std::string_view text);

}  // namespace iklab::xacro
