#include "core/io/xacro/syntax.h"

#include <fmt/format.h>

#include <cctype>

#include "core/io/tables/number_list.h"
#include "core/math/units.h"

namespace iklab::xacro {
namespace {

using Kind = Node::Kind;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_a_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0; }

template <class... Parts>
Node node_of(Kind kind, std::string_view word, Parts... parts) {
  Node node{kind, std::string(word)};
  (node.parts.push_back(std::move(parts)), ...);
  return node;
}

/// Recursive descent, with one function for each level of precedence.
class Parser {
 public:
  Parser(std::string_view text, Heap& heap) : rest_(trimmed(text)), heap_(heap) {}

  Node all() {
    Node node = listed("");
    if (!rest_.empty()) refuse();
    return node;
  }

 private:
  [[noreturn]] void refuse() const {
    throw Fault{rest_.empty() ? "it ends too soon" : "it cannot be understood from " + in_quotes(rest_)};
  }

  void skip(size_t letters) {
    // A sum is as deep a tree as it has terms, so their number is limited too.
    constexpr int kMostTokens = 2000;
    if (++tokens_ > kMostTokens) throw Fault{fmt::format("an expression may have {} words and signs", kMostTokens)};
    heap_.spend(2);
    rest_ = trimmed(rest_.substr(letters));
  }

  [[nodiscard]] bool sees(std::string_view word) const {
    const bool goes_on =
        !word.empty() && rest_.size() > word.size() && is_in_a_name(word[0]) && is_in_a_name(rest_[word.size()]);
    return word.empty() ? rest_.empty() : rest_.starts_with(word) && !goes_on;
  }

  bool takes(std::string_view word) {
    if (!sees(word)) return false;
    skip(word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!takes(word)) refuse();
  }

  [[nodiscard]] std::string_view next_name() const {
    return rest_.substr(0, std::find_if_not(rest_.begin(), rest_.end(), is_in_a_name) - rest_.begin());
  }

  std::string_view name() {
    const std::string_view word = next_name();
    if (word == "lambda") throw Fault{"iklab does not evaluate a lambda"};
    if (word.starts_with("__"))
      throw Fault{fmt::format("a name such as {} is Python's own, and is not allowed", in_quotes(word))};
    if (!is_identifier(word)) refuse();
    skip(word.size());
    return word;
  }

  /// What stands before `closer`, which is a tuple or a list if it has commas or square brackets.
  Node listed(std::string_view closer) {
    Node list{Kind::List, closer == "]" ? "[" : "("};
    bool has_comma = false;
    while (!sees(closer)) {
      list.parts.push_back(item());
      if (!takes(",")) break;
      has_comma = true;
    }
    if (closer.empty() && list.parts.empty()) refuse();
    expect(closer);
    const bool is_alone = list.parts.size() == 1 && !has_comma &&
                          (closer != "]" || (list.parts[0].kind == Kind::Comprehension && !list.parts[0].word.empty()));
    if (!is_alone) return list;
    // A comprehension has now had its own brackets, so any further ones make a list of it.
    if (list.parts[0].kind == Kind::Comprehension) list.parts[0].word.clear();
    return std::move(list.parts[0]);
  }

  Node item() {
    Node value = choice();
    if (!takes("for")) return value;
    Node names{Kind::List};
    const bool is_bracketed = takes("(");
    do {
      names.parts.push_back(node_of(Kind::Name, name()));
    } while (takes(","));
    if (is_bracketed) expect(")");
    expect("in");
    Node source = binary(0);
    Node condition = takes("if") ? binary(0) : Node{.constant = true};
    return node_of(Kind::Comprehension, "for", std::move(value), std::move(names), std::move(source),
                   std::move(condition));
  }

  Node choice() {
    const Heap::Level level(heap_);
    Node value = binary(0);
    if (!takes("if")) return value;
    Node condition = binary(0);
    expect("else");
    return node_of(Kind::Choice, "", std::move(value), std::move(condition), choice());
  }

  /// The operators that bind at `precedence` or more tightly.
  Node binary(size_t precedence) {
    static const std::vector<std::vector<std::string_view>> kOperators = {
        {"or"}, {"and"}, {}, {"|"}, {"&"}, {"+", "-"}, {"*", "//", "/", "%"}};
    if (precedence == kOperators.size()) return unary();
    const Heap::Level level(heap_);
    const std::vector<std::string_view>& words = kOperators[precedence];
    if (words.empty())
      return takes("not") ? node_of(Kind::Unary, "not", binary(precedence)) : comparison(precedence + 1);
    Node left = binary(precedence + 1);
    for (;;) {
      const auto word = std::ranges::find_if(words, [&](std::string_view sign) { return takes(sign); });
      if (word == words.end()) return left;
      left = node_of(Kind::Binary, *word, std::move(left), binary(precedence + 1));
    }
  }

