#pragma once

#include "core/io/xacro/evaluator.h"

namespace iklab::xacro {

/// Copies a description element by element, in order, and carries out xacro's own elements on the way.
class Expander {
 public:
  Expander(XmlFiles& files, Evaluator& evaluator) : files_(files), evaluator_(evaluator), heap_(evaluator.heap) {}

  const XmlElement& expand(const XmlElement& root);
  /// Each <xacro:arg> that it has come to.
  [[nodiscard]] const std::vector<const XmlElement*>& declarations() const { return declarations_; }

 private:
  Value attribute(const XmlElement& element, const char* name, Scope& scope);
  bool condition(const XmlElement& element, const char* name, Scope& scope, bool usual);
  void set_attribute(XmlElement& out, const std::string& name, const std::string& value);

  XmlElement& copy(const XmlElement& element, const std::string& name, XmlElement* out, Scope& scope);
  void expand_children(const XmlElement& parent, XmlElement& out, Scope& scope);
  void expand_element(const XmlElement& element, XmlElement& out, Scope& scope);
  void declare_argument(const XmlElement& element, Scope& scope);
  void define_property(const XmlElement& element, Scope& scope);
  void include(const XmlElement& element, XmlElement& out, Scope& scope);
  std::vector<std::filesystem::path> included_files(const std::string& written);
  void insert_block(const XmlElement& element, XmlElement& out, Scope& scope);
  void call_macro(std::string name, const XmlElement& call, XmlElement& out, Scope& scope);
  void bind_parameters(const XmlElement& macro, const XmlElement& call, Scope& inner);

  XmlFiles& files_;
  Evaluator& evaluator_;
  Heap& heap_;
  std::map<std::filesystem::path, const XmlElement*> included_;
  std::vector<const XmlElement*> declarations_;
};

/// The arguments that these elements declare and those that were asked for, with the choices that can be found for
/// them. In arguments.cpp.
[[nodiscard]] std::vector<XacroArgument> describe_arguments(const std::vector<const XmlElement*>& declarations,
                                                            const XmlFiles& files, Evaluator& evaluator);

}  // namespace iklab::xacro
