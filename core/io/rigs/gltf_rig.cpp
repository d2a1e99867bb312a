#include <fmt/format.h>

#include <set>

#include "core/io/gltf/gltf_file.h"
#include "core/io/rigs/skeleton.h"
#include "core/io/text/base64.h"
#include "core/io/text/json_writer.h"

namespace iklab {
namespace {

/// A node's scale, such as the hundredth by which an armature in centimetres is fitted, goes into the bones' lengths.
Pose rigid_pose_of(const GltfNode& node) {
  const Mat3 linear = node.T_scene_node.linear();
  const Mat3 R = linear / std::cbrt(linear.determinant());
  if (!((R.transpose() * R - Mat3::Identity()).norm() < 0.01) || !(linear.determinant() > 0))
    node.json.fail(
        fmt::format("bone \"{}\" is mirrored, or scaled unevenly, so it would change shape as it turns. Apply the "
                    "scale before exporting",
                    node.json.text("name")));
  return {from_quaternion(to_quaternion(R)), node.T_scene_node.translation()};
}

Bones gltf_bones(const JsonNode& root) {
  const int nodes = count(root.items("nodes"));
  std::set<int> joints;
  for (const JsonNode& skin : root.items("skins")) {
    for (const JsonNode& joint : skin.items("joints")) joints.insert(joint.index(nodes - 1));
  }
  Bones bones;
  std::vector<Pose> poses;
  std::vector<int> carriers(nodes, -1);  // for each node, the nearest bone at or above it
  for (const GltfNode& node : gltf_nodes(root)) {
    const int parent = node.parent >= 0 ? carriers[node.parent] : -1;
    carriers[node.index] = joints.contains(node.index) ? count(bones) : parent;
    if (!joints.contains(node.index)) continue;
    if (count(bones) == kMostBones) node.json.fail(fmt::format("a skeleton may have {} bones", kMostBones));
    poses.push_back(rigid_pose_of(node));
    bones.push_back(
        {node.json.text("name"), parent, parent >= 0 ? poses[parent].inverse() * poses.back() : poses.back()});
    // Between two bones at one point, the change of frames leaves only rounding.
    if (Vec3& offset = bones.back().T_parent_bone.p; offset.norm() < 1e-9) offset.setZero();
  }
  if (bones.empty())
    root.fail("this glTF has no skeleton. If it is a robot's mesh, open the URDF, xacro or MJCF file that names it");
  return bones;
}

/// The one buffer of a glTF that is being written, with a view and an accessor for each array in it.
class GltfArrays {
 public:
  /// Returns its accessor. `type` is glTF's, such as VEC3 for three `columns`.
  int add(const std::vector<float>& values, std::string_view type, int columns) {
    const Eigen::Map<const Eigen::MatrixXf> rows(values.data(), columns, count(values) / columns);
    const Eigen::VectorXf least = rows.rowwise().minCoeff(), most = rows.rowwise().maxCoeff();
    accessors_.push_back({{"bufferView", views_.size()},
                          {"componentType", 5126},
                          {"count", rows.cols()},
                          {"type", type},
                          {"min", std::vector<float>(least.begin(), least.end())},
                          {"max", std::vector<float>(most.begin(), most.end())}});
    views_.push_back({{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", values.size() * sizeof(float)}});
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
    return count(accessors_) - 1;
  }

  void finish(Json& root) const {
    root["accessors"] = accessors_;
    root["bufferViews"] = views_;
    const std::string uri = "data:application/octet-stream;base64," + to_base64(bytes_, kBase64Digits) +
                            std::string((3 - bytes_.size() % 3) % 3, '=');
    root["buffers"] = Json::array({{{"byteLength", bytes_.size()}, {"uri", uri}}});
  }

 private:
  Json accessors_ = Json::array(), views_ = Json::array();
  std::string bytes_;
};

Eigen::Vector4d gltf_rotation(const Mat3& R) {
  const Eigen::Vector4d q = to_quaternion(R).cwiseMin(1).cwiseMax(-1);  // glTF allows no rounding beyond those
  return {q[1], q[2], q[3], q[0]};
}

Json gltf_numbers(const Eigen::VectorXd& v) { return std::vector<double>(v.begin(), v.end()); }

/// The usual picture of a bone, one unit long on z: two pyramids on one square.
std::vector<float> bone_triangles() {
  const std::array<Eigen::Vector3f, 4> square = {
      {{0.1F, 0, 0.15F}, {0, 0.1F, 0.15F}, {-0.1F, 0, 0.15F}, {0, -0.1F, 0.15F}}};
  const Eigen::Vector3f start(0, 0, 0), end(0, 0, 1);
  std::vector<float> values;
  for (size_t i = 0; i < 4; ++i) {
    for (const Eigen::Vector3f& corner : {square[i], square[(i + 1) % 4], end, square[(i + 1) % 4], square[i], start})
      values.insert(values.end(), corner.begin(), corner.end());
  }
  return values;
}

Json gltf_animation(const Animation& animation, GltfArrays& arrays) {
  std::vector<float> times(animation.frames.size());
  for (size_t i = 0; i < times.size(); ++i) times[i] = static_cast<float>(static_cast<double>(i) * Animation::kFrame);
  const int input = arrays.add(times, "SCALAR", 1);
  Json made = {{"name", "motion"}, {"samplers", Json::array()}, {"channels", Json::array()}};
  const auto add_channel = [&](int bone, const char* path, int output) {
    made["channels"].push_back({{"sampler", made["samplers"].size()}, {"target", {{"node", bone}, {"path", path}}}});
    made["samplers"].push_back({{"input", input}, {"output", output}});
  };
  for (int bone = 0; bone < count(animation.bones); ++bone) {
    const Pose& first = animation.bones[bone].T_parent_bone;
    std::vector<float> turns, shifts;
    bool has_turned = false, has_shifted = bone == 0;
    Eigen::Vector4d last = gltf_rotation(first.R);
    for (const std::vector<Pose>& frame : animation.frames) {
      const Eigen::Vector4d next = gltf_rotation(frame[bone].R);
      last = next.dot(last) < 0 ? Eigen::Vector4d(-next) : next;  // the short way round
      for (const double value : last) turns.push_back(static_cast<float>(value));
      for (const double value : frame[bone].p) shifts.push_back(static_cast<float>(value));
      has_turned = has_turned || (frame[bone].R - first.R).norm() > 1e-9;
      has_shifted = has_shifted || (frame[bone].p - first.p).norm() > 1e-9;
    }
    if (has_turned) add_channel(bone, "rotation", arrays.add(turns, "VEC4", 4));
    if (has_shifted) add_channel(bone, "translation", arrays.add(shifts, "VEC3", 3));
  }
  return made;
}

}  // namespace

Result<Opened> open_gltf_rig(std::string_view bytes, const std::string& file, const OpenOptions& /*options*/) {
  Bones bones;
  const Result<> read =
      read_gltf(bytes, file, [&](const JsonNode& root, std::string_view) { bones = gltf_bones(root); });
  return read ? open_skeleton(bones, file) : read.error();
}

std::string gltf_text(const Animation& animation, const std::string& name) {
  const Bones& bones = animation.bones;
  Json nodes = Json::array(), joints = Json::array();
  for (int i = 0; i < count(bones); ++i) {
    const Pose& pose = bones[i].T_parent_bone;
    nodes.push_back({{"name", bones[i].name},
                     {"translation", gltf_numbers(pose.p)},
                     {"rotation", gltf_numbers(gltf_rotation(pose.R))}});
    joints.push_back(i);
    if (bones[i].parent >= 0) nodes[bones[i].parent]["children"].push_back(i);
  }
  // A viewer shows nothing of a bare skeleton, so each bone carries a shape that reaches to the next.
  for (const Bone& bone : bones) {
    const Vec3& offset = bone.T_parent_bone.p;
    if (bone.parent < 0 || offset.norm() < 1e-6) continue;
    nodes[bone.parent]["children"].push_back(nodes.size());
    nodes.push_back({{"name", "to " + bone.name},
                     {"mesh", 0},
                     {"rotation", gltf_numbers(gltf_rotation(frame_with_z(offset.normalized())))},
                     {"scale", gltf_numbers(Vec3::Constant(offset.norm()))}});
  }
  GltfArrays arrays;
  const Json primitive = {{"attributes", {{"POSITION", arrays.add(bone_triangles(), "VEC3", 3)}}}};
  Json root = {{"asset", {{"version", "2.0"}, {"generator", "iklab"}}},
               {"scene", 0},
               {"scenes", Json::array({{{"name", name}, {"nodes", {0}}}})},
               {"nodes", nodes},
               {"skins", Json::array({{{"name", name}, {"joints", joints}}})},
               {"meshes", Json::array({{{"name", "bone"}, {"primitives", Json::array({primitive})}}})}};
  if (animation.frames.size() > 1) root["animations"] = Json::array({gltf_animation(animation, arrays)});
  arrays.finish(root);
  return json_document(root);
}

}  // namespace iklab
