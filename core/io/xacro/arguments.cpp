// xacro has no way to list an argument's values. They are found in how the description uses it: as a folder's or a
// file's name, or in comparisons.

#include <fmt/format.h>

#include "core/io/archive/file_tree.h"
#include "core/io/tables/number_list.h"
#include "core/io/xacro/expander.h"
#include "core/math/units.h"

namespace iklab::xacro {
namespace {

constexpr size_t kMostArguments = 200, kMostUses = 2000, kLongestUse = 1000, kMostFoldersListed = 100;

/// The attributes that may show what an argument can be.
void gather_uses(const XmlElement& element, std::set<std::string_view>& uses) {
  for (const auto* a = element.FirstAttribute(); a != nullptr && uses.size() < kMostUses; a = a->Next()) {
    const std::string_view text = a->Value();
    const bool may_show = text.find("$(find ") != std::string_view::npos || text.find("==") != std::string_view::npos;
    if (may_show && text.size() < kLongestUse) uses.insert(text);
  }
  for (const XmlElement* child : children_of(element)) gather_uses(*child, uses);
}

/// The values for which the file `$(find PACKAGE)/…$(arg NAME)…` is there.
std::vector<std::string> values_that_name_files(std::string_view use, const std::string& mark, Packages& packages) {
  const size_t at = use.find(mark), start = use.rfind("$(find ", at), package_end = use.find(')', start);
  if (at == std::string_view::npos || start == std::string_view::npos || package_end > at) return {};
  const std::string_view before = use.substr(package_end + 1, at - package_end - 1);
  std::string_view after = use.substr(at + mark.size());
  after = after.substr(0, after.find_first_of("'\""));
  const size_t slash = before.find_last_of('/');
  if (slash == std::string_view::npos || before.find_first_of("$'\"") != std::string_view::npos) return {};
  const std::optional<std::filesystem::path> package =
      packages.find(std::string(trimmed(use.substr(start + 7, package_end - start - 7))));
  if (!package) return {};
  const std::filesystem::path folder = real_path(package->string() + std::string(before.substr(0, slash)));
  packages.check_place(folder);
  const std::string_view stem = before.substr(slash + 1), ending = after.substr(0, after.find('/'));
  const Result<std::vector<std::filesystem::path>> entries = entries_of(folder);
  std::vector<std::string> values;
  for (const std::filesystem::path& entry : entries ? *entries : std::vector<std::filesystem::path>()) {
    const std::string name = entry.filename().string();
    if (name.size() <= stem.size() + ending.size() || !name.starts_with(stem) || !name.ends_with(ending)) continue;
    const std::string value = name.substr(stem.size(), name.size() - stem.size() - ending.size());
    // Beyond another argument that has no value yet, only the folders can be looked for.
    const std::string rest = with_replaced(after.substr(ending.size()), {{mark, value}});
    const size_t open = rest.find('$');
    if (open == std::string::npos ? is_file(entry.string() + rest)
                                  : is_folder(entry.string() + rest.substr(0, rest.rfind('/', open))))
      values.push_back(value);
  }
  return values;
}

/// From `NAME == 'value'` and `'$(arg NAME)' == 'value'`.
std::vector<std::string> values_compared_with(std::string_view use, const std::string& name) {
  std::vector<std::string> values;
  for (size_t at = use.find("=="); at != std::string_view::npos; at = use.find("==", at + 2)) {
    const std::string_view left = trimmed(use.substr(0, at)), right = trimmed(use.substr(at + 2));
    const bool is_this = left.substr(left.find_last_of("{( ") + 1) == name || left.ends_with("$(arg " + name + ")'");
    if (is_this && right.starts_with('\'')) values.emplace_back(right.substr(1, right.find('\'', 1) - 1));
  }
  return values;
}

/// ur3 comes before ur10.
bool comes_first_naturally(const std::string& a, const std::string& b) {
  const auto key = [](const std::string& name) {
    const size_t start = std::min(name.find_first_of("0123456789"), name.size());
    return std::tuple(name.substr(0, start), std::min(name.find_first_not_of("0123456789", start), name.size()), name);
  };
  return key(a) < key(b);
}

std::string comment_before(const XmlElement& element) {
  const tinyxml2::XMLNode* before = element.PreviousSibling();
  if (before == nullptr || before->ToComment() == nullptr) return "";
  const std::string_view text = trimmed(before->Value());
  return text.find_first_of("\n<") == std::string_view::npos && text.size() < 200 ? std::string(text) : "";
}

/// The text with the other arguments' values in it. `${NAME}` counts as the argument, which is usually handed on under
/// its own name.
std::string with_other_values(std::string_view use, const std::string& name, const XacroValues& values) {
  std::string text = with_replaced(use, {{"${" + name + "}", "$(arg " + name + ")"}});
  for (const auto& [other, value] : values) {
    if (other != name && !value.empty() && value.size() + text.size() < kLongestUse)
      text = with_replaced(text, {{fmt::format("${{{}}}", other), value}, {fmt::format("$(arg {})", other), value}});
  }
  return text;
}

void find_choices(XacroArgument& argument, const std::set<std::string_view>& uses, Evaluator& evaluator,
                  size_t& folders_listed) {
  std::vector<std::string>& choices = argument.choices;
  if (is_listed(lower_case(argument.usual), "true false")) {
    choices = std::isupper(argument.usual[0]) != 0 ? std::vector<std::string>{"True", "False"}
                                                   : std::vector<std::string>{"true", "false"};
    return;
  }
  const std::string mark = "$(arg " + argument.name + ")";
  for (const std::string_view use : uses) {
    const bool has_it =
        use.find(mark) != std::string_view::npos || use.find("${" + argument.name + "}") != std::string_view::npos;
    if (!choices.empty() || !has_it || ++folders_listed > kMostFoldersListed) continue;
    try {
      choices =
          values_that_name_files(with_other_values(use, argument.name, evaluator.arguments), mark, evaluator.packages);
    } catch (const Fault&) {
      continue;  // a folder that may not be read offers nothing
    }
  }
  if (choices.empty()) {
    for (const std::string_view use : uses)
      std::ranges::copy(values_compared_with(use, argument.name), std::back_inserter(choices));
    if (!choices.empty() && !argument.is_needed && argument.usual.find('$') == std::string::npos)
      choices.push_back(argument.usual);
  }
  std::ranges::sort(choices, comes_first_naturally);
  choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
}

}  // namespace

std::vector<XacroArgument> describe_arguments(const std::vector<const XmlElement*>& declarations, const XmlFiles& files,
                                              Evaluator& evaluator) {
  std::vector<XacroArgument> arguments;
  std::set<std::string> names;
  const auto add = [&](XacroArgument argument) {
    if (arguments.size() < kMostArguments && !argument.name.empty() && names.insert(argument.name).second)
      arguments.push_back(std::move(argument));
  };
  for (const XmlElement* element : declarations) {
    if (names.contains(attribute_or(*element, "name"))) continue;
    add({attribute_or(*element, "name"),
         attribute_or(*element, "default"),
         comment_before(*element),
         {},
         element->Attribute("default") == nullptr});
  }
  for (const std::string& name : evaluator.asked_arguments) add({.name = name, .is_needed = true});
  std::set<std::string_view> uses;
  if (!arguments.empty()) {
    for (const XmlElement* root : files.roots()) gather_uses(*root, uses);
  }
  size_t folders_listed = 0;
  for (XacroArgument& argument : arguments) find_choices(argument, uses, evaluator, folders_listed);
  return arguments;
}

}  // namespace iklab::xacro
