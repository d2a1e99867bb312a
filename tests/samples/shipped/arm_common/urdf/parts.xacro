<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="segment" params="name parent limits axis:='0 1 0' length:=0 *origin">
    <link name="${name}">
      <xacro:if value="${length > 0}">
        <visual>
          <origin xyz="${length / 2} 0 0"/>
          <geometry><box size="${length} 0.04 0.04"/></geometry>
        </visual>
      </xacro:if>
    </link>
    <joint name="${name}_joint" type="revolute">
      <parent link="${parent}"/>
      <child link="${name}"/>
      <xacro:insert_block name="origin"/>
      <axis xyz="${axis}"/>
      <limit lower="${limits.min}" upper="${limits['max']}" effort="10" velocity="${radians(90)}"/>
    </joint>
  </xacro:macro>
</robot>
