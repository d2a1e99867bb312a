#include "core/io/mjcf/model.h"

#include <fmt/format.h>

#include "core/io/archive/file_tree.h"
#include "core/io/tables/number_list.h"

namespace iklab::mjcf {
namespace {

constexpr int kDeepest = 200;
constexpr size_t kMostIncludes = 500, kMostClasses = 5000, kMostAttributes = 64, kMostLayers = 100;
constexpr std::array kOrientations = {"axisangle", "euler", "xyaxes", "zaxis", "quat"};

Vec3 direction_in(const XmlElement& element, const Vec3& vector) {
  if (!(vector.norm() > 1e-12 && vector.norm() < 1e100))
    fail_at(element, fmt::format("<{}> has a direction of zero length", element.Name()));
  return vector.normalized();
}

/// The least rotation that takes z there. MuJoCo turns about x to point straight down.
Mat3 with_z_along(const Vec3& z) {
  const Vec3 axis = Vec3::UnitZ().cross(z);
  return rotation_about(axis.norm() < 1e-10 ? Vec3::UnitX() : axis.normalized(), std::atan2(axis.norm(), z.z()));
}

}  // namespace

const XmlElement* Styled::giver(const char* name) const {
  const auto found =
      std::ranges::find_if(layers_, [&](const XmlElement* layer) { return layer->Attribute(name) != nullptr; });
  return found != layers_.end() ? *found : nullptr;
}

std::string Styled::text(const char* name, const std::string& usual) const {
  return giver(name) != nullptr ? giver(name)->Attribute(name) : usual;
}

std::vector<double> Styled::numbers(const char* name, std::vector<double> usual, bool may_stop_short) const {
  for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer)
    std::ranges::copy(attribute_numbers(**layer, name, may_stop_short ? 1 : count(usual), count(usual)), usual.begin());
  return usual;
}

Vec3 Styled::vec3(const char* name, const Vec3& usual) const {
  return Vec3(numbers(name, {usual.x(), usual.y(), usual.z()}).data());
}

Model::Model(std::string_view text, const std::string& file)
    : folder_(std::filesystem::path(file).parent_path()), included_{real_path(file)} {
  const XmlElement& written = files_.parse(text, file);
  if (std::string_view(written.Name()) != "mujoco")
    fail_at(written, fmt::format("an MJCF model is a <mujoco>, and this is a <{}>. Open the file that includes it",
                                 written.Name()));
  XmlElement& root = files_.add(nullptr, "mujoco", written);
  root.SetAttribute("model", attribute_or(written, "model").c_str());
  root_ = &root;
  copy_children(written, root, 0);

  std::vector<const XmlElement*> settings = children_of(root, "compiler");
  if (settings.size() > kMostLayers)
    fail_at(*settings.back(), fmt::format("a model may have {} of <compiler>", kMostLayers));
  std::reverse(settings.begin(), settings.end());
  compiler_ = Styled(settings);
  const std::string angle = compiler_.text("angle", "degree"), sequence = compiler_.text("eulerseq", "xyz");
  if (!is_listed(angle, "degree radian")) fail_at(*compiler_.giver("angle"), R"(angle is "degree" or "radian")");
  if (sequence.size() != 3 || sequence.find_first_not_of("xyzXYZ") != std::string::npos)
    fail_at(*compiler_.giver("eulerseq"), "eulerseq is three of the letters x, y, z, X, Y and Z");
  if (compiler_.text("coordinate") == "global")
    fail_at(*compiler_.giver("coordinate"),
            R"(iklab does not read coordinate="global", which MuJoCo gave up in version 2.3.4)");
  angle_unit_ = angle == "degree" ? kPi / 180 : 1;

  classes_["main"] = {};
  for (const XmlElement* section : children_of(root, "default")) {
    read_class(*section, "main");
    classes_[attribute_or(*section, "class", "main")] = classes_["main"];
  }
}

const XmlElement& Model::included(const XmlElement& include) {
  // MuJoCo looks beside the model first, and then beside the file that has the <include>.
  const std::string written = local_path(needed_attribute(include, "file"));
  std::filesystem::path path = folder_ / written;
  if (!is_file(path)) path = std::filesystem::path(source_of(include).file).parent_path() / written;
  if (!is_file(path) || !is_listed(extension_of(path), ".xml .mjcf"))
    fail_at(include, fmt::format("there is no MJCF file {}. A model opens together with the files that it includes",
                                 path.string()));
  if (!included_.insert(real_path(path)).second)
    fail_at(include, path.string() + " is included twice, or includes itself");
  const Result<std::string> text = read_file_as_text(path);
  if (!text) fail_at(include, text.error().message);
  bytes_ += text->size();
  if (included_.size() > kMostIncludes || bytes_ > kLargestFile)
    fail_at(include, fmt::format("a model may include {} files, of {} MB in all", kMostIncludes, kLargestFile >> 20));
  if (!xml_root_name(*text).starts_with("mujoco")) fail_at(include, path.string() + " is no part of an MJCF model");
  return files_.parse(*text, path.string());
}

void Model::copy_children(const XmlElement& from, XmlElement& to, int depth) {
  if (depth > kDeepest) fail_at(from, fmt::format("elements and includes are nested more than {} deep", kDeepest));
  for (const XmlElement* child : children_of(from)) {
    if (std::string_view(child->Name()) == "include") {
      copy_children(included(*child), to, depth + 1);
      continue;
    }
    XmlElement& copy = files_.add(&to, child->Name(), *child);
    size_t attributes = 0;
    for (const auto* a = child->FirstAttribute(); a != nullptr; a = a->Next()) {
      if (++attributes > kMostAttributes)
        fail_at(*child, fmt::format("an element may have {} attributes", kMostAttributes));
      if (*a->Value() != '\0') copy.SetAttribute(a->Name(), a->Value());  // to MuJoCo, an empty one is none
    }
    copy_children(*child, copy, depth + 1);
  }
}

