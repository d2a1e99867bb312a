// XML whose elements know the file and the line that they came from, through any includes and macros. What is wrong is
// thrown as an `Error`, for the reader to catch once at its top.
#pragma once

#include <tinyxml2.h>

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/result.h"

namespace iklab {

using XmlElement = tinyxml2::XMLElement;

[[nodiscard]] std::string_view describe_xml_error(tinyxml2::XMLError error);

/// The name of the first element, without parsing the rest. Empty if the text does not start as XML does.
[[nodiscard]] std::string_view xml_root_name(std::string_view text);

struct SourceLine {
  std::string file;
  int line = 0;

  [[nodiscard]] Error error(std::string_view cause) const;
};

/// Owns the documents of one robot.
class XmlFiles {
 public:
  /// Returns its root.
  const XmlElement& parse(std::string_view text, const std::string& file);
  /// A new last child of `parent`, or a new root, which messages will place at `source`.
  XmlElement& add(XmlElement* parent, const char* name, const XmlElement& source);

  [[nodiscard]] std::vector<const XmlElement*> roots() const;

 private:
  struct File {
    std::string name;
    tinyxml2::XMLDocument document;
  };
  std::deque<File> files_;
  tinyxml2::XMLDocument made_;
};

/// For an element of an `XmlFiles`.
[[nodiscard]] SourceLine source_of(const XmlElement& element);
[[noreturn]] void fail_at(const XmlElement& element, std::string_view cause);

/// All of them, or those of one name.
[[nodiscard]] std::vector<const XmlElement*> children_of(const XmlElement& parent, const char* name = nullptr);
[[nodiscard]] std::string attribute_or(const XmlElement& element, const char* name, const std::string& fallback = "");
/// One that must be there, and not be empty.
[[nodiscard]] std::string needed_attribute(const XmlElement& element, const char* name);
/// From `fewest` to `most` numbers with white space between them, or none if the attribute is not there.
[[nodiscard]] std::vector<double> attribute_numbers(const XmlElement& element, const char* name, int fewest, int most);

}  // namespace iklab
