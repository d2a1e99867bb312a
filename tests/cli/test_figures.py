"""Pictures for papers and slides, as other programs read them: librsvg, Poppler and Pillow."""
import os
import statistics
import subprocess
import unittest

from PIL import Image, ImageChops, ImageFilter
from test_commands import CommandTest

SIZE = (900, 600)
VIEWS = (("planar-2r",), ("puma560",), ("puma560", "--gallery"), ("stanford",), ("delta",), ("humanoid",), ("five-bar", "--gallery"))


def share_that_differs(one, other):
    """Renderers smooth edges and shade curves differently, so both pictures are blurred a little."""
    blurred = [picture.convert("RGB").filter(ImageFilter.GaussianBlur(2)) for picture in (one, other)]
    return sum(ImageChops.difference(*blurred).convert("L").histogram()[40:]) / (one.width * one.height)


class Figures(CommandTest):
    def render(self, name, *words):
        self.iklab("render", *words, "--size", "{}x{}".format(*SIZE), "-o", name)
        return self.folder / name

    def seen(self, name, *words):
        path, png = self.render(name, *words), self.folder / "seen.png"
        if path.suffix == ".svg":
            subprocess.run(["rsvg-convert", "-o", png, path], check=True)
        elif path.suffix == ".pdf":
            done = subprocess.run(["pdftoppm", "-png", "-singlefile", "-scale-to", str(SIZE[0]), path, png.with_suffix("")], capture_output=True)
            self.assertEqual((done.returncode, done.stderr), (0, b""))
        with Image.open(path if path.suffix == ".png" else png) as picture:
            return picture.convert("RGBA")

    def test_svg_and_pdf_show_what_the_png_does(self):
        for view in VIEWS:
            png = self.seen("a.png", *view)
            for name in ("a.svg", "a.pdf"):
                self.assertLess(share_that_differs(png, self.seen(name, *view)), 0.002, (view, name))
        self.assertGreater(share_that_differs(self.seen("a.png", "puma560"), self.seen("a.png", "ur5")), 0.02)

    def test_the_background_is_white_or_clear(self):
        for name in ("a.png", "a.svg"):
            self.assertEqual(self.seen(name, "puma560", "--dark", "--background", "white").getpixel((1, 1)), (255, 255, 255, 255))
            clear = self.seen(name, "puma560", "--background", "clear")
            self.assertEqual(clear.getpixel((1, 1))[3], 0)
            self.assertGreater(clear.getchannel("A").histogram()[255], 0.02 * SIZE[0] * SIZE[1])
        self.assertIn("--background", self.iklab("render", "puma560", "--background", "pink", "-o", "a.png", status=2).stderr)

    def test_a_pdf_has_its_words_as_text_and_does_not_say_drag_me(self):
        words = subprocess.run(["pdftotext", self.render("a.pdf", "puma560", "--gallery"), "-"], capture_output=True, text=True, check=True).stdout
        self.assertEqual((words.count("wrist-flipped"), words.count("wrist-unflipped")), (4, 4))
        self.assertNotIn("Drag", self.render("a.svg", "planar-2r").read_text())

    def test_labels_take_the_size_that_is_asked_for(self):
        def width_of_name(size):
            path = self.render("a.pdf", "planar-2r", "--label-size", size)
            boxes = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, text=True, check=True).stdout
            fields = next(line for line in boxes.splitlines() if ">elbow-up<" in line).split('"')
            return float(fields[5]) - float(fields[1])
        self.assertAlmostEqual(width_of_name(2) / width_of_name(1), 2, delta=0.15)

    @unittest.skipIf("CONDA_PREFIX" in os.environ, "conda-forge has no stb_image")
    def test_a_mesh_keeps_its_texture_the_right_way_up_and_does_without_a_broken_one(self):
        texture = Image.new("RGB", (64, 64), "red")
        texture.paste("blue", (0, 32, 64, 64))
        texture.save(self.folder / "flag.png")
        (self.folder / "flag.mtl").write_text("newmtl flag\nmap_Kd flag.png\n")
        (self.folder / "flag.obj").write_text("mtllib flag.mtl\nusemtl flag\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n"
                                              "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n")
        (self.folder / "flag.urdf").write_text(
            "<robot name='flag'><link name='a'><visual><geometry><mesh filename='flag.obj'/></geometry></visual></link><link name='b'/><link name='c'/>"
            "<joint name='j' type='continuous'><parent link='a'/><child link='b'/><axis xyz='0 0 1'/></joint>"
            "<joint name='k' type='continuous'><parent link='b'/><child link='c'/><origin xyz='1 0 1'/></joint></robot>")

        def rows_of(channel, name="a.png"):
            pixels = self.seen(name, "flag.urdf", "--tip", "c").getdata()
            return [i // SIZE[0] for i, pixel in enumerate(pixels) if pixel[channel] > 120 and sum(pixel[:3]) - pixel[channel] < 50]
        for name in ("a.png", "a.svg", "a.pdf"):
            red, blue = rows_of(0, name), rows_of(2, name)
            self.assertGreater(min(len(red), len(blue)), 5000, name)
            self.assertLess(statistics.mean(red) + 50, statistics.mean(blue), name)
        (self.folder / "flag.png").write_bytes((self.folder / "flag.png").read_bytes()[:60])
        self.assertEqual(rows_of(2), [])


if __name__ == "__main__":
    unittest.main()
