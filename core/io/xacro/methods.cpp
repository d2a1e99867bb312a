// The methods of Python's text, lists and dictionaries that descriptions use.

#include <fmt/format.h>

#include "core/ik/serial/wording.h"
#include "core/io/tables/number_list.h"
#include "core/io/xacro/evaluator.h"

namespace iklab::xacro {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n";

std::vector<Value> parts_between(Heap& heap, std::string_view text, const std::string& separator) {
  if (separator.empty()) throw Fault{"the separator is empty"};
  heap.spend(text.size() / 16 * (1 + separator.size() / 16));
  std::vector<Value> parts;
  for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + separator.size()) {
    end = text.find(separator, start);
    parts.push_back(heap.text(std::string(text.substr(start, end - start))));
  }
  return parts;
}

Value joined_by(Heap& heap, const Value& separator, const std::vector<Value>& parts) {
  std::string joined;
  for (size_t i = 0; i < parts.size(); ++i) joined += (i > 0 ? heap.str(separator) : "") + heap.str(parts[i]);
  return heap.text(std::move(joined));
}

std::optional<Value> text_method(Heap& heap, const Function& method, const CallArguments& given) {
  const std::string& name = method.name;
  std::string text = heap.str(method.self);
  if (given.values.size() > (name == "replace" ? 2 : 1)) return std::nullopt;
  if (name == "split")
    return given.values.empty() ? words_between(heap, text, kWhiteSpace)
                                : heap.list(parts_between(heap, text, text_of(given[0])));
  if (name == "join") return joined_by(heap, method.self, heap.items(given[0]));
  if (name == "replace") return joined_by(heap, given[1], parts_between(heap, text, text_of(given[0])));
  if (name == "startswith") return text.starts_with(text_of(given[0]));
  if (name == "endswith") return text.ends_with(text_of(given[0]));
  if (name == "find" || name == "count") {
    const std::vector<Value> parts = parts_between(heap, text, text_of(given[0]));
    if (name == "count") return static_cast<Integer>(parts.size()) - 1;
    return parts.size() == 1 ? -1 : static_cast<Integer>(heap.items(parts[0]).size());
  }
  if (is_listed(name, "strip lstrip rstrip")) {
    const std::string_view letters = given.values.empty() ? kWhiteSpace : text_of(given[0]);
    heap.spend(text.size() / 16 * (1 + letters.size() / 16));
    if (name != "lstrip") text.erase(text.find_last_not_of(letters) + 1);
    if (name != "rstrip") text.erase(0, text.find_first_not_of(letters));
  } else if (is_listed(name, "lower upper capitalize")) {
    for (size_t i = 0; i < text.size(); ++i) {
      const auto letter = static_cast<unsigned char>(text[i]);
      text[i] = static_cast<char>(name == "upper" || (name == "capitalize" && i == 0) ? std::toupper(letter)
                                                                                      : std::tolower(letter));
    }
  } else {
    return std::nullopt;
  }
  return heap.text(std::move(text));
}

std::optional<Value> list_method(Heap& heap, const Function& method, const CallArguments& given) {
  std::vector<Value>& items = as<List>(method.self)->items;
  heap.spend(items.size() / 16);
  if (method.name == "copy") return heap.list(items);
  if (method.name == "index") {
    const auto found = std::ranges::find_if(items, [&](const Value& item) { return heap.equal(item, given[0]); });
    if (found == items.end()) throw Fault{"the list does not have " + kind_of(given[0])};
    return static_cast<Integer>(found - items.begin());
  }
  if (method.name == "pop") {
    const auto item = items.begin() + static_cast<std::ptrdiff_t>(
                                          place_of(given.values.empty() ? Integer{-1} : given[0], items.size()));
    const Value taken = *item;
    items.erase(item);
    return taken;
  }
  if (!is_listed(method.name, "append extend")) return std::nullopt;
  for (const Value& item : method.name == "append" ? std::vector{given[0]} : heap.items(given[0]))
    items.push_back(item);
  return Value();
}

std::optional<Value> dict_method(Heap& heap, const Function& method, const CallArguments& given) {
  Dict& table = *as<Dict>(method.self);
  const std::string& name = method.name;
  if (name == "get") {
    const Value* found = heap.find(table, given[0]);
    return found != nullptr ? *found : given.values.size() > 1 ? given[1] : Value();
  }
  if (name == "update" || name == "copy") {
    const Value source = name == "copy" ? method.self : given[0];
    Dict* filled = name == "copy" ? heap.dict() : &table;
    for (const Value& key : heap.items(source)) heap.put(*filled, key, *heap.find(*as<Dict>(source), key));
    return name == "copy" ? Value(filled) : Value();
  }
  if (!is_listed(name, "keys values items")) return std::nullopt;
  std::vector<Value> items = heap.items(method.self);
  for (Value& item : items) {
    if (name != "keys")
      item = name == "values" ? *heap.find(table, item) : heap.list({item, *heap.find(table, item)}, true);
  }
  return heap.list(std::move(items));
}

}  // namespace

Value words_between(Heap& heap, std::string_view text, std::string_view separators) {
  heap.spend(text.size() / 16 * (1 + separators.size() / 16));
  std::vector<Value> words;
  for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const size_t end = text.find_first_of(separators, start);
    words.push_back(heap.text(std::string(text.substr(start, end - start))));
    start = text.find_first_not_of(separators, end);
  }
  return heap.list(std::move(words));
}

Value call_method(Heap& heap, const Function& method, const CallArguments& given) {
  const std::optional<Value> result = as_text(method.self) != nullptr    ? text_method(heap, method, given)
                                      : as<List>(method.self) != nullptr ? list_method(heap, method, given)
                                                                         : dict_method(heap, method, given);
  if (!result)
    throw Fault{fmt::format("iklab has no {} with {} for {}", in_quotes(method.name),
                            counted(static_cast<int>(given.values.size()), "argument"), kind_of(method.self))};
  return *result;
}

}  // namespace iklab::xacro
