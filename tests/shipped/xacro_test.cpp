#include "core/io/xacro/xacro.h"

#include "core/io/open.h"
#include "core/io/urdf/urdf.h"
#include "tests/support/folder.h"
#include "tests/support/fuzz.h"

namespace iklab {
namespace {

const std::string kSampleXacro = IKLAB_SAMPLES "/shipped/arm_description/urdf/arm.urdf.xacro";

/// The content of a <robot>, expanded, as compact XML; or the error.
std::string expanded(const std::string& content, const std::string& file = "file.xacro",
                     const XacroValues& given = {}) {
  XmlFiles files;
  const Expansion expansion = expand_xacro(files, files.parse("<robot>" + content + "</robot>", file), given);
  if (!expansion.root) return expansion.root.error().message;
  tinyxml2::XMLPrinter printer(nullptr, /*compact=*/true);
  for (const auto* node = (*expansion.root)->FirstChild(); node != nullptr; node = node->NextSibling())
    node->Accept(&printer);
  return printer.CStr();
}

TEST(Xacro, ExpressionsHaveTheValuesThatPythonGivesThem) {
  for (const auto& [expression, value] :
       std::vector<std::pair<std::string, std::string>>{{"7 / 2", "3.5"},
                                                        {"4 / 2", "2.0"},
                                                        {"-7 // 2", "-4"},
                                                        {"-7 % 3", "2"},
                                                        {"7.5 % -2", "-0.5"},
                                                        {"-2 ** 2", "-4"},
                                                        {"2 ** 3 ** 2", "512"},
                                                        {"2 ** -1", "0.5"},
                                                        {"1 - 2 - 3", "-4"},
                                                        {"3 * 0.1", "0.30000000000000004"},
                                                        {"1e-5", "1e-05"},
                                                        {"1./3", "0.3333333333333333"},
                                                        {"True + True", "2"},
                                                        {"not 1 == 2", "True"},
                                                        {"3 > 2 > 2", "False"},
                                                        {"0 or 'x'", "x"},
                                                        {"0 and 1 / 0", "0"},
                                                        {"1 if '' else 2 if 0 else 3", "3"},
                                                        {"round(2.5)", "2"},
                                                        {"round(2.675, 2)", "2.67"},
                                                        {"int(-2.9)", "-2"},
                                                        {"float('3')", "3.0"},
                                                        {"degrees(atan2(1, 1))", "45.0"},
                                                        {"math.floor(-0.5)", "-1"},
                                                        {"min(3, 1.5) + max([1, 4])", "5.5"},
                                                        {"'a b  c'.split()[-1]", "c"},
                                                        {"len('a,,b'.split(','))", "3"},
                                                        {"'abcde'[::-2]", "eca"},
                                                        {"[1, 2, 3][1:]", "[2, 3]"},
                                                        {"'_'.join(['a', 'b']).upper()", "A_B"},
                                                        {"'%s_%02d %.2f' % ('j', 3, 0.5)", "j_03 0.50"},
                                                        {"(1,) * 2", "(1, 1)"},
                                                        {"'ur' in 'ur5' and 3 not in [1, 2]", "True"},
                                                        {"[[i * j for i, j in zip([1, 2], [3, 4]) if i > 1]]", "[[8]]"},
                                                        {"sum(map(float, '1 2'.split()))", "3.0"},
                                                        {"dict(a=1).get('b', 5)", "5"},
                                                        {"sorted([2, 1]).pop(0)", "1"}})
    EXPECT_EQ(expanded("${" + expression + "}"), value) << expression;
}

TEST(Xacro, PropertiesMacrosAndBlocksFollowItsRulesOfScope) {
  const std::string macro =
      R"(<xacro:macro name="m" params="a b:=^|7 c:=${2*a0} d:='x y'">${a} ${b} ${c} ${d};</xacro:macro>)";
  for (
      const auto& [content, result] : std::vector<std::pair<std::string, std::string>>{
          {R"(<xacro:property name="a" value="${b}"/><xacro:property name="b" value="2"/>${a + 1})", "3"},
          {R"(<xacro:property name="a" value="'2'"/><xacro:property name="a" default="5"/>${a * 2})", "4"},
          {R"(<xacro:property name="a" value="1"/><xacro:property name="a" value="${a + 1}" lazy_eval="false"/>${a})",
           "2"},
          {macro +
               R"(<xacro:property name="a0" value="4"/><xacro:m a="1"/><xacro:property name="b" value="2"/><xacro:call macro="m" a="1" c="0"/>)",
           "1 7 8 x y;1 2 0 x y;"},
          {R"(<xacro:macro name="m"><xacro:property name="a" value="1" scope="parent"/></xacro:macro><xacro:m/>${a})",
           "1"},
          {R"(<xacro:macro name="m" params="*a **b"><xacro:insert_block name="b"/><xacro:insert_block name="a"/></xacro:macro><xacro:m><p v="${1+1}"/><q><r/><s/></q></xacro:m>)",
           R"(<r/><s/><p v="2"/>)"},
          {R"(<xacro:macro name="m" params="n"><xacro:unless value="${n == 0}">${n}<xacro:m n="${n - 1}"/></xacro:unless></xacro:macro><xacro:m n="3"/>)",
           "321"},
          {R"(<xacro:element xacro:name="${'p'}"><xacro:attribute name="v" value="$${a} $5"/></xacro:element>)",
           R"(<p v="${a} $5"/>)"},
          {R"x(<xacro:arg name="a" default="2"/>${$(arg a) * 2} $(optenv HOME none) $(eval a + 1))x", "4 none 3"}})
    EXPECT_EQ(expanded(content), result) << content;
}

TEST(Xacro, WhatItCannotTakeIsRefusedByNameWithItsLine) {
  for (const auto& [content, cause] : std::vector<std::pair<std::string, std::string>>{
           {"<a v='${nothing}'/>", "\"nothing\" is no property"},
           {"<xacro:wheel/>", "no macro \"wheel\""},
           {"<a v='$(env HOME)'/>", "does not read"},
           {"<a v=\"${__import__('os')}\"/>", "not allowed"},
           {"<a v=\"${open('x')}\"/>", "\"open\""},
           {"<a v='${(lambda: 1)()}'/>", "lambda"},
           {"<a v='${1 / 0}'/>", "zero"},
           {"<xacro:if value='yes'/>", "neither true nor false"},
           {"<a v='$(arg side)'/>", "side:=VALUE"},
           {"<xacro:macro name='m' params='a'/><xacro:m b='1'/>", "no parameter b"},
           {"<xacro:property name='a' value='${a}'/><a v='${a}'/>", "circle"},
           {"<xacro:macro name='m'><xacro:m/></xacro:macro><xacro:m/>", "nested more than"},
           {"<xacro:macro name='m' params='n'><xacro:if value='${n}'><xacro:m n='${n-1}'/><xacro:m "
            "n='${n-1}'/></xacro:if></xacro:macro><xacro:m n='60'/>",
            "steps"},
           {"<a v=\"${'x' * 10**12}\"/>", "steps"},
           {"<a v='${" + std::string(5000, '(') + "}'/>", "nested more than"},
           {"<xacro:property name='a' value='${[]}'/><a v='${a.append(a) or a}'/>", "nested more than"}})
    EXPECT_THAT(expanded("\n\n" + content), AllOf(testing::StartsWith("file.xacro:3: "), HasSubstr(cause))) << content;
}

TEST(Xacro, APackageOpensWithItsArgumentsAndOffersTheirChoices) {
  EXPECT_THAT(refusal(open_robot(kSampleXacro)),
              HasSubstr("needs the argument model, which is one of long, short. Give it as --arg"));
  EXPECT_THAT(refusal(open_robot(kSampleXacro, {.arguments = {{"model", "wide"}}})),
              HasSubstr("\"wide\" will not do for model"));
  const std::vector<XacroArgument> arguments = xacro_arguments(kSampleXacro, {});
  ASSERT_EQ(arguments.size(), 2);
  EXPECT_TRUE(arguments[0].is_needed && !arguments[1].is_needed);
  EXPECT_EQ(arguments[0].about, "Which of the arms to make");
  EXPECT_THAT(arguments[1].choices, testing::ElementsAre("true", "false"));

  const Result<Opened> opened =
      open_robot(kSampleXacro, {.arguments = {{"model", "long"}, {"stand", "true"}, {"stnd", "1"}}});
  ASSERT_EQ(refusal(opened), "(it was accepted)");
  const Chain chain = opened->scene.chain();
  EXPECT_EQ(opened->scene.robot->name, "long arm");
  EXPECT_LT((tool_pose(chain, chain.zeros()).p - Vec3(0.75, 0, 0.4)).norm(), 1e-12);
  EXPECT_NEAR(chain.variables[1].limits->min, to_radians(-120), 1e-12);
  EXPECT_NEAR(chain.variables[1].limits->max, to_radians(170), 1e-12);
  EXPECT_THAT(opened->warnings, testing::ElementsAre(HasSubstr("no argument stnd")));
}

using XacroFiles = Folder;

TEST_F(XacroFiles, AFaultInAnIncludedFileIsPlacedThere) {
  put("p/urdf/part.xacro",
      "<robot><xacro:macro name='m'>\n<link name='a'/>\n<joint name='j' type='hinge'/></xacro:macro></robot>");
  const std::string file =
      put("p/urdf/a.xacro", "<robot name='r'><xacro:include filename='[o-q]*.xacro' ns='n'/><xacro:n.m/></robot>")
          .string();
  EXPECT_THAT(refusal(open_robot(file)), HasSubstr("part.xacro:3: joint \"j\" has the type"));
  put("p/urdf/bad.yaml", "a: 1\nb: [1,\n c: }");
  EXPECT_THAT(expanded("${load_yaml('bad.yaml')}", file), HasSubstr("bad.yaml:3: this is not valid YAML"));
  EXPECT_THAT(expanded("<xacro:include filename='$(find absent)/a.xacro'/>", file),
              HasSubstr("needs the package \"absent\""));
}

TEST_F(XacroFiles, AnArgumentIsKnownWhereItIsHandedOnAsAProperty) {
  for (const char* name : {"p/arms/big/6dof/a.xacro", "p/arms/big/7dof/a.xacro"}) put(name, "<robot/>");
  EXPECT_THAT(expanded(R"x(<xacro:arg name="arm" default="big"/><xacro:arg name="dof" default=""/>
      <xacro:macro name="m" params="arm dof"><xacro:include filename="$(find p)/arms/${arm}/${dof}dof/a.xacro"/></xacro:macro>
      <xacro:m arm="$(arg arm)" dof="$(arg dof)"/>)x",
                       put("p/urdf/a.xacro", "").string()),
              HasSubstr("needs the argument dof, which is one of 6, 7"));
}

TEST_F(XacroFiles, OnlyRobotFilesInItsPackagesAreRead) {
  const std::string file = put("p/urdf/a.xacro", "").string(), secret = put("private/keys.yaml", "key: 42").string();
  put("p/.hidden/keys.yaml", "key: 42");
  put("p/notes.txt", "key: 42");
  std::vector<std::string> names = {secret,
                                    "../../private/keys.yaml",
                                    "$(find private)/keys.yaml",
                                    "$(find p)/../private/keys.yaml",
                                    "$(find ..)/private/keys.yaml",
                                    "../.hidden/keys.yaml",
                                    "../notes.txt"};
  std::error_code no_links;
  std::filesystem::create_symlink(secret, folder / "p/link.yaml", no_links);
  if (!no_links) names.emplace_back("../link.yaml");
  for (const std::string& name : names)
    EXPECT_THAT(expanded("${load_yaml('" + name + "').key}", file),
                testing::AnyOf(HasSubstr("is not read"), HasSubstr("is not here")))
        << name;
  // A calibration that the user names is theirs to give.
  EXPECT_EQ(expanded("${load_yaml(xacro.arg('mine')).key}", file, {{"mine", secret}}), "42");
}

TEST(Fuzz, Xacro) {
  const std::string good =
      R"x(<robot name="$(arg n)"><xacro:arg name="n" default="r"/><xacro:property name="l" value="${[0.1 * i for i in range(1, 4)]}"/>
<xacro:macro name="m" params="i:=0 s:=^|'a' *o"><link name="${'l%d' % (i + 1)}"/><joint name="${s.upper() + str(i)}" type="continuous">
<parent link="l${i}"/><child link="l${i + 1}"/><xacro:insert_block name="o"/><axis xyz="${' '.join(map(str, (0, i % 2, 1)[::-1]))}"/></joint>
<xacro:if value="${len(l) > 1 and not i in dict(a=2).values()}"><xacro:m i="${i + 1}"><origin xyz="${l.pop(0) ** 2} 0 ${round(sin(pi / 3), 2)}"/></xacro:m></xacro:if>
</xacro:macro><link name="l0"/><xacro:m><origin/></xacro:m></robot>)x";
  ASSERT_EQ(refusal(open_bytes("file.xacro", good)), "(it was accepted)");
  fuzz(
      good,
      [](const std::string& text, Rng& rng) {
        const Result<Opened> opened = open_bytes("file.xacro", text);
        if (opened && rng.chance(0.3)) use(opened->scene, rng);
        return opened ? "" : opened.error().message;
      },
      2);
}

TEST_F(XacroFiles, FuzzYaml) {
  const std::string file = put("a.xacro", "").string(), yaml = (folder / "file.yaml").string();
  fuzz(
      *read_text(IKLAB_SAMPLES "/shipped/arm_description/config/long/lengths.yaml"),
      [&](const std::string& text, Rng&) {
        EXPECT_TRUE(write_file(yaml, text, false));
        const std::string result = expanded("${[load_yaml('file.yaml')]}", file);
        return result.starts_with('[') ? "" : result.starts_with(folder.string()) ? "file:" : result;
      },
      3);
}

}  // namespace
}  // namespace iklab
