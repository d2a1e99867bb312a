#include "app/draw/meshes.h"
#include "app/shell/work/autosave.h"
#include "core/io/open.h"
#include "core/io/text/text_file.h"
#include "core/meshes/mesh_paths.h"
#include "tests/app/bench.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"

namespace iklab {
namespace {

const char* const kStl =
    "solid s\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid "
    "s\n";

TEST_F(Folder, MeshesOfEachKindLoadInMetresWithZUp) {
  const std::string dae =
      R"(<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
    <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 200 0 0 0 300 0</float_array><technique_common>
    <accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
    <vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
    <library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
  for (const auto& path :
       {put("a.STL", kStl), put("a.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"), put("a.dae", dae)}) {
    const Result<Mesh> mesh = load_mesh(path, 10);
    ASSERT_TRUE(mesh) << mesh.error().message;
    EXPECT_LT((mesh->bounds.max() - Vec3(2, 3, 0)).norm(), 1e-6) << path;
    EXPECT_EQ(mesh->parts[0].fine[0].normal.z, 1);
    EXPECT_THAT(refusal(load_mesh(path, 0)), HasSubstr("triangles"));
  }
}

TEST_F(Folder, APackageIsFoundUnderItsOwnNameOrAnother) {
  const std::filesystem::path mesh = put("arm-main/meshes/a.stl", kStl), beside = put("hand/b.stl", kStl),
                              urdf = folder / "arm-main/urdf";
  EXPECT_EQ(find_mesh("package://arm/meshes/a.stl", urdf), mesh);
  EXPECT_EQ(find_mesh("package://hand/b.stl", urdf), beside);
  EXPECT_EQ(find_mesh("file://" + mesh.string(), urdf), mesh);
  EXPECT_EQ(find_mesh("package://arm/meshes/none.stl", urdf), std::nullopt);
}

TEST_F(Folder, AMissingOrBrokenMeshDoesNotStopTheRest) {
  put("good.stl", kStl);
  put("broken.stl", "not a mesh");
  std::string visuals;
  for (const char* name : {"good", "broken", "missing"})
    visuals += std::string("<visual><geometry><mesh filename='") + name + ".stl'/></geometry></visual>";
  const auto urdf =
      put("r.urdf", "<robot name='r'><link name='a'/><link name='b'>" + visuals +
                        "</link><joint name='j' type='continuous'><parent link='a'/><child link='b'/></joint></robot>");
  MeshLoader loader(test_jobs());
  loader.load(open_robot(urdf.string())->scene.robot);
  loader.wait();
  EXPECT_EQ(loader.progress().meshes.size(), 1);
  EXPECT_THAT(loader.progress().failures,
              testing::ElementsAre(HasSubstr("broken.stl"), HasSubstr("missing.stl: not found")));
}

TEST_F(Folder, ACopyIsOfferedOnlyOnceItsRunHasEnded) {
  const std::unique_ptr<FileStore> files = system_files(folder);
  const Autosave next(*files);
  {
    Autosave crashing(*files);
    for (const char* kind : {".iklab", ".ikslides", ".ikmodel"}) ASSERT_TRUE(crashing.keep_copy(kind, kind));
    crashing.drop_copy(".ikmodel");
    EXPECT_THAT(next.abandoned_copies(), testing::IsEmpty());
  }
  ASSERT_EQ(next.abandoned_copies().size(), 2);
  for (const std::filesystem::path& copy : next.abandoned_copies()) {
    EXPECT_EQ(*read_text(copy), copy.extension());
    Autosave::discard(copy);
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder));
}

TEST_F(Folder, TwoWindowsKeepTheirOwnSlidesAndThoseOfTheFirstReleaseAreOffered) {
  const std::filesystem::path released = put("unsaved.ikslides", "old");
  const std::unique_ptr<FileStore> files = system_files(folder);
  std::optional<Autosave> one(*files), two(*files);
  ASSERT_TRUE(one->keep_copy(".ikslides", "one") && two->keep_copy(".ikslides", "two"));
  EXPECT_THAT(two->abandoned_copies(), testing::ElementsAre(released));
  Autosave::discard(released);
  one.reset();
  EXPECT_EQ(*read_text(two->abandoned_copies().at(0)), "one");
}

TEST_F(Folder, ACopyThatCannotBeKeptSaysWhy) {
  EXPECT_THAT(refusal(Autosave(*system_files(put("file", "") / "state")).keep_copy(".iklab", "")),
              HasSubstr("file/state: cannot make"));
}

TEST_F(Folder, RecentFilesComeNewestFirstAndOnce) {
  const std::unique_ptr<FileStore> files = system_files(folder / "state");
  const Autosave autosave(*files);
  for (const char* name : {"a.urdf", "b.urdf", "a.urdf"}) autosave.remember(put(name, ""));
  EXPECT_THAT(autosave.recent_files(), testing::ElementsAre(testing::EndsWith("a.urdf"), testing::EndsWith("b.urdf")));
}

}  // namespace
}  // namespace iklab
