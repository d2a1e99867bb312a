#include "core/io/xacro/evaluator.h"

#include <fmt/format.h>

#include <utility>

#include "core/ik/serial/wording.h"
#include "core/io/archive/file_tree.h"
#include "core/io/tables/number_list.h"
#include "core/math/units.h"

namespace iklab::xacro {

const Value& CallArguments::operator[](size_t index) const {
  if (index >= values.size()) throw Fault{"a function is given too few arguments"};
  return values[index];
}

size_t place_of(const Value& index, size_t size) {
  const Integer written = integer_of(index), length = static_cast<Integer>(size);
  if (written < -length || written >= length)
    throw Fault{fmt::format("there is no item {} among {}", written, counted(static_cast<int>(size), "item"))};
  return static_cast<size_t>(written < 0 ? written + length : written);
}

Evaluator::Evaluator(const std::string& file, const XacroValues& given)
    : packages(file, given), folder(real_path(file).parent_path()), arguments(given) {}

Scope& Evaluator::new_scope(Scope* parent, bool is_namespace) {
  heap.spend(12);
  return scopes_.emplace_back(Scope{parent, is_namespace});
}

void Evaluator::warn(const std::string& cause) {
  constexpr size_t kMostWarnings = 20;
  std::string message = source_of(*at).error(cause).message;
  if (warnings.size() < kMostWarnings && std::ranges::count(warnings, message) == 0)
    warnings.push_back(std::move(message));
}

std::filesystem::path Evaluator::path_of(const std::string& written) {
  heap.spend(1000);  // asking the disk takes as long as that
  std::filesystem::path path = packages.resolve(written, folder);
  return is_file(path) ? path : packages.resolve(written, real_path(source_of(*at).file).parent_path());
}

Value Evaluator::substitute(std::string_view text, Scope& scope) {
  const Heap::Level level(heap);
  heap.spend_on(text);
  std::vector<Value> parts;
  while (!text.empty()) {
    const size_t dollars = std::min(text.find_first_not_of('$'), text.size());
    const char opener = dollars > 0 && dollars < text.size() ? text[dollars] : ' ';
    size_t end = std::min(text.find('$', dollars), text.size());
    if (opener != '{' && opener != '(') {
      parts.push_back(heap.text(std::string(text.substr(0, end))));
    } else if (dollars > 1) {  // $${ stands for ${
      parts.push_back(heap.text(std::string(text.substr(1, end - 1))));
    } else {
      end = text.find(opener == '{' ? '}' : ')');
      if (end == std::string_view::npos) throw Fault{in_quotes(text) + " is not closed"};
      const std::string inner = substitute_as_text(text.substr(2, end - 2), scope);
      parts.push_back(opener == '{' ? evaluate(inner, scope) : command(inner));
      ++end;
    }
    text.remove_prefix(end);
  }
  if (parts.size() == 1) return parts[0];
  std::string joined;
  for (const Value& part : parts) joined += heap.str(part);
  return heap.text(std::move(joined));
}

Value Evaluator::evaluate(std::string_view expression, Scope& scope) {
  const XmlElement* here = at;
  try {
    return value_of(parse_expression(expression, heap), scope);
  } catch (Fault& fault) {
    // A property that it uses has an expression and a line of its own.
    if (at == here && !fault.cause.starts_with("in the expression"))
      fault.cause = fmt::format("in the expression {}, {}", in_quotes(trimmed(expression)), fault.cause);
    throw;
  }
}

Value Evaluator::argument(const std::string& name) {
  asked_arguments.insert(name);
  const auto found = arguments.find(name);
  if (found == arguments.end()) throw Fault{fmt::format("the argument {} has no value", name)};
  return heap.text(found->second);
}

Value Evaluator::command(std::string_view text) {
  const auto next_word = [&] {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find(' '));
    text = trimmed(text.substr(word.size()));
    return std::string(word);
  };
  const std::string verb = next_word();
  if (verb == "dirname") return heap.text(folder.generic_string());
  if (verb == "eval") {
    Scope& names = new_scope(nullptr);
    heap.spend(4 * arguments.size());
    for (const auto& [name, value] : arguments) names.properties[name] = {heap.literal(heap.text(value))};
    return heap.text(heap.str(evaluate(text, names)));
  }
  const std::string name = next_word();
  if (verb == "arg" && text.empty()) return argument(name);
  // The package is looked for only when a file in it is read. Most are named just for a simulator's settings.
  if ((verb == "find" || verb == "find-pkg-share") && text.empty())
    return heap.text(std::string(kPackageScheme) + name);
  if (verb == "optenv") return heap.text(std::string(text));
  if (verb == "env") throw Fault{fmt::format("$(env {}) asks for the environment, which iklab does not read", name)};
  throw Fault{fmt::format(
      "iklab has $(arg NAME), $(find PACKAGE), $(optenv NAME DEFAULT), $(dirname) and $(eval …), and not {}",
      in_quotes(fmt::format("$({} {})", verb, name)))};
}

