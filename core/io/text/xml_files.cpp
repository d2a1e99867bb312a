#include "core/io/text/xml_files.h"

#include <fmt/format.h>

#include "core/io/text/text_file.h"
#include "core/math/units.h"

namespace iklab {
namespace {

/// A made element's user data is the element of a file that it was made from. A document's is its file's name.
const XmlElement& original_of(const XmlElement& element) {
  return element.GetUserData() != nullptr ? *static_cast<const XmlElement*>(element.GetUserData()) : element;
}

}  // namespace

std::string_view describe_xml_error(tinyxml2::XMLError error) {
  switch (error) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT: return "the file is empty";
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT:
      return "the element that starts here is not closed, or is closed with another name";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
      return "an attribute is malformed or repeated; its value needs straight quotes";
    case tinyxml2::XML_ERROR_PARSING_COMMENT: return "a comment is not closed";
    case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED: return "elements are nested more than 100 deep";
    default: return "this is not well-formed XML, or the file is cut short";
  }
}

std::string_view xml_root_name(std::string_view text) {
  while ((text = trimmed(text)).starts_with("<?") || text.starts_with("<!")) {
    const size_t end = text.starts_with("<!--") ? text.find('>', text.find("-->")) : text.find('>');
    text = end == std::string_view::npos ? "" : text.substr(end + 1);
  }
  return text.starts_with('<') ? text.substr(1, text.find_first_of(" \t\r\n/>") - 1) : "";
}

Error SourceLine::error(std::string_view cause) const { return error_at(file, line, cause); }

const XmlElement& XmlFiles::parse(std::string_view text, const std::string& file) {
  auto& [name, document] = files_.emplace_back();
  name = file;
  document.SetUserData(&name);
  if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
    throw error_at(file, document.ErrorLineNum(), describe_xml_error(document.ErrorID()));
  if (document.RootElement() == nullptr) throw error_at(file, 1, "there is no <robot> in it");
  return *document.RootElement();
}

XmlElement& XmlFiles::add(XmlElement* parent, const char* name, const XmlElement& source) {
  XmlElement* element = made_.NewElement(name);
  element->SetUserData(const_cast<XmlElement*>(&original_of(source)));
  (parent != nullptr ? static_cast<tinyxml2::XMLNode*>(parent) : &made_)->InsertEndChild(element);
  return *element;
}

std::vector<const XmlElement*> XmlFiles::roots() const {
  std::vector<const XmlElement*> found;
  for (const File& file : files_) {
    if (file.document.RootElement() != nullptr) found.push_back(file.document.RootElement());
  }
  return found;
}

SourceLine source_of(const XmlElement& element) {
  const XmlElement& original = original_of(element);
  return {*static_cast<const std::string*>(original.GetDocument()->GetUserData()), original.GetLineNum()};
}

void fail_at(const XmlElement& element, std::string_view cause) { throw source_of(element).error(cause); }

std::vector<const XmlElement*> children_of(const XmlElement& parent, const char* name) {
  std::vector<const XmlElement*> children;
  for (const XmlElement* e = parent.FirstChildElement(name); e != nullptr; e = e->NextSiblingElement(name))
    children.push_back(e);
  return children;
}

std::string attribute_or(const XmlElement& element, const char* name, const std::string& fallback) {
  const char* value = element.Attribute(name);
  return value != nullptr ? value : fallback;
}

std::string needed_attribute(const XmlElement& element, const char* name) {
  std::string value = attribute_or(element, name);
  if (value.empty()) fail_at(element, fmt::format("<{}> needs a {}", element.Name(), name));
  return value;
}

std::vector<double> attribute_numbers(const XmlElement& element, const char* name, int fewest, int most) {
  std::vector<double> values;
  if (element.Attribute(name) == nullptr) return values;
  const std::string_view written = element.Attribute(name);
  const auto refuse = [&](std::string_view cause) {
    fail_at(element, fmt::format("<{} {}=\"{}\">: {}", element.Name(), name, written.substr(0, 80), cause));
  };
  for (std::string_view rest = trimmed(written); !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n"));
    const std::optional<double> value = parse_number(word);
    if (!value)
      refuse(word.starts_with("${") ? "this is a xacro expression, in a file that has no xacro in it"
             : word.find(',') != std::string_view::npos
                 ? "numbers take a decimal point, and are separated by spaces"
                 : fmt::format("\"{}\" is not a finite number", word.substr(0, 80)));
    values.push_back(*value);
    rest = trimmed(rest.substr(word.size()));
  }
  const auto found = static_cast<int>(values.size());
  if (found < fewest || found > most)
    refuse(fmt::format("it needs {}{} number{}, not {}", fewest < most ? fmt::format("{} to ", fewest) : "", most,
                       most == 1 ? "" : "s", found));
  return values;
}

}  // namespace iklab
