#pragma once

#include "core/meshes/mesh_file.h"

namespace iklab {

/// The triangles of a glTF's scene. glTF has y up, and they are turned to have z up, as RViz and Drake do.
[[nodiscard]] Result<std::vector<MeshSurface>> read_gltf_mesh(std::string_view bytes, const std::filesystem::path& path,
                                                              size_t max_triangles, FileSet* read);

}  // namespace iklab
