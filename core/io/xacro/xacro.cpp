#include "core/io/xacro/xacro.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/archive/file_tree.h"
#include "core/io/tables/number_list.h"
#include "core/io/text/escape.h"
#include "core/io/xacro/expander.h"
#include "core/meshes/mesh_paths.h"

namespace iklab {
namespace {

/// Leaves each mesh with an address that finds it from the description's folder, and that holds on other computers.
void readdress_meshes(const XmlElement& robot, xacro::Evaluator& evaluator) {
  constexpr int kMostMeshesSought = 500;
  int sought = 0;
  for (const XmlElement* link : children_of(robot, "link")) {
    for (const XmlElement* part : children_of(*link)) {
      XmlElement* mesh = tinyxml2::XMLHandle(const_cast<XmlElement*>(part))
                             .FirstChildElement("geometry")
                             .FirstChildElement("mesh")
                             .ToElement();
      std::string address = mesh != nullptr ? attribute_or(*mesh, "filename") : "";
      const size_t scheme = address.find(xacro::kPackageScheme);
      if (scheme == std::string::npos) continue;
      address.erase(0, scheme);  // file://$(find …)
      if (++sought <= kMostMeshesSought && !find_mesh(address, evaluator.folder)) {
        // It may be in a package of another repository, where only a description's own search leads.
        const std::string rest = address.substr(xacro::kPackageScheme.size());
        const size_t slash = std::min(rest.find('/'), rest.size());
        const std::optional<std::filesystem::path> package = evaluator.packages.find(rest.substr(0, slash));
        if (const std::filesystem::path path = package ? package->string() + rest.substr(slash) : ""; is_file(path))
          address = path.lexically_relative(evaluator.folder).generic_string();
      }
      mesh->SetAttribute("filename", address.c_str());
    }
  }
}

/// An expansion that has failed for want of an argument says so, in place of the file that it did not find.
std::optional<Error> blame_an_argument(std::vector<XacroArgument>& arguments, const xacro::Evaluator& evaluator,
                                       const XacroValues& given, const std::string& cause) {
  for (XacroArgument& argument : arguments) {
    const auto value = evaluator.arguments.find(argument.name);
    const bool has_value = value != evaluator.arguments.end();
    const bool is_no_choice =
        has_value && !argument.choices.empty() && std::ranges::count(argument.choices, value->second) == 0 &&
        cause.find(value->second.empty() ? "there is no file" : value->second) != std::string::npos;
    if (!evaluator.asked_arguments.contains(argument.name) || (has_value && !is_no_choice)) continue;
    argument.is_needed = true;
    const std::string choices =
        argument.choices.empty() ? "" : fmt::format(", which is one of {}", fmt::join(argument.choices, ", "));
    if (given.contains(argument.name))
      return source_of(*evaluator.at)
          .error(fmt::format("{} will not do for {}{}", xacro::in_quotes(value->second), argument.name, choices));
    return source_of(*evaluator.at)
        .error(
            fmt::format("this description needs the argument {}{}. Give it as --arg {}", argument.name, choices,
                        shell_word(argument.name + ":=" + (argument.choices.empty() ? "VALUE" : argument.choices[0]))));
  }
  return std::nullopt;
}

bool uses_xacro(const XmlElement& root) {
  const std::string_view name = root.Name();
  if (name.starts_with("xacro:")) return true;
  if (name == "mesh") return attribute_or(root, "filename").find("$(find ") != std::string::npos;
  return is_listed(name, "robot link joint visual collision inertial geometry") &&
         std::ranges::any_of(children_of(root), [](const XmlElement* child) { return uses_xacro(*child); });
}

}  // namespace

bool is_xacro(const XmlElement& root) { return extension_of(source_of(root).file) == ".xacro" || uses_xacro(root); }

bool makes_a_robot(const XmlElement& root) {
  if (root.Attribute("name") == nullptr && std::string_view(root.Name()) == "robot" && uses_xacro(root)) return false;
  const std::vector<const XmlElement*> children = children_of(root);
  // One that only includes others is a robot if it defines nothing for them.
  const bool only_includes =
      root.FirstChildElement("xacro:include") != nullptr && root.FirstChildElement("xacro:macro") == nullptr;
  return only_includes || std::ranges::any_of(children, [](const XmlElement* child) {
           const std::string_view name = child->Name();
           if (is_listed(name, "xacro:if xacro:unless")) return makes_a_robot(*child);
           return name == "link" || (name.starts_with("xacro:") &&
                                     !is_listed(name, "xacro:macro xacro:property xacro:include xacro:arg"));
         });
}

Expansion expand_xacro(XmlFiles& files, const XmlElement& root, const XacroValues& given) {
  xacro::Evaluator evaluator(source_of(root).file, given);
  xacro::Expander expander(files, evaluator);
  Expansion expansion;
  try {
    expansion.root = &expander.expand(root);
    readdress_meshes(**expansion.root, evaluator);
  } catch (const xacro::Fault& fault) {
    expansion.root = source_of(*evaluator.at).error(fault.cause);
  } catch (const Error& error) {
    expansion.root = error;
  }
  // The file's own come first, and are known even if the expansion has stopped short of them.
  std::vector<const XmlElement*> declarations = children_of(root, "xacro:arg");
  declarations.insert(declarations.end(), expander.declarations().begin(), expander.declarations().end());
  expansion.arguments = xacro::describe_arguments(declarations, files, evaluator);
  if (!expansion.root)
    expansion.root = blame_an_argument(expansion.arguments, evaluator, given, expansion.root.error().message)
                         .value_or(expansion.root.error());
  expansion.warnings = std::move(evaluator.warnings);
  for (const auto& [name, value] : given) {
    if (std::ranges::count(expansion.arguments, name, &XacroArgument::name) == 0)
      expansion.warnings.push_back(
          error_at(source_of(root).file, 0, "this description has no argument " + name).message);
  }
  return expansion;
}

std::vector<XacroArgument> xacro_arguments(const std::string& file, const XacroValues& given) {
  const Result<std::string> text =
      is_listed(extension_of(file), ".xacro .urdf .xml") ? read_file_as_text(file) : Error{};
  if (!text || xml_root_name(*text) != "robot") return {};
  XmlFiles files;
  try {
    const XmlElement& root = files.parse(*text, file);
    return is_xacro(root) ? expand_xacro(files, root, given).arguments : std::vector<XacroArgument>();
  } catch (const Error&) {
    return {};  // opening it says what is wrong
  }
}

}  // namespace iklab
