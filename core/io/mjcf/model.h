// An MJCF file as MuJoCo's compiler sees it: with its includes in place, its classes of defaults, and its settings.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "core/io/text/xml_files.h"
#include "core/math/pose.h"

namespace iklab::mjcf {

/// An element, and then the defaults that it falls back on, nearest first.
class Styled {
 public:
  explicit Styled(std::vector<const XmlElement*> layers) : layers_(std::move(layers)) {}

  [[nodiscard]] const XmlElement& element() const { return *layers_.front(); }
  /// The first that gives this attribute, or null.
  [[nodiscard]] const XmlElement* giver(const char* name) const;
  [[nodiscard]] std::string text(const char* name, const std::string& usual = "") const;
  /// As many as `usual` has. With `may_stop_short`, each layer gives the first few, and leaves the rest as they were.
  [[nodiscard]] std::vector<double> numbers(const char* name, std::vector<double> usual,
                                            bool may_stop_short = false) const;
  [[nodiscard]] double number(const char* name, double usual) const { return numbers(name, {usual})[0]; }
  [[nodiscard]] Vec3 vec3(const char* name, const Vec3& usual = Vec3::Zero()) const;
  [[nodiscard]] const std::vector<const XmlElement*>& layers() const { return layers_; }

 private:
  std::vector<const XmlElement*> layers_;
};

class Model {
 public:
  Model(std::string_view text, const std::string& file);

  [[nodiscard]] const XmlElement& root() const { return *root_; }
  /// The elements called `name`, or all, in every section of that kind.
  [[nodiscard]] std::vector<const XmlElement*> entries(const char* section, const char* name = nullptr) const;

  /// `inherited` is the class that the bodies around it give to their children.
  [[nodiscard]] Styled styled(const XmlElement& element, const std::string& inherited = "") const;
  [[nodiscard]] const Styled& compiler() const { return compiler_; }
  /// In radians.
  [[nodiscard]] double angle_unit() const { return angle_unit_; }
  /// From `pos` and any of the five ways to give an orientation, or from `fromto`.
  [[nodiscard]] Pose pose_of(const Styled& part) const;
  /// Where a mesh's file is, from the model's own folder.
  [[nodiscard]] std::string mesh_address(const XmlElement& mesh) const;

 private:
  /// For each kind of element, the defaults that apply to it, nearest first.
  using Class = std::map<std::string, std::vector<const XmlElement*>>;

  void copy_children(const XmlElement& from, XmlElement& to, int depth);
  const XmlElement& included(const XmlElement& include);
  void read_class(const XmlElement& element, const std::string& name);
  [[nodiscard]] Mat3 orientation_of(const Styled& part) const;

  XmlFiles files_;
  std::filesystem::path folder_;
  std::set<std::filesystem::path> included_;
  size_t bytes_ = 0;
  const XmlElement* root_ = nullptr;
  std::map<std::string, Class> classes_;
  Styled compiler_{{}};
  double angle_unit_ = 1;
};

}  // namespace iklab::mjcf
