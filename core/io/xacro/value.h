// The values of xacro's expressions, which are Python's. They are worked out here and never run as code.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace iklab::xacro {

/// What is wrong in the element that is being expanded. The expander adds the file and the line.
struct Fault {
  std::string cause;
};

struct List;
struct Dict;
struct Function;
struct Scope;

using Integer = std::int64_t;
/// The first is Python's None. The pointers are into a `Heap`.
using Value =
    std::variant<std::monostate, bool, Integer, double, const std::string*, List*, Dict*, const Function*, Scope*>;

struct List {
  std::vector<Value> items;
  bool is_tuple = false;
};

struct Dict {
  std::vector<Value> keys;              ///< in the order in which they came
  std::map<std::string, Value> values;  ///< by each key's `repr`
};

/// A built-in function or module by its name, or a method of `self`.
struct Function {
  std::string name;
  Value self;
};

/// Owns the values of one expansion, and counts its work, so that no file can take much memory or time.
class Heap {
 public:
  /// A step is an element, an operation, or 16 bytes.
  static constexpr size_t kMostSteps = 3'000'000;
  /// Of elements, macros, includes and brackets within each other.
  static constexpr int kDeepest = 400;

  void spend(size_t steps);
  void spend_on(std::string_view bytes) { spend(1 + bytes.size() / 16); }

  /// One level deeper, for as long as it lasts.
  class Level {
   public:
    explicit Level(Heap& heap);
    ~Level() { --heap_.depth_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    Heap& heap_;
  };

  Value text(std::string bytes);
  Value list(std::vector<Value> items, bool is_tuple = false);
  Dict* dict();
  Value function(std::string name, Value self = {});

  void put(Dict& dict, const Value& key, const Value& value);
  [[nodiscard]] const Value* find(const Dict& dict, const Value& key);

  /// As Python's `str` and `repr`.
  [[nodiscard]] std::string str(const Value& value);
  [[nodiscard]] std::string repr(const Value& value);
  [[nodiscard]] bool equal(const Value& a, const Value& b);
  [[nodiscard]] bool less(const Value& a, const Value& b);
  /// What a loop over it goes through.
  [[nodiscard]] std::vector<Value> items(const Value& value);
  /// `a operation b`, for + - * / // % ** & and |.
  [[nodiscard]] Value arithmetic(std::string_view operation, const Value& a, const Value& b);

  /// xacro's rule for a property: text that reads as a number or a truth is one, unless it is in single quotes.
  [[nodiscard]] Value literal(const Value& value);

 private:
  Value repeated(const Value& sequence, Integer times);
  Value formatted(std::string_view format, const Value& given);

  size_t steps_ = 0;
  int depth_ = 0;
  std::deque<std::string> texts_;
  std::deque<List> lists_;
  std::deque<Dict> dicts_;
  std::deque<Function> functions_;
};

/// The pointer of that kind, or null if the value is something else.
template <class T>
[[nodiscard]] T* as(const Value& value) {
  return std::holds_alternative<T*>(value) ? std::get<T*>(value) : nullptr;
}
[[nodiscard]] inline const std::string* as_text(const Value& value) { return as<const std::string>(value); }

[[nodiscard]] bool is_number(const Value& value);
[[nodiscard]] bool is_true(const Value& value);
/// "a number", "text" and so on, for messages.
[[nodiscard]] std::string kind_of(const Value& value);

// These throw if the value is of another kind.
[[nodiscard]] double number_of(const Value& value);
[[nodiscard]] Integer integer_of(const Value& value);
[[nodiscard]] const std::string& text_of(const Value& value);
/// A whole number that a double holds exactly.
[[nodiscard]] Integer whole(double value);

/// As Python's `int` and then `float` read text.
[[nodiscard]] std::optional<Value> number_in(std::string_view text);

/// In double quotes, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace iklab::xacro
