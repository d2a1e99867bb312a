#pragma once

#include <set>

#include "core/io/text/xml_files.h"
#include "core/io/xacro/packages.h"
#include "core/io/xacro/syntax.h"
#include "core/io/xacro/xacro.h"

namespace iklab::xacro {

struct Property {
  Value value;
  /// If its text is still to be evaluated, which happens when it is first used: the element that defines it.
  const XmlElement* pending = nullptr;
  bool is_being_evaluated = false;
};

/// The names of a file, of one call of a macro, or of an include with a namespace.
struct Scope {
  Scope* parent = nullptr;
  bool is_namespace = false;
  std::map<std::string, Property> properties;
  std::map<std::string, const XmlElement*> macros;
  std::map<std::string, const XmlElement*> blocks;  ///< with the stars of their parameters
};

struct CallArguments {
  std::vector<Value> values;
  std::vector<std::pair<std::string, Value>> keywords;

  [[nodiscard]] const Value& operator[](size_t index) const;
};

/// Gives the values of `${…}` and `$(…)`.
class Evaluator {
 public:
  Evaluator(const std::string& file, const XacroValues& given);

  /// Text that is one expression keeps that expression's kind.
  Value substitute(std::string_view text, Scope& scope);
  std::string substitute_as_text(std::string_view text, Scope& scope) { return heap.str(substitute(text, scope)); }
  Value evaluate(std::string_view expression, Scope& scope);

  Scope& new_scope(Scope* parent, bool is_namespace = false);
  /// The nearest scope, from this one outward, whose `names` has this one. Null if none has.
  template <class Names>
  Scope* scope_with(Scope& from, Names Scope::*names, const std::string& name) {
    for (Scope* scope = &from; scope != nullptr; scope = scope->parent) {
      heap.spend_on(name);
      if ((scope->*names).contains(name)) return scope;
    }
    return nullptr;
  }
  std::optional<Value> property(Scope& from, const std::string& name);

  /// A file that is named in the one being read, or else in the one that `at` stands in.
  [[nodiscard]] std::filesystem::path path_of(const std::string& written);
  void warn(const std::string& cause);

  Heap heap;
  Packages packages;
  const XmlElement* at = nullptr;  ///< the element that messages are about
  std::filesystem::path folder;    ///< of the file that is being read
  XacroValues arguments;
  std::set<std::string> asked_arguments;
  std::vector<std::string> warnings;

 private:
  Value command(std::string_view text);
  Value argument(const std::string& name);
  Value value_of(const Node& node, Scope& scope);
  Value named(const std::string& name, Scope& scope);
  Value attribute(const Value& owner, const std::string& name);
  Value indexed(const Value& owner, const Value& index);
  Value sliced(const Node& node, Scope& scope);
  Value comprehension(const Node& node, Scope& scope);
  bool compares(std::string_view sign, const Value& a, const Value& b);
  Value called(const Node& node, Scope& scope);

  // In functions.cpp.
  std::optional<Value> built_in(const std::string& module, const std::string& name);
  Value call(const Value& function, const CallArguments& given);
  std::optional<Value> call_xacro(const std::string& name, const CallArguments& given);
  std::optional<Value> call_on_items(const std::string& name, const CallArguments& given);
  // In yaml.cpp.
  Value load_yaml(const std::string& written);

  std::deque<Scope> scopes_;
};

/// A method of text, a list or a dictionary. In methods.cpp.
[[nodiscard]] Value call_method(Heap& heap, const Function& method, const CallArguments& given);
/// The parts between any of the `separators`, with no empty ones.
[[nodiscard]] Value words_between(Heap& heap, std::string_view text, std::string_view separators);
/// Where Python's `list[index]` is, in a list of this size.
[[nodiscard]] size_t place_of(const Value& index, size_t size);

}  // namespace iklab::xacro