  std::string_view comparison_sign() {
    for (const std::string_view sign : {"==", "!=", "<=", ">=", "<", ">", "in"}) {
      if (takes(sign)) return sign;
    }
    if (takes("is")) return takes("not") ? "is not" : "is";
    if (!takes("not")) return "";
    expect("in");
    return "not in";
  }

  Node comparison(size_t operands) {
    Node chain = node_of(Kind::Comparison, "", binary(operands));
    for (std::string_view sign = comparison_sign(); !sign.empty(); sign = comparison_sign())
      chain.parts.push_back(node_of(Kind::Keyword, sign, binary(operands)));
    return std::move(chain.parts.size() == 1 ? chain.parts[0] : chain);
  }

  Node unary() {
    const Heap::Level level(heap_);
    for (const std::string_view sign : {"-", "+"}) {
      if (takes(sign)) return node_of(Kind::Unary, sign, unary());
    }
    Node base = postfix();
    if (takes("**")) return node_of(Kind::Binary, "**", std::move(base), unary());
    return base;
  }

  Node postfix() {
    Node node = atom();
    for (;;) {
      if (takes(".")) {
        node = node_of(Kind::Attribute, name(), std::move(node));
      } else if (takes("[")) {
        node = subscript(std::move(node));
      } else if (takes("(")) {
        node = call(std::move(node));
      } else {
        return node;
      }
    }
  }

  Node subscript(Node list) {
    Node node = node_of(Kind::Index, "", std::move(list));
    do {
      node.parts.push_back(sees(":") || sees("]") ? Node() : choice());
    } while (node.parts.size() < 4 && takes(":"));
    expect("]");
    if (node.parts.size() == 2) return node;
    node.kind = Kind::Slice;
    node.parts.resize(4);
    return node;
  }

  Node call(Node function) {
    Node node = node_of(Kind::Call, "", std::move(function));
    while (!sees(")")) {
      const std::string_view after = trimmed(rest_.substr(next_name().size()));
      if (after.starts_with('=') && !after.starts_with("==")) {
        const std::string_view keyword = name();
        expect("=");
        node.parts.push_back(node_of(Kind::Keyword, keyword, choice()));
      } else {
        node.parts.push_back(item());
      }
      if (!takes(",")) break;
    }
    expect(")");
    return node;
  }

  Node number() {
    size_t end = std::min(rest_.find_first_not_of("0123456789."), rest_.size());
    if (end + 1 < rest_.size() && (rest_[end] == 'e' || rest_[end] == 'E') && !rest_.substr(end).starts_with("else"))
      end = std::min(rest_.find_first_not_of("0123456789", end + 2), rest_.size());
    const std::optional<Value> value = number_in(rest_.substr(0, end));
    if (!value) refuse();
    skip(end);
    return {.constant = *value};
  }

  Node quoted(bool is_raw) {
    std::string letters;
    size_t at = 1;
    for (; at < rest_.size() && rest_[at] != rest_[0]; ++at) {
      const size_t escape = rest_[at] == '\\' && !is_raw && at + 1 < rest_.size()
                                ? std::string_view("nt\\'\"").find(rest_[at + 1])
                                : std::string_view::npos;
      letters += escape == std::string_view::npos ? rest_[at] : "\n\t\\'\""[escape];
      if (escape != std::string_view::npos) ++at;
    }
    if (at == rest_.size()) throw Fault{"a quotation is not closed"};
    skip(at + 1);
    return {.constant = heap_.text(std::move(letters))};
  }

  Node atom() {
    if (rest_.empty()) refuse();
    if (is_digit(rest_[0]) || rest_[0] == '.') return number();
    const bool is_raw = rest_[0] == 'r';
    if (rest_.size() > 1 && (is_raw || rest_[0] == 'u') && (rest_[1] == '\'' || rest_[1] == '"'))
      rest_.remove_prefix(1);
    if (rest_[0] == '\'' || rest_[0] == '"') return quoted(is_raw);
    if (takes("(")) return listed(")");
    if (takes("[")) return listed("]");
    if (takes("None")) return {};
    if (takes("True")) return {.constant = true};
    if (takes("False")) return {.constant = false};
    return node_of(Kind::Name, name());
  }

  std::string_view rest_;
  Heap& heap_;
  int tokens_ = 0;
};

}  // namespace

Node parse_expression(std::string_view text, Heap& heap) {
  heap.spend_on(text);
  return Parser(text, heap).all();
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_in_a_name) &&
         !is_listed(text, "and or not in is if else for lambda None True False");
}

}  // namespace iklab::xacro
