#include "core/io/mjcf/bodies.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/mjcf/mjcf.h"
#include "core/io/open.h"
#include "core/io/tables/number_list.h"
#include "core/model/reshape.h"

namespace iklab::mjcf {
namespace {

constexpr std::string_view kGenerators = "replicate attach composite";

bool is_free(const Styled& joint) {
  return std::string_view(joint.element().Name()) == "freejoint" || joint.text("type") == "free";
}

/// MuJoCo refuses an attribute that it does not know. Skipping a misspelt one would silently move a body or a joint.
void check_attributes(const XmlElement& element, std::string_view known) {
  for (const auto* a = element.FirstAttribute(); a != nullptr; a = a->Next()) {
    const std::string_view name = a->Name();
    const bool is_for_dynamics = name.starts_with("sol") || name.starts_with("spring") || name.starts_with("actuator");
    if (!is_for_dynamics && !is_listed(name, known))
      fail_at(element, fmt::format("<{}> has no attribute \"{}\"", element.Name(), name));
  }
}

/// Gives each of one kind of thing a name of its own.
class Names {
 public:
  /// `wanted` if that is free, and otherwise that with the `kind`, or with a number too.
  std::string take(const std::string& wanted, const std::string& kind) {
    if (!wanted.empty() && taken_.insert(wanted).second) return wanted;
    const std::string stem = wanted.empty() ? kind : wanted + " " + kind;
    std::string name = stem;
    while (reserved.contains(name) || !taken_.insert(name).second)
      name = fmt::format("{} {}", stem, ++numbers_[stem] + 1);
    return name;
  }

  std::set<std::string> reserved;  ///< the file's own, which no made-up name may take

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> numbers_;
};

/// Where the elements that are being read stand.
struct Place {
  int link = 0;
  Pose T_link_frame;
  std::string child_class;
};

class BodyReader {
 public:
  explicit BodyReader(const Model& model) : model_(model), geoms_(model), read_(bodies_.read) {}

  Bodies read() {
    read_.source = source_of(model_.root());
    read_.robot.name = attribute_or(model_.root(), "model");
    if (read_.robot.name.empty()) read_.robot.name = std::filesystem::path(read_.source.file).stem().string();
    read_.robot.links.push_back({links_.take("world", "body")});
    read_.link_sources.push_back(read_.source);
    bodies_.bodies["world"] = 0;
    for (const XmlElement* world : children_of(model_.root(), "worldbody")) reserve_names(*world);
    for (const XmlElement* world : children_of(model_.root(), "worldbody")) read_contents(*world, {});
    if (std::ranges::none_of(read_.robot.joints, &Joint::moves))
      fail_at(model_.root(), "this model has no hinge, slide or ball joint");
    // Sites come last, so that a body keeps its name if a site has the same.
    for (const auto& [site, place] : sites_) add_site(site, place);
    if (!scenery_.empty()) {
      scenery_.resize(std::min<size_t>(scenery_.size(), 5));
      read_.notes.push_back(fmt::format("bodies that stand by themselves with no joints, such as \"{}\", are left out",
                                        fmt::join(scenery_, "\", \"")));
    }
    return std::move(bodies_);
  }

 private:
  void reserve_names(const XmlElement& parent) {
    for (const XmlElement* child : children_of(parent)) {
      const std::string_view kind = child->Name();
      if (is_listed(kind, kGenerators))
        fail_at(
            *child,
            fmt::format("iklab does not make the bodies of <{}>. Save the compiled model from MuJoCo, and open that",
                        kind));
      (kind == "joint" ? joints_ : links_).reserved.insert(attribute_or(*child, "name"));
      reserve_names(*child);
    }
  }

  /// Whether it has a joint other than a free one, anywhere within it.
  [[nodiscard]] bool is_jointed(const XmlElement& element) const {
    return std::ranges::any_of(children_of(element), [&](const XmlElement* child) {
      return std::string_view(child->Name()) == "joint" ? !is_free(model_.styled(*child)) : is_jointed(*child);
    });
  }

  void leave_out(const XmlElement& element) {
    bodies_.left_out.insert(attribute_or(element, "name"));
    for (const XmlElement* child : children_of(element)) leave_out(*child);
  }