void Model::read_class(const XmlElement& element, const std::string& name) {
  if (classes_.size() > kMostClasses) fail_at(element, fmt::format("a model may have {} classes", kMostClasses));
  for (const XmlElement* child : children_of(element)) {
    if (!is_listed(child->Name(), "joint geom site mesh material equality")) continue;
    std::vector<const XmlElement*>& layers = classes_[name][child->Name()];
    if (layers.size() == kMostLayers)
      fail_at(*child, fmt::format("defaults may build on each other {} deep", kMostLayers));
    layers.insert(layers.begin(), child);
  }
  for (const XmlElement* inner : children_of(element, "default")) {
    const std::string inner_name = needed_attribute(*inner, "class");
    if (!classes_.emplace(inner_name, classes_[name]).second)
      fail_at(*inner, fmt::format("two classes are called \"{}\"", inner_name));
    read_class(*inner, inner_name);
  }
}

std::vector<const XmlElement*> Model::entries(const char* section, const char* name) const {
  std::vector<const XmlElement*> found;
  for (const XmlElement* each : children_of(*root_, section))
    std::ranges::copy(children_of(*each, name), std::back_inserter(found));
  return found;
}

Styled Model::styled(const XmlElement& element, const std::string& inherited) const {
  const std::string name = attribute_or(element, "class", inherited.empty() ? "main" : inherited);
  const auto found = classes_.find(name);
  if (found == classes_.end()) fail_at(element, fmt::format("there is no class \"{}\" among the defaults", name));
  const bool is_equality = std::string_view(element.Parent()->Value()) == "equality";
  std::vector<const XmlElement*> layers = {&element};
  if (const auto defaults = found->second.find(is_equality ? "equality" : element.Name());
      defaults != found->second.end())
    layers.insert(layers.end(), defaults->second.begin(), defaults->second.end());
  return Styled(layers);
}

Mat3 Model::orientation_of(const Styled& part) const {
  // In MuJoCo the nearest of the other four forms wins over any quaternion, even one of the element's own.
  const XmlElement* giver = part.giver("quat");
  std::string_view form = "quat";
  for (auto layer = part.layers().rbegin(); layer != part.layers().rend(); ++layer) {
    const auto is_given = [&](const char* name) { return (*layer)->Attribute(name) != nullptr; };
    if (std::ranges::count_if(kOrientations, is_given) > 1)
      fail_at(**layer, fmt::format("<{}> gives its orientation in two ways; keep one", (*layer)->Name()));
    for (const char* other : kOrientations) {
      if (!is_given(other) || std::string_view(other) == "quat") continue;
      giver = *layer;
      form = other;
    }
  }
  if (giver == nullptr) return Mat3::Identity();
  const int size = form == "xyaxes" ? 6 : form == "quat" || form == "axisangle" ? 4 : 3;
  const std::vector<double> v = attribute_numbers(*giver, form.data(), size, size);
  const Vec3 first(v.data());
  if (form == "axisangle") return rotation_about(direction_in(*giver, first), v[3] * angle_unit_);
  if (form == "zaxis") return with_z_along(direction_in(*giver, first));
  if (form == "quat") {
    (void)direction_in(*giver, {v[0], v[1], std::hypot(v[2], v[3])});
    return from_quaternion(Eigen::Vector4d(v.data()));
  }
  Mat3 R = Mat3::Identity();
  if (form == "xyaxes") {
    const Vec3 x = direction_in(*giver, first), y = direction_in(*giver, across(x, Vec3(&v[3])));
    R << x, y, x.cross(y);
    return R;
  }
  // Small letters turn about the moving axes, and capitals about the fixed ones. SciPy has it the other way round.
  const std::string sequence = compiler_.text("eulerseq", "xyz");
  for (int i = 0; i < 3; ++i) {
    const Mat3 turn = rotation_about(Vec3::Unit(std::tolower(sequence[i]) - 'x'), v[i] * angle_unit_);
    R = sequence[i] >= 'x' ? Mat3(R * turn) : Mat3(turn * R);
  }
  return R;
}

Pose Model::pose_of(const Styled& part) const {
  if (part.giver("fromto") == nullptr) return {orientation_of(part), part.vec3("pos")};
  const std::vector<double> ends = part.numbers("fromto", std::vector<double>(6));
  const Vec3 from(ends.data()), to(&ends[3]);
  return {with_z_along(direction_in(*part.giver("fromto"), from - to)), (from + to) / 2};
}

std::string Model::mesh_address(const XmlElement& mesh) const {
  std::filesystem::path file = local_path(needed_attribute(mesh, "file"));
  if (compiler_.text("strippath") == "true") file = file.filename();
  const std::filesystem::path address = local_path(compiler_.text("meshdir", compiler_.text("assetdir"))) / file;
  const std::filesystem::path beside_its_own = std::filesystem::path(source_of(mesh).file).parent_path() / file;
  return (is_file(folder_ / address) || !is_file(beside_its_own)
              ? address
              : real_path(beside_its_own).lexically_relative(real_path(folder_ / ".")))
      .generic_string();
}

}  // namespace iklab::mjcf
