#include "core/io/gltf/gltf_file.h"

#include <cstring>

#include "core/io/text/text_file.h"
#include "core/math/pose.h"

namespace iklab {
namespace {

/// Takes the next chunk of a .glb: its length in four bytes, its kind in four more, and then itself.
std::optional<std::string_view> take_chunk(std::string_view& rest, std::string_view kind) {
  if (rest.size() < 8 || rest.substr(4, 4) != kind) return std::nullopt;
  std::uint32_t length = 0;
  std::memcpy(&length, rest.data(), sizeof length);
  if (length > rest.size() - 8) return std::nullopt;
  const std::string_view chunk = rest.substr(8, length);
  rest.remove_prefix(8 + chunk.size());
  return chunk;
}

Eigen::Affine3d node_transform(const JsonNode& node) {
  if (node.has("matrix")) return Eigen::Affine3d(Eigen::Matrix4d(node["matrix"].numbers(16).data()));
  const std::vector<double> xyzw = node.has("rotation") ? node["rotation"].numbers(4) : std::vector<double>{0, 0, 0, 1};
  const Eigen::Vector4d wxyz(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
  if (wxyz.norm() < 1e-9) node["rotation"].fail("the quaternion has zero length");
  Eigen::Affine3d transform = Eigen::Affine3d::Identity();
  transform.linear() = from_quaternion(wxyz) * node.vec3("scale", Vec3::Ones()).asDiagonal();
  transform.translation() = node.vec3("translation", Vec3::Zero());
  return transform;
}

}  // namespace

Result<> read_gltf(std::string_view bytes, const std::string& file,
                   const std::function<void(const JsonNode&, std::string_view)>& read) {
  std::string_view chunk;
  if (bytes.starts_with("glTF")) {
    std::string_view rest = bytes.substr(std::min<size_t>(12, bytes.size()));
    const std::optional<std::string_view> json = take_chunk(rest, "JSON");
    if (!json) return error_at(file, 0, "this is no GLB of version 2, or it has been cut short");
    bytes = *json;
    chunk = take_chunk(rest, {"BIN\0", 4}).value_or("");
  }
  const Result<std::string> text = to_utf8(std::string(bytes));
  if (!text) return error_at(file, 0, text.error().message);
  return read_json(*text, file, [&](const JsonNode& root) {
    const JsonNode version = root["asset"]["version"];
    if (!version.text().starts_with("2.")) version.fail("iklab reads version 2 of glTF");
    read(root, chunk);
  });
}

const JsonNode& gltf_item(const std::vector<JsonNode>& list, const JsonNode& index) {
  if (list.empty()) index.fail("this names something that the file has none of");
  return list[index.index(count(list) - 1)];
}

std::vector<GltfNode> gltf_nodes(const JsonNode& root) {
  const std::vector<JsonNode> all = root.items("nodes"), scenes = root.items("scenes");
  std::vector<GltfNode> nodes;
  std::vector<bool> is_placed(all.size());
  const auto place = [&](const JsonNode& number, int parent, const Eigen::Affine3d& T_scene_parent) {
    const JsonNode& node = gltf_item(all, number);
    const int index = number.index(count(all));
    if (is_placed[index]) number.fail("this node has two parents, or lies in a loop; the nodes must be a tree");
    is_placed[index] = true;
    nodes.push_back({node, index, parent, T_scene_parent * node_transform(node)});
  };
  if (scenes.empty()) root.fail("it has no scene");
  for (const JsonNode& top : (root.has("scene") ? gltf_item(scenes, root["scene"]) : scenes[0]).items("nodes"))
    place(top, -1, Eigen::Affine3d::Identity());
  for (size_t i = 0; i < nodes.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    const GltfNode parent = nodes[i];
    for (const JsonNode& child : parent.json.items("children")) place(child, parent.index, parent.T_scene_node);
  }
  return nodes;
}

}  // namespace iklab
