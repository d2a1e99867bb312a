#include "core/io/xacro/value.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "core/io/text/escape.h"
#include "core/math/units.h"

namespace iklab::xacro {
namespace {

constexpr double kLargestWhole = 9007199254740992.0;  // 2⁵³

bool is_integer(const Value& value) { return is_number(value) && !std::holds_alternative<double>(value); }

/// Python's: it has the sign of the divisor.
double remainder_of(double a, double b) {
  const double rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Value number_arithmetic(std::string_view operation, const Value& a, const Value& b) {
  if (operation == "&" || operation == "|") {
    const Integer bits = operation == "&" ? integer_of(a) & integer_of(b) : integer_of(a) | integer_of(b);
    return std::holds_alternative<bool>(a) && std::holds_alternative<bool>(b) ? Value(bits != 0) : Value(bits);
  }
  const double x = number_of(a), y = number_of(b);
  const bool divides = operation[0] == '/' || operation == "%";
  if ((divides && y == 0) || (operation == "**" && x == 0 && y < 0)) throw Fault{"it divides by zero"};
  const double result = operation == "+"    ? x + y
                        : operation == "-"  ? x - y
                        : operation == "*"  ? x * y
                        : operation == "/"  ? x / y
                        : operation == "%"  ? remainder_of(x, y)
                        : operation == "//" ? std::round((x - remainder_of(x, y)) / y)
                                            : std::pow(x, y);
  const bool stays_whole = is_integer(a) && is_integer(b) && operation != "/" && !(operation == "**" && y < 0);
  return stays_whole && std::abs(result) <= kLargestWhole ? Value(whole(result)) : Value(result);
}

}  // namespace

void Heap::spend(size_t steps) {
  if (steps > kMostSteps - steps_)
    throw Fault{fmt::format("the expansion takes more than the limit of {} million steps", kMostSteps / 1000000)};
  steps_ += steps;
}

Heap::Level::Level(Heap& heap) : heap_(heap) {
  heap.spend(1);
  if (heap.depth_ == kDeepest)
    throw Fault{fmt::format(
        "the expansion is nested more than {} deep. Does a macro or a file call itself without end?", kDeepest)};
  ++heap.depth_;
}

Value Heap::text(std::string bytes) {
  spend_on(bytes);
  return &texts_.emplace_back(std::move(bytes));
}

Value Heap::list(std::vector<Value> items, bool is_tuple) {
  spend(1 + items.size());
  return &lists_.emplace_back(List{std::move(items), is_tuple});
}

Dict* Heap::dict() {
  spend(4);
  return &dicts_.emplace_back();
}

Value Heap::function(std::string name, Value self) {
  spend_on(name);
  return &functions_.emplace_back(Function{std::move(name), self});
}

void Heap::put(Dict& dict, const Value& key, const Value& value) {
  spend(4);
  if (dict.values.insert_or_assign(repr(key), value).second) dict.keys.push_back(key);
}

const Value* Heap::find(const Dict& dict, const Value& key) {
  const auto found = dict.values.find(repr(key));
  return found != dict.values.end() ? &found->second : nullptr;
}

std::string Heap::str(const Value& value) {
  if (as_text(value) == nullptr) return repr(value);
  spend_on(text_of(value));
  return text_of(value);
}

std::string Heap::repr(const Value& value) {
  const Level level(*this);
  std::string written;
  if (const auto* number = std::get_if<double>(&value)) {
    written = fmt::format("{}", *number);
    if (written.find_first_not_of("-0123456789") == std::string::npos) written += ".0";
  } else if (std::holds_alternative<bool>(value)) {
    written = is_true(value) ? "True" : "False";
  } else if (is_number(value)) {
    written = std::to_string(integer_of(value));
  } else if (as_text(value) != nullptr) {
    written = "'" + with_replaced(text_of(value), {{"\\", "\\\\"}, {"'", "\\'"}}) + "'";
  } else if (const List* sequence = as<List>(value)) {
    for (const Value& item : sequence->items) written += (written.empty() ? "" : ", ") + repr(item);
    written = sequence->is_tuple ? "(" + written + (sequence->items.size() == 1 ? ",)" : ")") : "[" + written + "]";
  } else if (const Dict* table = as<Dict>(value)) {
    for (const Value& key : table->keys)
      written += (written.empty() ? "" : ", ") + repr(key) + ": " + repr(*find(*table, key));
    written = "{" + written + "}";
  } else if (value.index() == 0) {
    written = "None";
  } else {
    throw Fault{kind_of(value) + " cannot be written as text"};
  }
  spend_on(written);
  return written;
}

bool Heap::equal(const Value& a, const Value& b) {
  const Level level(*this);
  if (is_number(a) && is_number(b)) return number_of(a) == number_of(b);
  if (a.index() != b.index()) return false;
  if (as_text(a) != nullptr) {
    spend_on(text_of(a));
    return text_of(a) == text_of(b);
  }
  if (const List* x = as<List>(a), *y = as<List>(b); x != nullptr)
    return x->is_tuple == y->is_tuple &&
           std::ranges::equal(x->items, y->items, [&](const Value& p, const Value& q) { return equal(p, q); });
  if (const Dict* x = as<Dict>(a), *y = as<Dict>(b); x != nullptr)
    return std::ranges::equal(x->values, y->values, [&](const auto& p, const auto& q) {
      spend_on(p.first);
      return p.first == q.first && equal(p.second, q.second);
    });
  return a == b;
}

bool Heap::less(const Value& a, const Value& b) {
  spend(1);
  if (is_number(a) && is_number(b)) return number_of(a) < number_of(b);
  if (as_text(a) == nullptr || as_text(b) == nullptr)
    throw Fault{fmt::format("{} cannot be compared with {}", kind_of(a), kind_of(b))};
  spend_on(text_of(a));
  return text_of(a) < text_of(b);
}

std::vector<Value> Heap::items(const Value& value) {
  std::vector<Value> found;
  if (as_text(value) != nullptr) {
    spend(text_of(value).size());
    for (const CodePoint& letter : code_points(text_of(value))) found.push_back(text(std::string(letter.bytes)));
  } else if (as<List>(value) != nullptr || as<Dict>(value) != nullptr) {
    found = as<List>(value) != nullptr ? as<List>(value)->items : as<Dict>(value)->keys;
  } else {
    throw Fault{kind_of(value) + " has no items"};
  }
  spend(found.size());
  return found;
}

Value Heap::repeated(const Value& sequence, Integer times) {
  std::string letters;
  std::vector<Value> all;
  const List* part = as<List>(sequence);
  for (Integer i = 0; i < times; ++i) {
    if (part == nullptr) {
      letters += str(sequence);
    } else {
      spend(1 + part->items.size());
      all.insert(all.end(), part->items.begin(), part->items.end());
    }
  }
  return part == nullptr ? text(std::move(letters)) : list(std::move(all), part->is_tuple);
}

/// `'%s_%02d' % (name, i)`
Value Heap::formatted(std::string_view format, const Value& given) {
  const std::vector<Value> values =
      as<List>(given) != nullptr && as<List>(given)->is_tuple ? items(given) : std::vector{given};
  std::string written;
  size_t used = 0;
  spend_on(format);
  for (size_t mark = format.find('%'); mark != std::string_view::npos; mark = format.find('%')) {
    const size_t end = std::min(format.find_first_not_of("0123456789.", mark + 1), format.size() - 1);
    const std::string width(format.substr(mark + 1, end - mark - 1));
    const char kind = end > mark ? format[end] : '?';
    written += format.substr(0, mark);
    format.remove_prefix(end + 1);
    if (kind == '%') {
      written += '%';
      continue;
    }
    if (used == values.size()) throw Fault{"the text has more % places than it is given values"};
    const Value& value = values[used++];
    const bool is_whole = (kind == 'd' || kind == 'i') && width.size() <= 2 && width.find('.') == std::string::npos;
    const bool is_fixed =
        kind == 'f' &&
        (width.empty() || (width[0] == '.' && width.size() <= 3 && width.rfind('.') == 0 && width != "."));
    if (kind == 's' && width.empty()) {
      written += str(value);
    } else if (is_whole) {
      written +=
          fmt::format(fmt::runtime("{:" + (width == "00" ? "" : width) + "d}"), whole(std::trunc(number_of(value))));
    } else if (is_fixed) {
      written += fmt::format(fmt::runtime("{:" + width + "f}"), number_of(value));
    } else {
      throw Fault{"of the % formats, iklab has %s, %d, %02d, %f and %.3f"};
    }
    spend(16);
  }
  return text(written.append(format));
}

Value Heap::arithmetic(std::string_view operation, const Value& a, const Value& b) {
  if (is_number(a) && is_number(b)) return number_arithmetic(operation, a, b);
  const auto is_sequence = [](const Value& value) { return as_text(value) != nullptr || as<List>(value) != nullptr; };
  if (operation == "%" && as_text(a) != nullptr) return formatted(text_of(a), b);
  if (operation == "*" && is_sequence(a) && is_integer(b)) return repeated(a, integer_of(b));
  if (operation == "*" && is_sequence(b) && is_integer(a)) return repeated(b, integer_of(a));
  if (operation != "+" || !is_sequence(a) || a.index() != b.index())
    throw Fault{fmt::format("{} does not work between {} and {}", operation, kind_of(a), kind_of(b))};
  if (as_text(a) != nullptr) return text(text_of(a) + text_of(b));
  std::vector<Value> both = items(a);
  for (const Value& item : items(b)) both.push_back(item);
  return list(std::move(both), as<List>(a)->is_tuple);
}

Value Heap::literal(const Value& value) {
  const std::string* written = as_text(value);
  if (written == nullptr) return value;
  spend_on(*written);
  if (written->size() >= 2 && written->starts_with('\'') && written->ends_with('\''))
    return text(written->substr(1, written->size() - 2));
  if (*written == "true" || *written == "True") return true;
  if (*written == "false" || *written == "False") return false;
  return number_in(*written).value_or(value);
}

bool is_number(const Value& value) {
  return std::holds_alternative<bool>(value) || std::holds_alternative<Integer>(value) ||
         std::holds_alternative<double>(value);
}

bool is_true(const Value& value) {
  if (is_number(value)) return number_of(value) != 0;
  if (as_text(value) != nullptr) return !text_of(value).empty();
  if (as<List>(value) != nullptr) return !as<List>(value)->items.empty();
  if (as<Dict>(value) != nullptr) return !as<Dict>(value)->keys.empty();
  return value.index() != 0;
}

std::string kind_of(const Value& value) {
  if (as_text(value) != nullptr) return "the text " + in_quotes(text_of(value));
  return std::array{"None",   "a truth",      "a whole number", "a number",   "",
                    "a list", "a dictionary", "a function",     "a namespace"}[value.index()];
}

double number_of(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (!is_number(value)) throw Fault{"a number is needed, and this is " + kind_of(value)};
  return static_cast<double>(integer_of(value));
}

Integer integer_of(const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  if (const auto* number = std::get_if<Integer>(&value)) return *number;
  throw Fault{"a whole number is needed, and this is " + kind_of(value)};
}

const std::string& text_of(const Value& value) {
  if (as_text(value) == nullptr) throw Fault{"text is needed, and this is " + kind_of(value)};
  return *as_text(value);
}

Integer whole(double value) {
  if (!(std::abs(value) <= kLargestWhole)) throw Fault{"the number is too large to be a whole one"};
  return static_cast<Integer>(value);
}

std::optional<Value> number_in(std::string_view text) {
  text = trimmed(text);
  if (text == "inf" || text == "-inf") return (text == "inf" ? 1 : -1) * std::numeric_limits<double>::infinity();
  const std::optional<double> number = parse_number(text);
  if (!number) return std::nullopt;
  const bool is_whole = text.find_first_of(".eE") == std::string_view::npos && std::abs(*number) <= kLargestWhole;
  return is_whole ? Value(whole(*number)) : Value(*number);
}

std::string in_quotes(std::string_view text) {
  constexpr size_t kLongest = 120;
  return fmt::format("\"{}{}\"", text.substr(0, kLongest), text.size() > kLongest ? "…" : "");
}

}  // namespace iklab::xacro
