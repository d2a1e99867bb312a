#include "tests/support/fuzz.h"

#include <sstream>

#include "core/io/exports/exports.h"
#include "core/io/network_file.h"
#include "core/io/open.h"
#include "core/io/scene/scene_file.h"
#include "core/io/tables/pose_files.h"
#include "core/io/text/text_file.h"
#include "core/io/urdf/urdf.h"
#include "core/kinematics/mobility.h"

namespace iklab {
namespace {

Scene sample_scene() { return open_robot(IKLAB_SAMPLES "/version-1.iklab")->scene; }

TEST(Fuzz, Scenes) {
  fuzz(scene_text(sample_scene()), [](const std::string& text, Rng& rng) {
    const Result<Scene> scene = parse_scene(text, "file");
    if (scene) use(*scene, rng);
    return scene ? "" : scene.error().message;
  });
}

TEST(Fuzz, Models) {
  const Chain chain = preset_scene("planar-2r").chain();
  fuzz(*read_text(IKLAB_SAMPLES "/version-1.ikmodel"), [&](const std::string& text, Rng&) {
    const Result<IkNetwork> model = parse_model(text, "file");
    if (model && fit_of(*model, chain) == Fit::Same) {
      EXPECT_EQ(propose(*model, {translation({1, 1, 0})}).size(), model->heads);
    }
    return model ? "" : model.error().message;
  });
}

TEST(Fuzz, Urdf) {
  fuzz(urdf_text(*sample_scene().robot), [](const std::string& text, Rng& rng) {
    const Result<RobotFile> read = parse_urdf(text, "file");
    if (!read) return read.error().message;
    const int root = Tree(read->robot).root, tip = likeliest_tip(read->robot, root);
    if (rng.chance(0.3) && !chain_flaws(read->robot, root, tip).fatal) use(scene_for({read->robot, root, tip}), rng);
    return std::string();
  });
}

TEST(Fuzz, DhTablesAndMatrices) {
  fuzz(
      "Title\njoint;a (cm);α;d;theta;min;max\n1;0;90°;L1;q1;-90;90\n\"b\";2,5;pi/2;0;q2 + 90;;\n3;0;0;d3*;0;0;20\nL1 = "
      "10\n",
      [](const std::string& text, Rng& rng) {
        (void)parse_matrix(damaged("[[0,-1,0,5],[1,0,0,2.5],[0,0,1,0],[0,0,0,1]]", rng), kMetre);
        const Result<DhReading> read = parse_dh_table(text, "file");
        if (read && rng.chance(0.3)) use(open_table(*read).scene, rng);
        return read ? "" : read.error().message;
      });
}

TEST(Fuzz, PastedDhTables) {
  for (const char* good :
       {"deg = pi/180; a = [0 .3 ...\n.25]';\nL(1) = Link([0 0.2 a(1) pi/2 0], 'standard');\nL(2) = Link('a', a(2), "
        "'qlim', [-90 90]*deg);\n"
        "if deg, b = 1; end\nL(2).offset = -pi/2;\nr = SerialLink(L, 'name', 'r', 'tool', transl(0, 0, 1)*trotx(90, "
        "'deg'));\n",
        "class A(DHRobot):\n  def __init__(self):\n    l, m = 0.2, [0]*2\n    L = [RevoluteDH(d=l**2, "
        "alpha=np.pi/2)]\n    L.append(PrismaticDH(0, m[1]))\n"
        "    super().__init__(L, base=SE3(np.eye(4)) @ SE3.Rz(1))\n",
        "# theta, d, a, alpha\ndh = np.array([[q[0], .2, 0, np.deg2rad(90)],\n  [q[1] - q[0], 0, .3, 0]])\n",
        "p = {'a': [0, 300], 'd': np.zeros(2), 'alpha': [90, 0], 'qlim': [[-9, 9], [-8, 8]]}  # mm\n",
        "Joint 1: a=0, alpha=90, d=L, theta=q1\n- {a: 0.3, alpha: 0, d: 0, theta: q2}\nL = 0.2\n",
        "alpha0 = 0; a0 = 0; d1 = 0.2\nalpha1 = 90; a1 = 0.1; d2 = 0; q2 = q2 - 90\n",
        "joint;1;2\na (mm);0;2,5\nd;1;0\nα;90°;0\nrange;±170;-10 to 20\n",
        "θ [rad]  a [m]  d [m]  α [rad]\nJoint 1: 0 0 0.1\nπ\n2\nJoint 2: q2 - pi −0.2 0 0\n",
        "DHRobot: r, 2 joints (RP), standard DH parameters\n┌──┬──┐\n│θⱼ│dⱼ│aⱼ│⍺ⱼ│\n│q1│.2│0│90°│\n│0°│q2│0│0°│\n└──┘\n"
        "│ tool │ t = 0, 0, 0.1; rpy/xyz = -45°, 0°, 0° │\n│name│q0│q1│\n│qz│0°│0│\n",
        "r (1 axis, R, modDH)\n| j | theta | d | a | alpha | offset |\n| 1 | q1 | 1 | 0 | 1.571 | 0 |\n"
        "grav = 0 base = 1 0 0 0 tool = 1 0 0 0\n0 0 1 0 0 0 1 0 0\n9.81 0 0 1 0 0 0 1 1\n0 0 0 1 0 0 0 1\n"}) {
    SCOPED_TRACE(good);
    ASSERT_EQ(refusal(parse_dh_table(good, "file")), "(it was accepted)");
    fuzz(
        good,
        [](const std::string& text, Rng& rng) {
          const Result<DhReading> read = parse_dh_table(text, "file");
          if (read && rng.chance(0.3)) use(open_table(*read).scene, rng);
          return read ? "" : read.error().message;
        },
        5);
  }
}

TEST(Fuzz, ScrewLists) {
  for (const char* good :
       {"L = 0.4  # in m\nM = np.array([[1, 0, 0, 2*L], [0, 1, 0, 0],\n [0, 0, 1, .3], [0, 0, 0, 1]])\n"
        "Slist = np.array([[0, 0, 1, 0, 0, 0],\n [0, 0, 0, 1, 0, 0], [0, 0, 1, 0, -L, 0]]).T\n",
        "M = [[-1, 0, 0, 0]; [0, 1, 0, 6]; [0, 0, -1, 2]; [0, 0, 0, 1]];\nBlist = [[0; 0; -1; 2; 0; 0], ...\n[0; 0; 0; "
        "0; 1; 0]];\n",
        "M =\n1 0 0 L1+L2\n0 1 0 0\n0 0 1 0\n0 0 0 1\nS₁ = (0 0 1 0 0 0)ᵀ\nS2: 0.707, 0.707, 0, 0, 0, L1\nL1 = L2 = 25 "
        "cm\n",
        "space frame\n1 (0,0,1) (0,0,0)\n2 (0,1,0) (-H,0,0)\nH = 0,3\nM;1;0;0;0,5\n0;1;0;0\n0;0;1;H\n0;0;0;1\n",
        "M = eye(4)\nS1 S2 S3 S4 S5 S6\n0 0 0 1 0 1\n0 1 1 0 1 0\n1 0 0 0 0 0\n0 -1 -1 0 -1 0\n0 0 0 1 0 1\n0 0 1 0 2 "
        "0\n"}) {
    SCOPED_TRACE(good);
    ASSERT_EQ(refusal(parse_dh_table(good, "file")), "(it was accepted)");
    fuzz(
        good,
        [](const std::string& text, Rng& rng) {
          const Result<DhReading> read = parse_dh_table(text, "file", {.guesses_lengths = rng.chance(0.5)});
          if (read && rng.chance(0.3)) use(open_table(*read).scene, rng);
          return read ? "" : read.error().message;
        },
        5);
  }
}

TEST(Fuzz, TargetFiles) {
  const Chain chain = preset_scene("panda").chain();
  fuzz("x_mm,y,z,roll,pitch,yaw (deg),j3\n400,0.1,\"0.4\",3.1,0,45,0.2\n1,2,3,0,0,0,0\n",
       [&](const std::string& text, Rng&) {
         auto file = PoseFile::open(std::make_unique<std::istringstream>(text), "file", chain, PoseFile::Kind::Targets);
         if (!file) return file.error().message;
         Target target;
         for (JointVector q = chain.zeros();;) {
           const Result<bool> more = (*file)->next(target, q);
           if (!more || !*more) return more ? "" : more.error().message;
           EXPECT_TRUE(target.pose.R.allFinite() && target.pose.p.allFinite() && q.allFinite());
         }
       });
}

}  // namespace
}  // namespace iklab
