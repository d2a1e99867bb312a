#include "core/io/archive/file_tree.h"
#include "core/io/archive/zip_file.h"
#include "core/io/open.h"
#include "core/meshes/gltf_mesh.h"
#include "core/meshes/mesh_paths.h"
#include "tests/support/folder.h"
#include "tests/support/fuzz.h"

namespace iklab {
namespace {

using Zips = Folder;

std::vector<NamedFile> sample_packages() {
  const std::filesystem::path top = IKLAB_SAMPLES "/shipped";
  std::vector<NamedFile> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
    if (entry.is_regular_file() && entry.path().parent_path() != top)
      files.push_back({"main/" + entry.path().lexically_relative(top).generic_string(), read_bytes(entry.path())});
  }
  std::ranges::sort(files, {}, &NamedFile::name);
  return files;
}

TEST_F(Zips, TheOneRobotOpensInPlaceAndNothingIsUnpacked) {
  std::vector<NamedFile> files = sample_packages();
  for (const char* name : {"../outside.urdf", "/outside.urdf", "__MACOSX/main/._arm.urdf"})
    files.push_back({name, std::string("<robot/>")});
  const std::string zip = put("inner/arm.zip", *zip_bytes(files)).string();
  const Result<Opened> opened = open_robot(zip, {.arguments = {{"model", "short"}}});
  ASSERT_EQ(refusal(opened), "(it was accepted)");
  EXPECT_EQ(opened->scene.chain().dof(), 3);
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder), {}), 2);

  files.push_back({"main\\other.xml", read_bytes(IKLAB_SAMPLES "/shipped/palletiser.xml")});
  put("inner/arm.zip", *zip_bytes(files));
  EXPECT_THAT(refusal(open_robot(zip)), AllOf(HasSubstr("2 robots"), HasSubstr("other.xml")));
  EXPECT_EQ(open_robot(zip + "/main/other.xml")->scene.robot->name, "palletiser");
}

TEST_F(Zips, OneThatWouldUnpackBeyondTheLimitIsRefusedByItsTableOfContents) {
  std::string zip = *zip_bytes({{"a.urdf", std::string("<robot/>")}});
  zip.replace(zip.find("PK\x01\x02") + 24, 4, "\x01\x01\x01\x7f");
  EXPECT_THAT(refusal(open_robot(put("large.zip", zip).string())), HasSubstr("unpack to 500 MB"));
  EXPECT_THAT(refusal(open_robot(put("short.zip", zip.substr(0, 40)).string())), HasSubstr("cut short"));
}

TEST_F(Zips, ASceneTakesItsMeshesWithItAndNoOtherFile) {
  put("robot/meshes/a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  put("robot/meshes/a.mtl", "newmtl m\nmap_Kd ../pictures/a.png\n");
  put("robot/pictures/a.png", "picture");
  put("robot/private.txt", "secret");
  const auto mesh = [](const std::string& name) {
    return "<visual><geometry><mesh filename='" + name + "'/></geometry></visual>";
  };
  const std::string urdf =
      "<robot name='r'><link name='a'/><link name='b'>" + mesh("package://robot/meshes/a.obj") + mesh("private.txt") +
      "</link><joint name='j' type='continuous'><parent link='a'/><child link='b'/></joint></robot>";
  const Scene scene = open_robot(put("robot/r.urdf", urdf).string())->scene;
  const Result<Exported> bundle = export_format_named("bundle")->write(scene, {});
  EXPECT_THAT(bundle->warnings, testing::ElementsAre(HasSubstr("private.txt")));
  const std::filesystem::path zip = put("class/sent.zip", bundle->text);
  std::filesystem::remove_all(folder / "robot");

  EXPECT_EQ(list_zip(zip)->size(), 4);
  EXPECT_THAT(*read_file(zip / "scene.iklab"), Not(HasSubstr(folder.filename().string())));
  const Scene back = open_robot(zip.string())->scene;
  EXPECT_EQ(back.q, scene.q);
  const Result<std::vector<MeshSurface>> surfaces =
      read_mesh(find_mesh(back.robot->links[1].visuals[0].mesh, back.robot->mesh_folder).value(), 10);
  ASSERT_EQ(refusal(surfaces), "(it was accepted)");
  EXPECT_EQ(*read_file(surfaces->front().texture), "picture");
}

TEST_F(Zips, FuzzAZip) {
  const std::string good = *zip_bytes(sample_packages());
  Rng rng(1);
  int refused = 0;
  for (int round = 0; round < 100; ++round) {
    std::string bytes = good;
    for (int i = 0; i < 3; ++i) bytes[rng.below(count(bytes))] = static_cast<char>(rng.below(256));
    const std::filesystem::path zip = put(std::to_string(round) + ".zip", bytes);
    const Result<Opened> opened = open_robot(zip.string(), {.arguments = {{"model", "short"}}});
    refused += opened ? 0 : 1;
    // Each file has a checksum, so what opens is the robot that was packed.
    EXPECT_TRUE(opened ? tool_pose(opened->scene.chain(), Vec3::Zero()).p.isApprox(Vec3(0.55, 0, 0.1))
                       : refusal(opened).starts_with(zip.string()))
        << refusal(opened);
  }
  EXPECT_GT(refused, 0);
}

/// One triangle, with corners at the origin, at x = 1 and at y = 2, in a node that is moved by z = 3.
std::string gltf_triangle(const std::string& buffer) {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "translation": [0, 0, 3]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}], "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3}, {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3}],
"bufferViews": [{"buffer": 0, "byteLength": 39}], "buffers": [{)" +
         buffer + "}]}";
}
const std::string kTriangleUri =
    R"("uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAAAAEC")";

TEST_F(Zips, AGltfMeshIsTurnedToHaveZUpWhereverItsDataAre) {
  const std::array<float, 9> corners = {0, 0, 0, 1, 0, 0, 0, 2, 0};
  const std::string data =
      std::string(reinterpret_cast<const char*>(corners.data()), sizeof corners) + std::string("\0\1\2", 3);
  const auto chunk = [](const std::string& kind, const std::string& bytes) {
    return std::string{static_cast<char>(bytes.size() & 255), static_cast<char>(bytes.size() >> 8), 0, 0} + kind +
           bytes;
  };
  put("my data.bin", data);
  for (const std::filesystem::path& file :
       {put("a.gltf", gltf_triangle(kTriangleUri)), put("b.gltf", gltf_triangle(R"("uri": "my%20data.bin")")),
        put("c.glb", "glTF" + std::string(8, '\0') + chunk("JSON", gltf_triangle("")) + chunk({"BIN\0", 4}, data))}) {
    const Result<std::vector<MeshSurface>> surfaces = read_mesh(file, 1);
    ASSERT_EQ(refusal(surfaces), "(it was accepted)");
    using Corner = Eigen::Vector3f;
    EXPECT_THAT(surfaces->front().corners, testing::ElementsAre(Corner(0, -3, 0), Corner(1, -3, 0), Corner(0, -3, 2)));
    EXPECT_EQ(surfaces->front().colour, Corner(1, 0, 0));
    EXPECT_THAT(refusal(read_mesh(file, 0)), HasSubstr("triangles in all"));
  }
}

TEST(Fuzz, GltfMeshes) {
  fuzz(gltf_triangle(kTriangleUri), [](const std::string& text, Rng&) {
    const Result<std::vector<MeshSurface>> surfaces = read_gltf_mesh(text, "file", 100, nullptr);
    return surfaces ? "" : surfaces.error().message;
  });
}

}  // namespace
}  // namespace iklab
