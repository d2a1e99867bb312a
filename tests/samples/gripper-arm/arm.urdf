<!-- A hobby arm whose chain ends at its wrist. Its jaws end 0.1 m further on, 0.01 m to either side. -->
<robot name="gripper arm">
  <link name="base">
    <visual><origin xyz="0 0 0.019"/><geometry><cylinder radius="0.05" length="0.042"/></geometry></visual>
  </link>
  <link name="turret">
    <visual><origin xyz="0 0 0.03"/><geometry><box size="0.04 0.04 0.06"/></geometry></visual>
  </link>
  <link name="upper_arm">
    <visual><origin xyz="0.07 0 0"/><geometry><mesh filename="cube.obj" scale="0.14 0.02 0.02"/></geometry></visual>
    <collision><origin xyz="0.07 0 0"/><geometry><box size="0.14 0.03 0.03"/></geometry></collision>
  </link>
  <link name="forearm">
    <visual><origin xyz="0.07 0 0"/><geometry><mesh filename="cube.obj" scale="0.14 -0.02 0.02"/></geometry></visual>
  </link>
  <link name="wrist">
    <visual><origin xyz="0.025 0 0"/><geometry><box size="0.05 0.03 0.02"/></geometry></visual>
    <visual><origin xyz="0.075 -0.01 0"/><geometry><mesh filename="cube.obj" scale="0.05 0.004 0.008"/></geometry></visual>
  </link>
  <link name="jaw">
    <visual><origin xyz="0.025 0 0"/><geometry><mesh filename="cube.obj" scale="0.05 0.004 0.008"/></geometry></visual>
  </link>
  <joint name="pan" type="revolute">
    <parent link="base"/><child link="turret"/><origin xyz="0 0 0.04"/><axis xyz="0 0 1"/>
    <limit lower="-2" upper="2" effort="1" velocity="2"/>
  </joint>
  <joint name="lift" type="revolute">
    <parent link="turret"/><child link="upper_arm"/><origin xyz="0 0 0.05"/><axis xyz="0 -1 0"/>
    <limit lower="-0.5" upper="3" effort="1" velocity="2"/>
  </joint>
  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/><child link="forearm"/><origin xyz="0.14 0 0"/><axis xyz="0 -1 0"/>
    <limit lower="-3" upper="0.2" effort="1" velocity="2"/>
  </joint>
  <joint name="flex" type="revolute">
    <parent link="forearm"/><child link="wrist"/><origin xyz="0.14 0 0"/><axis xyz="0 -1 0"/>
    <limit lower="-2" upper="2" effort="1" velocity="2"/>
  </joint>
  <joint name="grip" type="revolute">
    <parent link="wrist"/><child link="jaw"/><origin xyz="0.05 0.01 0"/><axis xyz="0 0 1"/>
    <limit lower="0" upper="1" effort="1" velocity="2"/>
  </joint>
</robot>
