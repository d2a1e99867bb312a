"""A robot with a mesh of each kind, since the packages compile their own readers."""
import struct

OBJ = b"v 0 0 0\nv 0.2 0 0\nv 0 0.1 0\nf 1 2 3\n"
BINARY_STL = bytes(80) + struct.pack("<I12fH", 1, 0, 0, 1, 0, 0, 0, .2, 0, 0, 0, .1, 0, 0)
TEXT_STL = b"solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex .2 0 0\nvertex 0 .1 0\nendloop\nendfacet\nendsolid t\n"
DAE = b"""<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="9">0 0 0 .2 0 0 0 .1 0</float_array><technique_common><accessor source="#a" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1">
<input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>"""
MESHES = {"a.obj": OBJ, "b.stl": BINARY_STL, "c.STL": TEXT_STL, "d.dae": DAE}


def write_meshed_robot(folder):
    """It is saved in Windows-1252, for the sake of the packages' own ICU."""
    text = '<robot name="Gelenkarm für Übungen"><link name="0"/>'
    for number, (name, mesh) in enumerate(MESHES.items(), 1):
        (folder / name).write_bytes(mesh)
        text += (f'<link name="{number}"><visual><geometry><mesh filename="{name}"/></geometry></visual></link>'
                 f'<joint name="j{number}" type="continuous"><parent link="{number - 1}"/><child link="{number}"/>'
                 f'<origin xyz="0.2 0 0"/><axis xyz="0 {int(number > 1)} {int(number == 1)}"/></joint>')
    (folder / "arm.urdf").write_text(text + "</robot>", encoding="cp1252")
