// assimp has a reader of glTF too, which would not fit into the web page.

#include "core/meshes/gltf_mesh.h"

#include <charconv>
#include <cstring>
#include <map>

#include "core/io/archive/file_tree.h"
#include "core/io/gltf/gltf_file.h"
#include "core/io/text/base64.h"

namespace iklab {
namespace {

constexpr int kLargestGltfNumber = 1 << 30;

size_t gltf_size(const JsonNode& node, const std::string& key) {
  return node.has(key) ? node[key].index(kLargestGltfNumber) : 0;
}

/// A file's name from a URI, in which a space is %20.
std::string name_in_uri(std::string_view uri) {
  std::string name;
  for (size_t i = 0; i < uri.size(); ++i) {
    unsigned char letter = uri[i];
    if (letter == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 2] + 1, letter, 16).ec == std::errc())
      i += 2;
    name += static_cast<char>(letter);
  }
  return local_path(name);
}

/// Rows of numbers in a buffer.
struct GltfAccessor {
  std::string_view bytes;
  size_t rows = 0, stride = 0;
  int kind = 0;  ///< as OpenGL numbers its types
  bool is_normalised = false;

  template <class T>
  [[nodiscard]] double read(size_t row, size_t column) const {
    T value{};
    std::memcpy(&value, &bytes[row * stride + column * sizeof(T)], sizeof(T));
    return is_normalised ? static_cast<double>(value) / std::numeric_limits<T>::max() : value;
  }
  [[nodiscard]] double at(size_t row, size_t column) const {
    switch (kind) {
      case 5120: return read<std::int8_t>(row, column);
      case 5121: return read<std::uint8_t>(row, column);
      case 5122: return read<std::int16_t>(row, column);
      case 5123: return read<std::uint16_t>(row, column);
      case 5125: return read<std::uint32_t>(row, column);
      default: return read<float>(row, column);
    }
  }
  [[nodiscard]] Vec3 vector(size_t row) const { return {at(row, 0), at(row, 1), at(row, 2)}; }
};

class GltfMeshReader {
 public:
  GltfMeshReader(const JsonNode& root, std::string_view chunk, const std::filesystem::path& path, size_t max_triangles,
                 FileSet& read)
      : root_(root), chunk_(chunk), path_(path), room_(max_triangles), read_(read) {}

  /// Nothing if it has too many triangles.
  std::optional<std::vector<MeshSurface>> surfaces() {
    constexpr size_t kLeastCost = 50;  // of an empty part, in triangles, so that their number is limited too
    for (const JsonNode& needed : root_.items("extensionsRequired")) {
      if (needed.text().ends_with("_compression"))
        needed.fail("it is packed with " + needed.text() + ". Export it without compression");
    }
    Eigen::Affine3d T_link_scene = Eigen::Affine3d::Identity();
    T_link_scene.linear() << 1, 0, 0, 0, 0, -1, 0, 1, 0;
    std::vector<MeshSurface> found;
    size_t parts = 0;
    for (const GltfNode& node : gltf_nodes(root_)) {
      if (!node.json.has("mesh")) continue;
      for (const JsonNode& primitive : item("meshes", node.json["mesh"]).items("primitives")) {
        // A skinned mesh is placed by its bones, which at rest leave it as it is, and not by its node.
        std::optional<MeshSurface> made =
            surface(primitive, node.json.has("skin") ? T_link_scene : T_link_scene * node.T_scene_node);
        if (!made || ++parts * kLeastCost > kMaxTriangles) return std::nullopt;
        if (!made->corners.empty()) found.push_back(std::move(*made));
      }
    }
    return found;
  }

 private:
  const JsonNode& item(const std::string& list, const JsonNode& index) {
    if (!lists_.contains(list)) lists_[list] = root_.items(list);
    return gltf_item(lists_[list], index);
  }