std::optional<Value> Evaluator::property(Scope& from, const std::string& name) {
  Scope* scope = scope_with(from, &Scope::properties, name);
  if (scope == nullptr) return std::nullopt;
  Property& found = scope->properties[name];
  if (found.pending == nullptr) return found.value;
  if (found.is_being_evaluated) throw Fault{fmt::format("the property {} is defined by itself, in a circle", name)};
  found.is_being_evaluated = true;
  const XmlElement* user = std::exchange(at, found.pending);
  found = {heap.literal(substitute(text_of(found.value), *scope))};
  at = user;
  return found.value;
}

Value Evaluator::named(const std::string& name, Scope& scope) {
  if (const std::optional<Value> value = property(scope, name)) return *value;
  if (const std::optional<Value> value = built_in("", name)) return *value;
  throw Fault{fmt::format("{} is no property, and no function that iklab has", in_quotes(name))};
}

Value Evaluator::attribute(const Value& owner, const std::string& name) {
  std::optional<Value> found;
  if (Scope* names = as<Scope>(owner)) {
    found = property(*names, name);
  } else if (const auto* module = as<const Function>(owner)) {
    found = built_in(module->name, name);
  } else if (as<Dict>(owner) != nullptr && !is_listed(name, "keys values items get update pop copy")) {
    return indexed(owner, heap.text(name));
  } else if (!is_number(owner) && owner.index() != 0) {
    return heap.function(name, owner);
  }
  if (!found)
    throw Fault{fmt::format("{} has no {}",
                            as<const Function>(owner) != nullptr ? as<const Function>(owner)->name : kind_of(owner),
                            in_quotes(name))};
  return *found;
}

Value Evaluator::indexed(const Value& owner, const Value& index) {
  if (const Dict* table = as<Dict>(owner)) {
    if (const Value* found = heap.find(*table, index)) return *found;
    throw Fault{"the dictionary has no key " + in_quotes(heap.str(index))};
  }
  if (const List* list = as<List>(owner)) return list->items[place_of(index, list->items.size())];
  const std::vector<Value> letters = heap.items(owner);
  return letters[place_of(index, letters.size())];
}

Value Evaluator::sliced(const Node& node, Scope& scope) {
  const Value owner = value_of(node.parts[0], scope), by = value_of(node.parts[3], scope);
  const std::vector<Value> items = heap.items(owner);
  const Integer size = static_cast<Integer>(items.size()), step = by.index() == 0 ? 1 : integer_of(by);
  if (step == 0) throw Fault{"a slice's step is zero"};
  const Integer lowest = step > 0 ? 0 : -1, highest = lowest + size;
  const auto bound = [&](const Node& part, Integer usual) {
    const Value written = value_of(part, scope);
    if (written.index() == 0) return usual;
    return std::clamp(integer_of(written) + (integer_of(written) < 0 ? size : 0), lowest, highest);
  };
  std::vector<Value> taken;
  const Integer start = bound(node.parts[1], step > 0 ? lowest : highest);
  const Integer end = bound(node.parts[2], step > 0 ? highest : lowest);
  for (Integer i = start; step > 0 ? i < end : i > end; i += step) taken.push_back(items[static_cast<size_t>(i)]);
  if (as_text(owner) == nullptr)
    return heap.list(std::move(taken), as<List>(owner) != nullptr && as<List>(owner)->is_tuple);
  std::string letters;
  for (const Value& letter : taken) letters += text_of(letter);
  return heap.text(std::move(letters));
}

