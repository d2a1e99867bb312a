// xacro, the macro language in which makers write their URDF.
#pragma once

#include <map>

#include "core/io/text/xml_files.h"

namespace iklab {

/// The values of a description's arguments, by name.
using XacroValues = std::map<std::string, std::string>;

struct XacroArgument {
  std::string name;
  std::string usual;  ///< its default, as it is written
  std::string about;  ///< the comment before it
  std::vector<std::string> choices;
  /// It has no default, or one that is not among its choices, and the description does not expand with that.
  bool is_needed = false;
};

struct Expansion {
  Result<const XmlElement*> root;        ///< of the URDF, among the files that were given
  std::vector<XacroArgument> arguments;  ///< if the expansion fails, those that could be found
  std::vector<std::string> warnings;
};

/// Whether a URDF has anything to expand.
[[nodiscard]] bool is_xacro(const XmlElement& root);
/// Whether it makes a robot, and does not only define macros and properties for other files.
[[nodiscard]] bool makes_a_robot(const XmlElement& root);

[[nodiscard]] Expansion expand_xacro(XmlFiles& files, const XmlElement& root, const XacroValues& given);

/// The arguments of a file, if it is a xacro that has any.
[[nodiscard]] std::vector<XacroArgument> xacro_arguments(const std::string& file, const XacroValues& given);

}  // namespace iklab