  /// What a URI holds, or the file that it names.
  std::string content(const JsonNode& uri) {
    const std::string text = uri.text();
    if (text.starts_with("data:")) {
      const size_t start = text.find(',') + 1;
      std::optional<std::string> bytes =
          from_base64(std::string_view(text).substr(start, text.find('=', start) - start), kBase64Digits);
      if (!bytes) uri.fail("these data are damaged");
      return std::move(*bytes);
    }
    const std::filesystem::path file = path_.parent_path() / name_in_uri(text);
    if (extension_of(file) != ".bin" || !is_file(file)) uri.fail("its data are not in a .bin file beside it");
    Result<std::string> bytes = read_file(file, bytes_left_);
    if (!bytes) uri.fail(bytes.error().message);
    bytes_left_ -= bytes->size();
    read_.insert(file);
    return std::move(*bytes);
  }

  std::string_view bytes_of(const JsonNode& view) {
    const JsonNode& buffer = item("buffers", view["buffer"]);
    if (buffer.has("uri") && !buffers_.contains(&buffer)) buffers_[&buffer] = content(buffer["uri"]);
    const std::string_view all = buffer.has("uri") ? buffers_[&buffer] : chunk_;
    const size_t start = gltf_size(view, "byteOffset"), length = gltf_size(view, "byteLength");
    if (start + length > all.size()) view.fail("this reaches beyond its data, which may have been cut short");
    return all.substr(start, length);
  }

  GltfAccessor accessor(const JsonNode& index, size_t columns) {
    static const std::map<int, size_t> kSizes = {{5120, 1}, {5121, 1}, {5122, 2}, {5123, 2}, {5125, 4}, {5126, 4}};
    const JsonNode& json = item("accessors", index);
    if (json.has("sparse")) json["sparse"].fail("iklab does not read sparse accessors");
    const int kind = json["componentType"].index(kLargestGltfNumber);
    if (!kSizes.contains(kind)) json["componentType"].fail("glTF has no such type");
    const JsonNode& view = item("bufferViews", json["bufferView"]);
    const std::string_view bytes = bytes_of(view);
    const size_t start = gltf_size(json, "byteOffset"), rows = gltf_size(json, "count"),
                 width = columns * kSizes.at(kind);
    const size_t stride = std::max(gltf_size(view, "byteStride"), width);
    if (rows == 0 || start + std::uint64_t{rows - 1} * stride + width > bytes.size())
      json.fail("this reaches beyond its data");
    return {bytes.substr(start), rows, stride, kind, json.flag("normalized", false)};
  }

  /// Gives the surface its colour and its picture. Returns the attribute that places the picture, if it has one.
  std::string paint(const JsonNode& material, MeshSurface& surface) {
    if (!material.has("pbrMetallicRoughness")) return "";
    const JsonNode look = material["pbrMetallicRoughness"];
    // glTF's colours are linear, and the other formats' are as the screen shows them.
    if (look.has("baseColorFactor"))
      surface.colour =
          Vec3(look["baseColorFactor"].numbers(4).data()).cwiseMax(0).cwiseMin(1).array().pow(1 / 2.2).cast<float>();
    if (!look.has("baseColorTexture")) return "";
    const JsonNode& texture = item("textures", look["baseColorTexture"]["index"]);
    if (!texture.has("source")) return "";
    const JsonNode& image = item("images", texture["source"]);
    if (!pictures_.contains(&image)) {
      auto& [name, bytes] = pictures_[&image];
      const bool is_within = !image.has("uri") || image["uri"].text().starts_with("data:");
      name =
          is_within ? path_ / std::to_string(pictures_.size()) : path_.parent_path() / name_in_uri(image["uri"].text());
      if (is_within) {
        const std::string picture =
            image.has("uri") ? content(image["uri"]) : std::string(bytes_of(item("bufferViews", image["bufferView"])));
        if (picture.size() > bytes_left_) image.fail("its pictures are too large");
        bytes_left_ -= picture.size();
        bytes = std::make_shared<const std::string>(picture);
      }
    }
    std::tie(surface.texture, surface.texture_bytes) = pictures_[&image];
    return "TEXCOORD_" + std::to_string(gltf_size(look["baseColorTexture"], "texCoord"));
  }

