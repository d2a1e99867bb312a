// What a glTF's meshes and its skeleton have in common: the container, and the tree of nodes.
#pragma once

#include <functional>

#include "core/io/text/json_reader.h"

namespace iklab {

/// Hands `read` the JSON of a .gltf or a .glb, and the latter's binary chunk.
[[nodiscard]] Result<> read_gltf(std::string_view bytes, const std::string& file,
                                 const std::function<void(const JsonNode& root, std::string_view chunk)>& read);

struct GltfNode {
  JsonNode json;
  int index = 0, parent = -1;  ///< as the file numbers them
  Eigen::Affine3d T_scene_node;
};

/// The nodes of the file's scene, each after its parent.
[[nodiscard]] std::vector<GltfNode> gltf_nodes(const JsonNode& root);

/// The item of `list` that `index` names.
[[nodiscard]] const JsonNode& gltf_item(const std::vector<JsonNode>& list, const JsonNode& index);

}  // namespace iklab
