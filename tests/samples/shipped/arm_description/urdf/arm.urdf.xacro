<?xml version="1.0"?>
<robot xmlns:xacro="http://www.ros.org/wiki/xacro" name="$(arg model) arm">
  <!-- Which of the arms to make -->
  <xacro:arg name="model" default="none"/>
  <xacro:arg name="stand" default="false"/>
  <xacro:include filename="$(find arm_common)/urdf/parts.xacro"/>
  <xacro:property name="p" value="${xacro.load_yaml('$(find sample_arm)/config/$(arg model)/lengths.yaml')}"/>
  <xacro:property name="stand" value="$(arg stand)"/>
  <link name="base"/>
  <xacro:segment name="turret" parent="base" axis="0 0 1" limits="${p.turn}"><origin xyz="0 0 ${0.4 if stand else 0.1}"/></xacro:segment>
  <xacro:segment name="upper" parent="turret" limits="${p.lift}" length="${p.upper}"><origin/></xacro:segment>
  <xacro:segment name="fore" parent="upper" limits="${p.turn}" length="${p.fore}"><origin xyz="${p.upper} 0 0"/></xacro:segment>
  <link name="tool0"/>
  <joint name="flange" type="fixed"><parent link="fore"/><child link="tool0"/><origin xyz="${p.fore} 0 0"/></joint>
</robot>