  std::optional<MeshSurface> surface(const JsonNode& primitive, const Eigen::Affine3d& T_link_mesh) {
    enum Drawn { Triangles = 4, Strip, Fan };
    const int mode = primitive.has("mode") ? primitive["mode"].index(Fan) : Triangles;
    const JsonNode attributes = primitive["attributes"];
    MeshSurface made;
    if (mode < Triangles || !attributes.has("POSITION")) return made;
    const auto optional = [&](const JsonNode& owner, const std::string& key, size_t columns) {
      return owner.has(key) ? std::optional(accessor(owner[key], columns)) : std::nullopt;
    };
    const GltfAccessor points = accessor(attributes["POSITION"], 3);
    const auto indices = optional(primitive, "indices", 1), normals = optional(attributes, "NORMAL", 3);
    const auto places =
        optional(attributes, primitive.has("material") ? paint(item("materials", primitive["material"]), made) : "", 2);
    if (!places) made.texture.clear();
    const size_t known =
        std::min({points.rows, normals ? normals->rows : points.rows, places ? places->rows : points.rows});
    const size_t listed = indices ? indices->rows : points.rows;
    const size_t triangles = mode == Triangles ? listed / 3 : std::max<size_t>(listed, 2) - 2;
    if (triangles > room_) return std::nullopt;
    room_ -= triangles;

    const bool is_mirrored = T_link_mesh.linear().determinant() < 0;
    const Mat3 turns_normals = T_link_mesh.linear().inverse().transpose();
    for (size_t t = 0; t < triangles; ++t) {
      std::array<size_t, 3> rows = {mode == Fan ? 0 : t, t + 1, t + 2};
      if (mode == Triangles) rows = {3 * t, 3 * t + 1, 3 * t + 2};
      if (is_mirrored != (mode == Strip && t % 2 == 1)) std::swap(rows[1], rows[2]);
      std::array<Eigen::Vector3f, 3> corners;
      for (size_t k = 0; k < 3; ++k) {
        const double row = indices ? indices->at(rows[k], 0) : static_cast<double>(rows[k]);
        if (!(row >= 0 && row < static_cast<double>(known)))
          primitive.fail("a triangle has a corner that is not there");
        rows[k] = static_cast<size_t>(row);
        corners[k] = (T_link_mesh * points.vector(rows[k])).cast<float>();
      }
      if (!has_area(corners[0], corners[1], corners[2])) continue;
      made.corners.insert(made.corners.end(), corners.begin(), corners.end());
      for (const size_t row : rows) {
        if (normals) made.normals.emplace_back((turns_normals * normals->vector(row)).normalized().cast<float>());
        if (places) made.texture_places.emplace_back(Vec2(places->at(row, 0), 1 - places->at(row, 1)).cast<float>());
      }
    }
    return made;
  }

  const JsonNode& root_;
  std::string_view chunk_;
  const std::filesystem::path& path_;
  size_t room_, bytes_left_ = kLargestMeshFile;
  FileSet& read_;
  std::map<std::string, std::vector<JsonNode>> lists_;
  std::map<const JsonNode*, std::string> buffers_;
  std::map<const JsonNode*, std::pair<std::filesystem::path, std::shared_ptr<const std::string>>> pictures_;
};

}  // namespace

Result<std::vector<MeshSurface>> read_gltf_mesh(std::string_view bytes, const std::filesystem::path& path,
                                                size_t max_triangles, FileSet* read) {
  FileSet files = {path};
  std::optional<std::vector<MeshSurface>> surfaces;
  const Result<> parsed = read_gltf(bytes, path.string(), [&](const JsonNode& root, std::string_view chunk) {
    surfaces = GltfMeshReader(root, chunk, path, max_triangles, files).surfaces();
  });
  if (!parsed) return parsed.error();
  if (!surfaces) return too_many_triangles(path);
  if (surfaces->empty()) return error_at(path.string(), 0, "it has no triangles");
  if (read != nullptr) read->merge(files);
  return std::move(*surfaces);
}

}  // namespace iklab