  void read_contents(const XmlElement& parent, const Place& place) {
    for (const XmlElement* child : children_of(parent)) {
      const std::string_view kind = child->Name();
      if (kind == "body" && place.link == 0 && !is_jointed(*child)) {
        scenery_.push_back(attribute_or(*child, "name", "body"));
        leave_out(*child);
      } else if (kind == "body" || kind == "frame") {
        check_attributes(*child,
                         "name childclass pos quat axisangle xyaxes zaxis euler mocap gravcomp sleep simple user");
        const Place inner{place.link, place.T_link_frame * model_.pose_of(Styled({child})),
                          attribute_or(*child, "childclass", place.child_class)};
        read_contents(*child, kind == "body" ? add_body(*child, inner) : inner);
      } else if (kind == "site") {
        if (child->Attribute("name") != nullptr) sites_.emplace_back(model_.styled(*child, place.child_class), place);
      } else if (kind == "inertial") {
        read_.robot.links[place.link].inertial = inertial_of(Styled({child}), place.T_link_frame);
      } else if (kind == "geom") {
        // The world's own are its floor and its furniture.
        if (place.link != 0)
          geoms_.add(model_.styled(*child, place.child_class), place.T_link_frame, read_.robot.links[place.link]);
      } else if (!is_listed(kind, "joint freejoint camera light plugin flexcomp")) {
        fail_at(*child, fmt::format("a body has no <{}>", kind));
      }
    }
  }

  /// The joints of a body, in order, with the frames that they stand in.
  void gather_joints(const XmlElement& parent, const Place& place, std::vector<std::pair<Styled, Pose>>& joints) const {
    for (const XmlElement* child : children_of(parent)) {
      if (is_listed(child->Name(), "joint freejoint"))
        joints.emplace_back(model_.styled(*child, place.child_class), place.T_link_frame);
      if (std::string_view(child->Name()) == "frame")
        gather_joints(*child,
                      {0, place.T_link_frame * model_.pose_of(Styled({child})),
                       attribute_or(*child, "childclass", place.child_class)},
                      joints);
    }
  }

  /// A body's joints come one after another, and each may turn about a point that is not the body's origin. In a URDF
  /// each has a link at that point, so the body is reached from the last by a fixed joint.
  Place add_body(const XmlElement& body, const Place& at) {
    const std::string name = links_.take(attribute_or(body, "name"), "body");
    std::vector<std::pair<Styled, Pose>> written;
    gather_joints(body, {.child_class = at.child_class}, written);
    std::vector<Part> parts;
    for (const auto& [joint, T_body_frame] : written) add_parts(joint, T_body_frame, name, parts);

    int link = at.link;
    Pose T_link_body = at.T_link_frame;
    const bool ends_at_a_joint = !parts.empty() && parts.back().anchor.isZero(0);
    for (Part& part : parts) {
      const Vec3 axis = part.joint.axis.normalized();
      const Pose back_to_zero = part.joint.is_prismatic() ? translation(-part.reference * axis)
                                                          : rotation(rotation_about(axis, -part.reference));
      part.joint.origin =
          Origin::of(T_link_body * translation(part.anchor) * (part.reference != 0 ? back_to_zero : Pose()));
      const bool is_last = ends_at_a_joint && &part == &parts.back();
      link = bodies_.attach(link, part.joint, is_last ? name : links_.take("", part.joint.name + " link"), *part.source,
                            part.reference);
      if (!part.own_name.empty()) bodies_.joints[part.own_name] = count(read_.robot.joints) - 1;
      T_link_body = translation(-part.anchor);
    }
    if (!ends_at_a_joint)
      link = bodies_.attach(link, {.name = joints_.take("", name + " mount"), .origin = Origin::of(T_link_body)}, name,
                            body);
    if (body.Attribute("name") != nullptr && !bodies_.bodies.emplace(body.Attribute("name"), link).second)
      fail_at(body, fmt::format("two bodies are called \"{}\"", body.Attribute("name")));
    return {link, {}, at.child_class};
  }

  struct Part {
    Joint joint;
    Vec3 anchor;
    double reference = 0;
    const XmlElement* source = nullptr;
    std::string own_name;
  };

  [[nodiscard]] std::optional<Interval> range_of(const Styled& joint, const char* range, const char* limited) const {
    const std::vector<double> ends = joint.numbers(range, {0, 0});
    const std::string said = joint.text(limited, "auto");
    const bool is_automatic = said == "auto" && model_.compiler().text("autolimits", "true") == "true";
    return said == "true" || (is_automatic && (ends[0] != 0 || ends[1] != 0))
               ? std::optional(Interval{ends[0], ends[1]})
               : std::nullopt;
  }

