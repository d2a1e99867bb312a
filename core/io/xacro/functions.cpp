// The functions that xacro offers to expressions: its own, some of Python's, and those of Python's `math`.

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "core/io/tables/number_list.h"
#include "core/io/xacro/evaluator.h"
#include "core/math/units.h"

namespace iklab::xacro {
namespace {

constexpr std::string_view kXacroFunctions =
    "load_yaml abs_filename dotify arg message warning error print_location fatal tokenize";
constexpr std::string_view kPythonFunctions =
    "list dict map filter len str repr float int bool min max round sorted range abs all any enumerate reversed sum "
    "tuple zip";
constexpr std::string_view kOtherMathFunctions = "atan2 pow fmod copysign hypot log floor ceil trunc isnan isinf";

using OfOneNumber = double (*)(double);

const std::map<std::string, OfOneNumber>& functions_of_one_number() {
  static const std::map<std::string, OfOneNumber> kFunctions = {{"sin", std::sin},
                                                                {"cos", std::cos},
                                                                {"tan", std::tan},
                                                                {"asin", std::asin},
                                                                {"acos", std::acos},
                                                                {"atan", std::atan},
                                                                {"sinh", std::sinh},
                                                                {"cosh", std::cosh},
                                                                {"tanh", std::tanh},
                                                                {"sqrt", std::sqrt},
                                                                {"exp", std::exp},
                                                                {"log10", std::log10},
                                                                {"log2", std::log2},
                                                                {"fabs", std::fabs},
                                                                {"radians", [](double x) { return x * (kPi / 180); }},
                                                                {"degrees", [](double x) { return x * (180 / kPi); }}};
  return kFunctions;
}

Value call_math(const std::string& name, const CallArguments& given) {
  const double x = number_of(given[0]);
  if (name == "isnan") return std::isnan(x);
  if (name == "isinf") return std::isinf(x);
  if (is_listed(name, "floor ceil trunc"))
    return whole(name == "floor" ? std::floor(x) : name == "ceil" ? std::ceil(x) : x);
  double result = 0;
  if (const auto found = functions_of_one_number().find(name); found != functions_of_one_number().end()) {
    if (given.values.size() > 1) throw Fault{name + " takes one number"};
    result = found->second(x);
  } else if (name == "hypot") {
    for (const Value& side : given.values) result = std::hypot(result, number_of(side));
  } else if (name == "log") {
    result = std::log(x) / (given.values.size() > 1 ? std::log(number_of(given[1])) : 1);
  } else {
    const double y = number_of(given[1]);
    result = name == "atan2"  ? std::atan2(x, y)
             : name == "pow"  ? std::pow(x, y)
             : name == "fmod" ? std::fmod(x, y)
                              : std::copysign(x, y);
  }
  if (!std::isfinite(result) && std::isfinite(x)) throw Fault{fmt::format("{} has no value at {}", name, x)};
  return result;
}

Value converted_number(const std::string& name, const Value& value) {
  const std::optional<Value> number = as_text(value) != nullptr ? number_in(text_of(value)) : value;
  if (!number) throw Fault{kind_of(value) + " is no number"};
  if (name == "float") return number_of(*number);
  return as_text(value) != nullptr ? integer_of(*number) : whole(number_of(*number));
}

/// Python rounds the number's exact value, and a half to the even digit.
Value rounded_number(const CallArguments& given) {
  const double x = number_of(given[0]);
  if (given.values.size() == 1) return whole(std::nearbyint(x));
  const Integer places = std::clamp<Integer>(integer_of(given[1]), -20, 20);
  const double unit = std::pow(10.0, static_cast<double>(-places));
  const double result =
      places < 0 ? std::nearbyint(x / unit) * unit : parse_number(fmt::format("{:.{}f}", x, places)).value_or(x);
  return std::holds_alternative<double>(given[0]) ? Value(result) : Value(whole(result));
}

Value range_list(Heap& heap, const CallArguments& given) {
  const bool has_start = given.values.size() > 1;
  const Integer end = integer_of(given[has_start ? 1 : 0]), step = given.values.size() > 2 ? integer_of(given[2]) : 1;
  if (step == 0) throw Fault{"a range's step is zero"};
  std::vector<Value> numbers;
  for (Integer i = has_start ? integer_of(given[0]) : 0; step > 0 ? i < end : i > end; i += step) {
    heap.spend(1);
    numbers.emplace_back(i);
  }
  return heap.list(std::move(numbers));
}

Value made_dict(Heap& heap, const CallArguments& given) {
  Dict* made = heap.dict();
  for (const Value& source : given.values) {
    for (const Value& item : heap.items(source)) {
      const CallArguments pair{as<Dict>(source) != nullptr ? std::vector{item, *heap.find(*as<Dict>(source), item)}
                                                           : heap.items(item)};
      heap.put(*made, pair[0], pair[1]);
    }
  }
  for (const auto& [key, value] : given.keywords) heap.put(*made, heap.text(key), value);
  return made;
}

Value zipped_lists(Heap& heap, const std::vector<Value>& sources) {
  std::vector<std::vector<Value>> columns;
  columns.reserve(sources.size());
  for (const Value& source : sources) columns.push_back(heap.items(source));
  std::vector<Value> rows;
  while (!columns.empty()) {
    std::vector<Value> row;
    for (const std::vector<Value>& column : columns) {
      if (rows.size() == column.size()) return heap.list(std::move(rows));
      row.push_back(column[rows.size()]);
    }
    rows.push_back(heap.list(std::move(row), true));
  }
  return heap.list({});
}

}  // namespace

std::optional<Value> Evaluator::built_in(const std::string& module, const std::string& name) {
  const auto is_in = [&](std::string_view wanted) { return module.empty() || module == wanted; };
  if (is_in("math")) {
    static const std::map<std::string, double> kConstants = {
        {"pi", kPi}, {"tau", kTurn}, {"e", std::numbers::e}, {"inf", std::numeric_limits<double>::infinity()}};
    if (kConstants.contains(name)) return kConstants.at(name);
    if (functions_of_one_number().contains(name) || is_listed(name, kOtherMathFunctions)) return heap.function(name);
  }
  if ((module.empty() && is_listed(name, "math python xacro")) ||
      (is_in("xacro") && is_listed(name, kXacroFunctions)) || (is_in("python") && is_listed(name, kPythonFunctions)))
    return heap.function(name);
  return std::nullopt;
}

std::optional<Value> Evaluator::call_xacro(const std::string& name, const CallArguments& given) {
  if (!is_listed(name, kXacroFunctions)) return std::nullopt;
  if (name == "load_yaml") return load_yaml(text_of(given[0]));
  if (name == "dotify") return given[0];
  if (name == "arg") return argument(heap.str(given[0]));
  if (name == "tokenize")
    return words_between(heap, text_of(given[0]), given.values.size() > 1 ? text_of(given[1]) : ",; ");
  if (name == "abs_filename") {
    const std::string written = heap.str(given[0]);
    return heap.text(written.starts_with(kPackageScheme) ? written : (folder / written).generic_string());
  }
  std::string words;
  for (const Value& value : given.values) words += (words.empty() ? "" : " ") + heap.str(value);
  if (name == "fatal") throw Fault{"the description stops with " + in_quotes(words)};
  if (name == "warning" || name == "error") warn("the description says " + in_quotes(words));
  return heap.text("");
}

std::optional<Value> Evaluator::call_on_items(const std::string& name, const CallArguments& given) {
  if (name == "map" || name == "filter") {
    std::vector<Value> made;
    for (const Value& item : heap.items(given[1])) {
      const Value result = given[0].index() == 0 ? item : call(given[0], {{item}});
      if (name == "map" || is_true(result)) made.push_back(name == "map" ? result : item);
    }
    return heap.list(std::move(made));
  }
  if (!is_listed(name, "list tuple len min max sorted reversed all any sum enumerate")) return std::nullopt;
  const bool is_extreme = name == "min" || name == "max";
  std::vector<Value> items =
      given.values.empty() || (is_extreme && given.values.size() > 1) ? given.values : heap.items(given[0]);
  const auto is_less = [&](const Value& a, const Value& b) { return heap.less(a, b); };
  if (name == "len") return static_cast<Integer>(items.size());
  if (name == "all") return std::ranges::all_of(items, is_true);
  if (name == "any") return std::ranges::any_of(items, is_true);
  if (is_extreme) {
    if (items.empty()) throw Fault{name + " is given nothing"};
    return name == "min" ? *std::ranges::min_element(items, is_less) : *std::ranges::max_element(items, is_less);
  }
  Value total = given.values.size() > 1 ? given[1] : Integer{0};
  for (Value& item : items) {
    const Value before = total;
    if (name == "sum" || name == "enumerate") total = heap.arithmetic("+", total, name == "sum" ? item : Integer{1});
    if (name == "enumerate") item = heap.list({before, item}, true);
  }
  if (name == "sum") return total;
  if (name == "sorted") std::stable_sort(items.begin(), items.end(), is_less);
  if (name == "reversed") std::reverse(items.begin(), items.end());
  return heap.list(std::move(items), name == "tuple");
}

Value Evaluator::call(const Value& function, const CallArguments& given) {
  const Heap::Level level(heap);
  heap.spend(8);
  for (const Value& value : given.values)
    heap.spend_on(as_text(value) != nullptr ? text_of(value) : std::string_view());
  const auto* known = as<const Function>(function);
  if (known == nullptr || is_listed(known->name, "math python xacro"))
    throw Fault{kind_of(function) + " cannot be called"};
  const std::string& name = known->name;
  if (!given.keywords.empty() && !is_listed(name, "dict update message warning error"))
    throw Fault{fmt::format("iklab's {} has no argument {}", name, given.keywords[0].first)};
  if (known->self.index() != 0)
    return call_method(heap, *known, name == "update" ? CallArguments{{made_dict(heap, given)}} : given);
  if (const std::optional<Value> result = call_xacro(name, given)) return *result;
  if (const std::optional<Value> result = call_on_items(name, given)) return *result;
  if (name == "dict") return made_dict(heap, given);
  if (name == "zip") return zipped_lists(heap, given.values);
  if (name == "range") return range_list(heap, given);
  if (name == "str") return heap.text(heap.str(given[0]));
  if (name == "repr") return heap.text(heap.repr(given[0]));
  if (name == "bool") return is_true(given[0]);
  if (name == "int" || name == "float") return converted_number(name, given[0]);
  if (name == "round") return rounded_number(given);
  if (name == "abs") return heap.arithmetic("*", given[0], Integer{number_of(given[0]) < 0 ? -1 : 1});
  return call_math(name, given);
}

}  // namespace iklab::xacro