Value Evaluator::comprehension(const Node& node, Scope& scope) {
  Scope& inner = new_scope(&scope);
  const std::vector<Node>& names = node.parts[1].parts;
  std::vector<Value> made;
  for (const Value& item : heap.items(value_of(node.parts[2], scope))) {
    const std::vector<Value> values = names.size() == 1 ? std::vector{item} : heap.items(item);
    if (values.size() != names.size()) throw Fault{"an item has more or fewer parts than there are names for it"};
    for (size_t i = 0; i < names.size(); ++i) {
      heap.spend_on(names[i].word);
      inner.properties[names[i].word] = {values[i]};
    }
    if (is_true(value_of(node.parts[3], inner))) made.push_back(value_of(node.parts[0], inner));
  }
  return heap.list(std::move(made));
}

bool Evaluator::compares(std::string_view sign, const Value& a, const Value& b) {
  if (sign == "==" || sign == "!=") return heap.equal(a, b) == (sign == "==");
  if (sign.starts_with("is")) return (a.index() == b.index() && heap.equal(a, b)) == (sign == "is");
  if (sign.ends_with("in")) {
    if (as_text(b) != nullptr) {
      heap.spend(1 + text_of(b).size() / 16 * (1 + text_of(a).size() / 16));
      return (text_of(b).find(text_of(a)) != std::string::npos) == (sign == "in");
    }
    return std::ranges::any_of(heap.items(b), [&](const Value& item) { return heap.equal(a, item); }) == (sign == "in");
  }
  return (sign[0] == '<' ? heap.less(a, b) : heap.less(b, a)) || (sign.size() == 2 && heap.equal(a, b));
}

Value Evaluator::called(const Node& node, Scope& scope) {
  const Value function = value_of(node.parts[0], scope);
  CallArguments given;
  for (auto part = node.parts.begin() + 1; part != node.parts.end(); ++part) {
    if (part->kind == Node::Kind::Keyword) {
      given.keywords.emplace_back(part->word, value_of(part->parts[0], scope));
    } else {
      given.values.push_back(value_of(*part, scope));
    }
  }
  return call(function, given);
}

Value Evaluator::value_of(const Node& node, Scope& scope) {
  const Heap::Level level(heap);
  const auto part = [&](size_t index) { return value_of(node.parts[index], scope); };
  switch (node.kind) {
    case Node::Kind::Constant:
    case Node::Kind::Keyword: return node.constant;
    case Node::Kind::Name: return named(node.word, scope);
    case Node::Kind::Attribute: return attribute(part(0), node.word);
    case Node::Kind::Slice: return sliced(node, scope);
    case Node::Kind::Call: return called(node, scope);
    case Node::Kind::Comprehension: return comprehension(node, scope);
    case Node::Kind::Choice: return part(is_true(part(1)) ? 0 : 2);
    case Node::Kind::List: {
      std::vector<Value> items;
      for (const Node& item : node.parts) items.push_back(value_of(item, scope));
      return heap.list(std::move(items), node.word == "(");
    }
    default: break;
  }
  Value left = part(0);
  if (node.kind == Node::Kind::Index) return indexed(left, part(1));
  if (node.word == "not") return !is_true(left);
  if (node.word == "and" || node.word == "or") return is_true(left) == (node.word == "or") ? left : part(1);
  if (node.kind == Node::Kind::Binary) return heap.arithmetic(node.word, left, part(1));
  if (node.kind == Node::Kind::Unary) {
    (void)number_of(left);
    return heap.arithmetic("*", left, Integer{node.word == "-" ? -1 : 1});
  }
  for (auto link = node.parts.begin() + 1; link != node.parts.end(); ++link) {
    const Value right = value_of(link->parts[0], scope);
    if (!compares(link->word, left, right)) return false;
    left = right;
  }
  return true;
}

}  // namespace iklab::xacro