  void add_parts(const Styled& written, const Pose& T_body_frame, const std::string& body, std::vector<Part>& parts) {
    const XmlElement& element = written.element();
    if (is_free(written)) {
      read_.notes.push_back(fmt::format(
          "body \"{}\" has a free joint, and is held where the file puts it until the whole body is posed", body));
      return;
    }
    check_attributes(
        element,
        "name class type group pos axis limited range ref margin stiffness armature damping frictionloss user");
    const std::string type = written.text("type", "hinge"), own_name = attribute_or(element, "name");
    if (!is_listed(type, "hinge slide ball"))
      fail_at(element, fmt::format("a joint is a hinge, a slide, a ball or free, and not \"{}\"", type));
    if (bodies_.joints.contains(own_name)) fail_at(element, fmt::format("two joints are called \"{}\"", own_name));
    const double unit = type == "slide" ? 1 : model_.angle_unit();
    Part part{{.type = type == "slide" ? JointType::Prismatic : JointType::Continuous,
               .axis = T_body_frame.R * written.vec3("axis", Vec3::UnitZ()),
               .max_effort = range_of(written, "actuatorfrcrange", "actuatorfrclimited").value_or(Interval()).max,
               .damping = written.numbers("damping", {0, 0, 0}, true)[0],
               .friction = written.number("frictionloss", 0)},
              T_body_frame * written.vec3("pos"),
              0,
              &element};
    const std::optional<Interval> range = range_of(written, "range", "limited");
    if (range)
      set_joint_limits(part.joint, Interval{unit * (type == "ball" ? -range->max : range->min), unit * range->max});
    if (type != "ball") {
      part.joint.name = joints_.take(own_name, own_name.empty() ? body + " joint" : "joint");
      part.own_name = own_name;
      part.reference = unit * written.number("ref", 0);
      parts.push_back(part);
      return;
    }
    if (range)
      read_.warnings.push_back(
          source_of(element)
              .error("this ball joint becomes three hinges, and its range limits each of them, not their whole turn")
              .message);
    for (int i = 0; i < 3; ++i) {
      part.joint.name = joints_.take("", (own_name.empty() ? body : own_name) + " " + "xyz"[i]);
      part.joint.axis = Vec3::Unit(i);
      parts.push_back(part);
    }
  }

  [[nodiscard]] Inertial inertial_of(const Styled& written, const Pose& T_link_frame) const {
    const Vec3 diagonal = written.vec3("diaginertia");
    const std::vector<double> I = written.numbers("fullinertia", {diagonal[0], diagonal[1], diagonal[2], 0, 0, 0});
    return {Origin::of(T_link_frame * model_.pose_of(written)), written.number("mass", 0),
            (Vec6() << I[0], I[3], I[4], I[1], I[5], I[2]).finished()};
  }

  void add_site(const Styled& site, const Place& place) {
    const std::string name = attribute_or(site.element(), "name");
    const Pose pose = place.T_link_frame * model_.pose_of(site);
    const bool is_its_body = pose == Pose() && read_.robot.links[place.link].name == name;
    bodies_.sites[name] =
        is_its_body
            ? place.link
            : bodies_.attach(place.link, {.name = joints_.take("", name + " mount"), .origin = Origin::of(pose)},
                             links_.take(name, "site"), site.element());
  }

  const Model& model_;
  Geoms geoms_;
  Bodies bodies_;
  RobotFile& read_;
  Names links_, joints_;
  std::vector<std::pair<Styled, Place>> sites_;
  std::vector<std::string> scenery_;
};

}  // namespace

int Bodies::attach(int parent, const Joint& joint, const std::string& name, const XmlElement& source,
                   double reference) {
  if (count(read.robot.links) == kMaxLinks) fail_at(source, fmt::format("a robot may have {} links", kMaxLinks));
  read.link_sources.push_back(source_of(source));
  read.joint_sources.push_back(source_of(source));
  references.push_back(reference);
  return read.robot.attach(parent, joint, name);
}

Bodies read_bodies(const Model& model) { return BodyReader(model).read(); }

}  // namespace iklab::mjcf

namespace iklab {

Result<Opened> open_mjcf(std::string_view text, const std::string& file, const OpenOptions& options) {
  try {
    const mjcf::Model model(text, file);
    mjcf::Bodies bodies = mjcf::read_bodies(model);
    std::optional<Opened> closed_chain = mjcf::apply_equalities(model, bodies);
    if (closed_chain && options.base.empty() && options.tip.empty()) return std::move(*closed_chain);
    if (const auto flaw = tree_flaw(bodies.read.robot)) return bodies.read.error_for(*flaw);
    return open_tree(std::move(bodies.read), options);
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace iklab
