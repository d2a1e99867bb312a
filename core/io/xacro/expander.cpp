#include "core/io/xacro/expander.h"

#include <fmt/format.h>

#include <utility>

#include "core/io/archive/file_tree.h"
#include "core/math/units.h"

namespace iklab::xacro {
namespace {

constexpr std::string_view kPrefix = "xacro:";

/// XML has a line break in an attribute read as a space, which tinyxml2 leaves undone.
std::string on_one_line(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return text;
}

/// `name`, `*block`, `name:=default`, `name:=^` or `name:=^|default`
struct Parameter {
  std::string name, usual;
  bool is_forwarded = false;
};

/// The length of the default at the start of `text`, which ends at a space that is in no quotes or brackets.
size_t default_length(std::string_view text) {
  size_t at = 0;
  for (; at < text.size() && text[at] != ' '; ++at) {
    const std::string_view rest = text.substr(at);
    const char closer = rest.starts_with("${")              ? '}'
                        : rest.starts_with("$(")            ? ')'
                        : rest[0] == '\'' || rest[0] == '"' ? rest[0]
                                                            : ' ';
    if (closer != ' ') at = std::min(text.find(closer, at + 1), text.size() - 1);
  }
  return at;
}

std::vector<Parameter> parameters_in(std::string_view rest) {
  std::vector<Parameter> parameters;
  const auto takes = [&](std::string_view word) {
    const bool is_there = rest.starts_with(word);
    if (is_there) rest.remove_prefix(word.size());
    return is_there;
  };
  while (!(rest = trimmed(rest)).empty()) {
    Parameter& parameter =
        parameters.emplace_back(Parameter{std::string(rest.substr(0, rest.find_first_of(" :=", 1)))});
    rest = trimmed(rest.substr(parameter.name.size()));
    if (!takes(":=") && !takes("=")) continue;
    rest = trimmed(rest);
    parameter.is_forwarded = takes("^|") || takes("^");
    parameter.usual = rest.substr(0, default_length(rest));
    rest.remove_prefix(parameter.usual.size());
  }
  return parameters;
}

/// The length of the pattern's first letter, `?` or `[a-z]` if that stands for `letter`, and otherwise 0.
size_t matches_letter(char letter, std::string_view pattern) {
  const size_t end = pattern.starts_with('[') ? pattern.find(']') : std::string_view::npos;
  if (end == std::string_view::npos) return pattern.starts_with('?') || pattern.starts_with(letter) ? 1 : 0;
  for (size_t i = 1; i < end; ++i) {
    const bool is_range = pattern[i] == '-' && i > 1 && i + 1 < end;
    if (is_range ? pattern[i - 1] <= letter && letter <= pattern[i + 1] : pattern[i] == letter) return end + 1;
  }
  return 0;
}

/// `*` stands for any letters.
bool matches_pattern(std::string_view name, std::string_view pattern) {
  size_t n = 0, p = 0, star = std::string_view::npos, resume = 0;
  while (n < name.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = p++;
      resume = n;
    } else if (const size_t length = matches_letter(name[n], pattern.substr(p)); length > 0) {
      p += length;
      ++n;
    } else if (star != std::string_view::npos) {
      p = star + 1;
      n = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

}  // namespace

const XmlElement& Expander::expand(const XmlElement& root) {
  Scope& scope = evaluator_.new_scope(nullptr);
  evaluator_.at = &root;
  XmlElement& out = files_.add(nullptr, root.Name(), root);
  expand_children(root, out, scope);
  // The robot's name comes last, since it is often an argument that is declared inside the robot.
  evaluator_.at = &root;
  for (const auto* a = root.FirstAttribute(); a != nullptr; a = a->Next())
    set_attribute(out, a->Name(), evaluator_.substitute_as_text(a->Value(), scope));
  return out;
}

Value Expander::attribute(const XmlElement& element, const char* name, Scope& scope) {
  if (element.Attribute(name) == nullptr) throw Fault{fmt::format("<{}> needs a {}", element.Name(), name)};
  return evaluator_.substitute(on_one_line(element.Attribute(name)), scope);
}

bool Expander::condition(const XmlElement& element, const char* name, Scope& scope, bool usual) {
  if (element.Attribute(name) == nullptr && std::string_view(name) != "value") return usual;
  const Value written = attribute(element, name, scope), value = heap_.literal(written);
  if (as_text(written) != nullptr && (!is_number(value) || std::holds_alternative<double>(value)))
    throw Fault{fmt::format("the condition {} gives {}, which is neither true nor false",
                            in_quotes(element.Attribute(name)), kind_of(written))};
  return is_true(value);
}

void Expander::set_attribute(XmlElement& out, const std::string& name, const std::string& value) {
  for (const auto* a = std::as_const(out).FirstAttribute(); a != nullptr; a = a->Next()) heap_.spend(1);
  heap_.spend_on(name);
  if (!name.starts_with(kPrefix) && name != "xmlns:xacro") out.SetAttribute(name.c_str(), value.c_str());
}

XmlElement& Expander::copy(const XmlElement& element, const std::string& name, XmlElement* out, Scope& scope) {
  heap_.spend(8 + name.size() / 16);
  XmlElement& made = files_.add(out, name.c_str(), element);
  for (const auto* a = element.FirstAttribute(); a != nullptr; a = a->Next())
    set_attribute(made, a->Name(), evaluator_.substitute_as_text(on_one_line(a->Value()), scope));
  expand_children(element, made, scope);
  return made;
}

void Expander::expand_children(const XmlElement& parent, XmlElement& out, Scope& scope) {
  const Heap::Level level(heap_);
  for (const tinyxml2::XMLNode* node = parent.FirstChild(); node != nullptr; node = node->NextSibling()) {
    heap_.spend(1);
    evaluator_.at = node->ToElement() != nullptr ? node->ToElement() : &parent;
    if (node->ToElement() != nullptr) expand_element(*node->ToElement(), out, scope);
    if (node->ToText() == nullptr) continue;
    const std::string text = evaluator_.substitute_as_text(node->Value(), scope);
    if (!trimmed(text).empty()) out.InsertNewText(text.c_str());
  }
}

void Expander::expand_element(const XmlElement& element, XmlElement& out, Scope& scope) {
  const std::string_view tag = element.Name();
  const std::string verb(tag.starts_with(kPrefix) ? tag.substr(kPrefix.size()) : "");
  const auto text = [&](const char* name) { return heap_.str(attribute(element, name, scope)); };
  heap_.spend(2 + tag.size() / 16);
  if (verb.empty() || verb == "element") {
    const std::string name = verb.empty() ? std::string(tag) : text("xacro:name");
    if (name.empty() || name.starts_with(kPrefix))
      throw Fault{"<xacro:element> cannot make an element called " + in_quotes(name)};
    copy(element, name, &out, scope);
  } else if (verb == "if" || verb == "unless") {
    if (condition(element, "value", scope, false) == (verb == "if")) expand_children(element, out, scope);
  } else if (verb == "macro") {
    const std::string name = needed_attribute(element, "name");
    heap_.spend_on(name);
    scope.macros[name.substr(name.starts_with(kPrefix) ? kPrefix.size() : 0)] = &element;
  } else if (verb == "attribute") {
    const std::string name = text("name");
    if (name.empty()) throw Fault{"<xacro:attribute> has an empty name"};
    set_attribute(out, name, text("value"));
  } else if (verb == "arg") {
    declare_argument(element, scope);
  } else if (verb == "property") {
    define_property(element, scope);
  } else if (verb == "include") {
    include(element, out, scope);
  } else if (verb == "insert_block") {
    insert_block(element, out, scope);
  } else {
    call_macro(verb == "call" ? text("macro") : verb, element, out, scope);
  }
}

void Expander::declare_argument(const XmlElement& element, Scope& scope) {
  const std::string name = needed_attribute(element, "name");
  heap_.spend_on(name);
  declarations_.push_back(&element);
  if (!evaluator_.arguments.contains(name) && element.Attribute("default") != nullptr)
    evaluator_.arguments[name] = heap_.str(attribute(element, "default", scope));
}

void Expander::define_property(const XmlElement& element, Scope& scope) {
  const std::string name = heap_.str(attribute(element, "name", scope)), reach = attribute_or(element, "scope");
  if (!is_identifier(name) || name.starts_with("__")) throw Fault{"a property cannot be called " + in_quotes(name)};
  if (condition(element, "remove", scope, false)) {
    while (Scope* owner = evaluator_.scope_with(scope, &Scope::properties, name)) owner->properties.erase(name);
    return;
  }
  const char* source = element.Attribute("default") != nullptr ? "default" : "value";
  if (*source == 'd' && element.Attribute("value") != nullptr)
    throw Fault{"a property has a value or a default, and not both"};
  if (*source == 'd' && evaluator_.scope_with(scope, &Scope::properties, name) != nullptr) return;

  Scope* owner = &scope;
  if (reach == "parent" && scope.parent != nullptr) {
    // A macro's parent is its caller, and not the namespace that it came from.
    for (owner = scope.parent; !scope.is_namespace && owner->is_namespace;) owner = owner->parent;
  }
  while (reach == "global" && owner->parent != nullptr) owner = owner->parent;
  heap_.spend(6);
  if (element.Attribute(source) == nullptr) {
    owner->blocks["**" + name] = &element;
    return;
  }
  const bool is_lazy = reach != "parent" && reach != "global" && condition(element, "lazy_eval", scope, true);
  const Value value =
      heap_.literal(is_lazy ? heap_.text(on_one_line(element.Attribute(source))) : attribute(element, source, scope));
  owner->properties[name] = {value, is_lazy && as_text(value) != nullptr ? &element : nullptr};
}

std::vector<std::filesystem::path> Expander::included_files(const std::string& written) {
  const size_t slash = written.find_last_of('/') + 1;  // 0 if there is none
  const std::string pattern = written.substr(slash, 256);
  if (pattern.find_first_of("*?[") == std::string::npos) return {evaluator_.path_of(written)};
  const std::filesystem::path folder = evaluator_.packages.resolve(written.substr(0, slash) + ".", evaluator_.folder);
  evaluator_.packages.check_place(folder);
  const Result<std::vector<std::filesystem::path>> entries = entries_of(folder);
  if (!entries) throw Fault{entries.error().message};
  heap_.spend(1000 + 100 * entries->size());
  std::vector<std::filesystem::path> paths;
  for (const std::filesystem::path& entry : *entries) {
    if (matches_pattern(entry.filename().string(), pattern)) paths.push_back(real_path(entry));
  }
  if (paths.empty()) evaluator_.warn("no file matches " + in_quotes(written));
  return paths;
}

void Expander::include(const XmlElement& element, XmlElement& out, Scope& scope) {
  const std::string written = heap_.str(attribute(element, "filename", scope));
  const bool is_optional = condition(element, "optional", scope, false);
  Scope* names = &scope;
  if (!attribute_or(element, "ns").empty()) {
    names = &evaluator_.new_scope(&scope, true);
    scope.properties[heap_.str(attribute(element, "ns", scope))] = {names};
  }
  for (const std::filesystem::path& path : included_files(written)) {
    evaluator_.at = &element;
    if (is_optional && !is_file(path)) continue;
    const XmlElement*& root = included_[path];
    if (root == nullptr) {
      const std::string text = evaluator_.packages.read(path);
      heap_.spend(text.size() / 8);
      root = &files_.parse(text, evaluator_.packages.shown(path));
    }
    // The namespaces that it declares for simulators' elements must go on being declared.
    for (const auto* a = root->FirstAttribute(); a != nullptr; a = a->Next()) {
      heap_.spend_on(a->Value());
      if (std::string_view(a->Name()).starts_with("xmlns:")) set_attribute(out, a->Name(), a->Value());
    }
    std::filesystem::path outer = std::exchange(evaluator_.folder, path.parent_path());
    expand_children(*root, out, *names);
    evaluator_.folder = std::move(outer);
  }
}

void Expander::insert_block(const XmlElement& element, XmlElement& out, Scope& scope) {
  const std::string name = needed_attribute(element, "name");
  if (Scope* owner = evaluator_.scope_with(scope, &Scope::blocks, "**" + name))
    return expand_children(*owner->blocks["**" + name], out, scope);
  Scope* owner = evaluator_.scope_with(scope, &Scope::blocks, "*" + name);
  if (owner == nullptr) throw Fault{"there is no block " + in_quotes(name)};
  expand_element(*owner->blocks["*" + name], out, scope);
}

void Expander::bind_parameters(const XmlElement& macro, const XmlElement& call, Scope& inner) {
  Scope& caller = *inner.parent;  // for a macro of a namespace, xacro has that be the namespace
  const std::string name = attribute_or(macro, "name"), written = on_one_line(attribute_or(macro, "params"));
  heap_.spend(1 + (name.size() + written.size()) / 4);
  const std::vector<Parameter> parameters = parameters_in(written);
  const bool is_dynamic = std::string_view(call.Name()) == "xacro:call";
  for (const auto* a = call.FirstAttribute(); a != nullptr; a = a->Next()) {
    const std::string_view given = a->Name();
    if ((is_dynamic && given == "macro") || given.starts_with("xmlns:")) continue;
    heap_.spend(6 + parameters.size() / 8);
    if (std::ranges::count(parameters, given, &Parameter::name) == 0)
      throw Fault{fmt::format("the macro {} has no parameter {}", name, given)};
    inner.properties[a->Name()] = {heap_.literal(attribute(call, a->Name(), caller))};
  }

  const XmlElement* block = nullptr;
  if (!call.NoChildren()) {
    XmlElement& blocks = files_.add(nullptr, "blocks", call);
    expand_children(call, blocks, caller);
    evaluator_.at = &call;
    block = blocks.FirstChildElement();
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.name.starts_with('*')) {
      if (block == nullptr) throw Fault{fmt::format("the macro {} needs a block for {}", name, parameter.name)};
      inner.blocks[parameter.name] = std::exchange(block, block->NextSiblingElement());
    } else if (!inner.properties.contains(parameter.name)) {
      std::optional<Value> value = parameter.is_forwarded ? evaluator_.property(caller, parameter.name) : std::nullopt;
      if (!value && !parameter.usual.empty()) value = evaluator_.substitute(parameter.usual, caller);
      if (!value) throw Fault{fmt::format("the macro {} needs a value for {}", name, parameter.name)};
      inner.properties[parameter.name] = {heap_.literal(*value)};
    }
  }
  if (block != nullptr)
    throw Fault{fmt::format("the macro {} has no parameter for the block <{}>", name, block->Name())};
}

void Expander::call_macro(std::string name, const XmlElement& call, XmlElement& out, Scope& scope) {
  const Fault unknown{"there is no macro " + in_quotes(name)};
  Scope* home = &scope;
  for (size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.')) {
    home = as<Scope>(evaluator_.property(*home, name.substr(0, dot)).value_or(Value()));
    if (home == nullptr) throw Fault(unknown);
    heap_.spend_on(name);
    name.erase(0, dot + 1);
  }
  Scope* owner = evaluator_.scope_with(*home, &Scope::macros, name);
  if (owner == nullptr) throw Fault(unknown);
  const XmlElement& macro = *owner->macros[name];
  Scope& inner = evaluator_.new_scope(home);
  bind_parameters(macro, call, inner);
  expand_children(macro, out, inner);
}

}  // namespace iklab::xacro
